/** The globe in each page's header. It lists each language under its own name, and remembers the choice. */

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { language, msg } from "./messages.js";
import { openSheet } from "./sheet.js";

const LIFETIME_SECONDS = 400 * 24 * 3600; // The most that browsers allow.

/** @param {string} tag */
function choose(tag) {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 has no Cookie Store
  document.cookie = `language=${tag}; Max-Age=${LIFETIME_SECONDS}; Path=/; SameSite=Lax`;
  location.reload();
}

const globe = document.getElementById("language");
globe?.addEventListener("click", () => {
  const choices = Object.entries(JSON.parse(globe.dataset.names ?? "{}")).map(([tag, name]) => {
    const isCurrent = tag === language;
    const attributes = { type: "button", lang: tag, translate: "no", autofocus: isCurrent, onclick: () => choose(tag) };
    const look = { class: isCurrent ? "button primary" : "button", "aria-current": isCurrent && "true" };
    return h("button", { ...attributes, ...look }, isCurrent && icon("check"), name);
  });
  openSheet({ title: msg("Language"), content: choices });
});
