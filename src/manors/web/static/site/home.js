/** The home page's sheets of choices. */

import { byId } from "../dom.js";
import { openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import "./daily.js";
import { hasPlayed } from "./starting.js";
import { listUnfinished } from "./unfinished.js";

/** @param {string} id A template of choices. */
function openChoices(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  const content = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  const offer = content.querySelector("[data-offer]");
  if (hasPlayed(offer?.getAttribute("data-offer") ?? "")) offer?.remove();
  const { body } = openSheet({ title: template.dataset.title ?? "", content });
  const explain = () => {
    const explanation = body.querySelector(":checked")?.getAttribute("data-explanation");
    body.querySelector(".explanation")?.replaceChildren(explanation ?? "");
  };
  body.addEventListener("change", explain);
  body.addEventListener("submit", (event) => event.preventDefault());
  explain();
}

for (const button of document.querySelectorAll("[data-sheet]")) {
  button.addEventListener("click", () => openChoices(button.getAttribute("data-sheet") ?? ""));
}

addEventListener("pageshow", () => listUnfinished().catch(complain));
