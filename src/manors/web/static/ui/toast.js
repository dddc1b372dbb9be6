import { byId, h } from "../dom.js";
import { icon } from "./icons.js";

const ICONS = { info: "info", good: "check", warning: "warning", danger: "warning" };
const MOST_AT_ONCE = 3;

/**
 * Show, and announce, a short message that goes away by itself.
 * @param {string} words
 * @param {keyof typeof ICONS} [tone]
 */
export function toast(words, tone = "info") {
  const list = byId("toasts");
  for (const shown of [...list.children]) if (shown.textContent === words) shown.remove();
  if (list.children.length >= MOST_AT_ONCE) list.firstElementChild?.remove();
  const message = h("p", { class: `toast banner ${tone}` }, icon(ICONS[tone]), words);
  list.append(message);
  setTimeout(() => message.remove(), 3000 + 50 * words.length);
}

/**
 * Show why something failed, as in `request.catch(complain)`.
 * @param {unknown} error
 */
export function complain(error) {
  toast(error instanceof Error ? error.message : String(error), "danger");
}
