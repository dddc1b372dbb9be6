/** Choosing a card's picture. */

import { h } from "../../dom.js";
import { openSheet } from "../../ui/sheet.js";
import { pictureUrl } from "../card.js";
import { titled } from "./words.js";

/** @typedef {import("./types.js").Kind} Kind */

/**
 * The picture that a card shows.
 * @param {Kind} kind
 * @param {string} [art]
 */
export const pictureOf = (kind, art = "") => (kind.pictures.includes(art) ? art : kind.fallback);

/**
 * @param {Kind} kind Its own pictures come first.
 * @param {string} current
 * @param {(name: string) => void} pick
 */
export function openPictures(kind, current, pick) {
  const buttons = kind.pictures.map((name) => {
    const onclick = () => {
      pick(name);
      sheet.close();
    };
    return h(
      "button",
      { type: "button", "aria-pressed": String(name === current), autofocus: name === current, onclick },
      h("img", { src: pictureUrl(name), alt: "", loading: "lazy" }),
      titled(name),
    );
  });
  const sheet = openSheet({ title: "Choose a picture", wide: true, content: h("div", { class: "pictures" }, buttons) });
}
