/** A card, drawn at any size: set `--card-width` on it or around it. Needs card.css. */

import { h } from "../dom.js";

/**
 * What `manors.deepwail.faces.face` makes.
 * @typedef {object} Face
 * @property {"entrance" | "location" | "encounter" | "character"} kind
 * @property {string} name
 * @property {string} effect As a sentence.
 * @property {string} picture
 * @property {number | null} [ep]
 * @property {"calm" | "terrified" | null} [side]
 * @property {string} [text] Flavour.
 * @property {number} [copies]
 * @property {[string, string][]} [meanings] Each word of the effect, and what it does.
 */

/** @param {string} name */
export const pictureUrl = (name) => `/static/art/${name}.svg`;

/** So many letters fill a card's text box at full size. More are set smaller. */
const COMFORTABLE_LETTERS = 72;

/**
 * @param {Face} face
 * @param {{flavour?: boolean}} [options] Flavour is only legible on a large card.
 */
export function cardFace(face, { flavour = false } = {}) {
  const text = flavour ? (face.text ?? "") : "";
  const repeats = face.kind === "location" && face.effect;
  // A name shrinks a little to stay on one line, and past that it wraps.
  const oneLine = (typeof face.ep === "number" ? 10 : 13) / face.name.length;
  const nameFit = Math.min(1, Math.max(oneLine, Math.min(0.8, Math.sqrt(1.5 * oneLine))));
  const fit = Math.min(1, Math.sqrt(COMFORTABLE_LETTERS / (face.effect.length + 0.6 * text.length))).toFixed(2);
  return h(
    "span",
    { class: `card card-${face.side ?? face.kind}` },
    h(
      "span",
      { class: "card-top" },
      h("span", { class: "card-name", "--fit": nameFit.toFixed(2) }, face.name),
      typeof face.ep === "number" && h("span", { class: "card-ep" }, face.ep, h("small", {}, "EP")),
    ),
    h(
      "span",
      { class: "card-picture" },
      h("img", { src: pictureUrl(face.picture), alt: "", draggable: "false" }),
      face.side && h("span", { class: "card-side" }, face.side),
    ),
    h(
      "span",
      { class: "card-words", "--fit": fit },
      h(
        "span",
        { class: "card-effect" },
        repeats && h("span", { class: "card-again" }, "Again → "),
        face.effect || (face.side ? "No ability." : ""),
      ),
      text && h("span", { class: "card-flavour" }, text),
    ),
  );
}

/** @param {{entrance?: boolean}} [options] The Entrance has a back of its own. */
export function cardBack({ entrance = false } = {}) {
  const picture = pictureUrl(entrance ? "back-entrance" : "back");
  return h("span", { class: "card card-back" }, h("img", { src: picture, alt: "", draggable: "false" }));
}

/**
 * A card with two sides. The class `turned` shows the second.
 * @param {HTMLElement} front
 * @param {HTMLElement} back
 */
export const twoSided = (front, back) => h("span", { class: "two-sided" }, front, back);
