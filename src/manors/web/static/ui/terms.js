/** Words that explain themselves: a tap on any element with `data-term` opens its glossary entry. */

import { h } from "../dom.js";
import { GLOSSARY } from "./glossary.js";
import { openSheet } from "./sheet.js";

/** @typedef {keyof typeof GLOSSARY} Term */

const SPOTTER = new RegExp(
  Object.values(GLOSSARY)
    .map((entry) => `\\b(${"spot" in entry ? entry.spot : "(?!)"})\\b`)
    .join("|"),
  "g",
);

/**
 * A word to tap.
 * @param {Term} key
 * @param {string} [words] What it reads as, if not the entry's title.
 */
export function term(key, words = GLOSSARY[key].title) {
  return h("button", { type: "button", class: "term", "data-term": key, "aria-haspopup": "dialog" }, words);
}

/**
 * A sentence of Deepwail's rules, with each term in it made a word to tap.
 * @param {string} sentence
 * @returns {(string | Node)[]}
 */
export function withTerms(sentence) {
  const keys = /** @type {Term[]} */ (Object.keys(GLOSSARY));
  const pieces = [];
  let done = 0;
  for (const found of sentence.matchAll(SPOTTER)) {
    const end = found.index + found[0].length;
    // A line may break after any button, so the full stop is tied to it.
    const stop = sentence.slice(end).match(/^[.,:;!?)]*/)?.[0] ?? "";
    const word = term(keys[found.slice(1).findIndex(Boolean)], found[0]);
    pieces.push(sentence.slice(done, found.index), h("span", { class: "unbroken" }, word, stop));
    done = end + stop.length;
  }
  return [...pieces, sentence.slice(done)];
}

document.addEventListener("click", ({ target }) => {
  const key = target instanceof Element && target.closest("[data-term]")?.getAttribute("data-term");
  const entry = key && GLOSSARY[/** @type {Term} */ (key)];
  if (entry) openSheet({ title: entry.title, content: h("p", {}, entry.text) });
});
