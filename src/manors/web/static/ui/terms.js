/** Words that explain themselves: a tap on any element with `data-term` opens its glossary entry. */

import { h } from "../dom.js";
import { openSheet } from "./sheet.js";

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} text
 * @property {string} [forms] The words that `withTerms` takes for this term, with commas between them.
 */

/** Each game's `glossary.js` fills this, ahead of the page's own modules. @type {Record<string, Entry>} */
export const GLOSSARY = {};

/**
 * A word to tap.
 * @param {string} key
 * @param {import("../dom.js").Child | import("../dom.js").Child[]} [words] What it reads as, if not the entry's title.
 */
export function term(key, words = GLOSSARY[key].title) {
  return h("button", { type: "button", class: "term", "data-term": key, "aria-haspopup": "dialog" }, words);
}

/**
 * A sentence in the page's language, with each term in it made a word to tap.
 * @param {string} sentence
 * @returns {(string | Node)[]}
 */
export function withTerms(sentence) {
  const forms = Object.entries(GLOSSARY)
    .flatMap(([key, entry]) => entry.forms?.split(",").map((form) => ({ key, form: form.trim() })) ?? [])
    .sort((one, other) => other.form.length - one.form.length);
  const choices = forms.map(({ form }) => `(${form.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")})`).join("|");
  // Safari 15 cannot look behind, so every other word is matched too, and passed over.
  // A line may break after any button, so the punctuation that follows is tied to it.
  const words = new RegExp(`(?:${choices})(?!\\p{L})((?:\\s?[.,:;!?)])*)|\\p{L}+`, "giu");
  const pieces = [];
  let done = 0;
  for (const found of sentence.matchAll(words)) {
    const index = found.slice(1, -1).findIndex(Boolean);
    if (index < 0) continue;
    const word = term(forms[index].key, found[index + 1]);
    pieces.push(sentence.slice(done, found.index), h("span", { class: "unbroken" }, word, found[found.length - 1]));
    done = found.index + found[0].length;
  }
  return [...pieces, sentence.slice(done)];
}

document.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("[data-term]")?.getAttribute("data-term");
  const entry = key && GLOSSARY[key];
  if (entry) openSheet({ title: entry.title, content: h("p", {}, entry.text) });
});
