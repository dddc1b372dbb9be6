import { byId } from "../dom.js";
import { GLOSSARY } from "../ui/glossary.js";
import { openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { hasMet, meet } from "./starting.js";
import { listUnfinished } from "./unfinished.js";

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {string} id A template of choices. */
function ask(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  const { body } = openSheet({ title: template.dataset.title ?? "", content: template.content.cloneNode(true) });
  const explain = () => {
    const key = /** @type {keyof typeof GLOSSARY} */ (body.querySelector(":checked")?.getAttribute("data-explains"));
    body.querySelector(".explanation")?.replaceChildren(GLOSSARY[key].text);
  };
  body.addEventListener("change", explain);
  explain();
}

function offerLessons() {
  for (const offer of all("[data-offer]")) offer.hidden = hasMet(offer.dataset.offer ?? "");
}

for (const button of all("[data-sheet]")) button.addEventListener("click", () => ask(button.dataset.sheet ?? ""));

for (const button of all("[data-decline]")) {
  button.addEventListener("click", () => {
    meet(button.dataset.decline ?? "");
    offerLessons();
    /** @type {HTMLElement | null | undefined} */ (button.closest(".game")?.querySelector(".primary"))?.focus();
  });
}

addEventListener("pageshow", () => {
  offerLessons();
  listUnfinished().catch(complain);
});
