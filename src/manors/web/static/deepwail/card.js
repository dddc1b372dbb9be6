/** A card, drawn at any size: set `--card-width` on it or around it. Needs card.css. */

import { h } from "../dom.js";
import { msg, pmsg } from "../ui/messages.js";

/** @typedef {import("./types.js").Face} Face */

/** A deck's own pictures are named after their content. @param {string} name */
export const isOwnPicture = (name) => /^[\da-f]{32}\.webp$/.test(name);

/** @param {string} name */
export const pictureUrl = (name) => (isOwnPicture(name) ? `/pictures/${name}` : `/static/art/${name}.svg`);

/** With a true minus sign. @param {number} ep */
export const points = (ep) => String(ep).replace("-", "−");

/** @param {string} name */
export const symbol = (name) => h("img", { class: "symbol", src: pictureUrl(name), alt: "", draggable: "false" });

// Translators: the abbreviation of Exploration Points.
export const EP = pmsg("unit", "EP");
export const NO_ABILITY = msg("No ability.");
const SIDES = { calm: pmsg("side of a card", "calm"), terrified: pmsg("side of a card", "terrified") };

/** So many letters fill a card's text box at full size. More are set smaller. */
const COMFORTABLE_LETTERS = 72;

/** @param {import("./types.js").EffectSymbol} shown */
const counted = ({ picture, amount }) => h("span", { class: "counted", "data-amount": amount }, symbol(picture));

/**
 * An effect in pictures. A location's begins with the symbol for a second visit, and an ability with its star.
 * @param {Face} face
 */
export function effectSymbols({ kind, symbols }) {
  if (!symbols.length) return null;
  const cause = { location: "symbol-again", character: "symbol-ability" }[kind];
  const count = symbols.flat().length + (cause ? 1 : 0);
  /** @param {Face["symbols"][number]} choices */
  const step = (choices) => choices.flatMap((each, index) => [index > 0 && h("span", { class: "or" }), counted(each)]);
  return h(
    "span",
    { class: "symbols", "--scale": Math.min(1, Math.max(2.8 / count, Math.sqrt(1.4 / count))).toFixed(2) },
    cause && [symbol(cause), h("span", { class: "then" })],
    symbols.flatMap(step),
  );
}

/**
 * @param {Face} face
 * @param {{flavour?: boolean}} [options] Flavour is only legible on a large card, which grows to hold all its words.
 */
export function cardFace(face, { flavour = false } = {}) {
  const text = flavour ? face.text : "";
  const { palette } = face;
  const repeats = face.kind === "location" && face.effect;
  // A name shrinks a little to stay on one line, and past that it wraps.
  const oneLine = (face.ep === null ? 13 : 10) / face.title.length;
  const nameFit = Math.min(1, Math.max(oneLine, Math.min(0.8, Math.sqrt(1.5 * oneLine))));
  const fit = Math.min(1, Math.sqrt(COMFORTABLE_LETTERS / (face.effect.length + 0.6 * text.length))).toFixed(2);
  return h(
    "span",
    {
      class: `card card-${face.side ?? face.kind}${flavour ? " card-large" : ""}`,
      "data-abridged": !flavour,
      "--band": palette.band,
      "--band-ink": palette.band_ink,
      "--stock": palette.paper,
      "--stock-ink": palette.ink,
      "--again": palette.accent,
    },
    h(
      "span",
      { class: "card-top" },
      h("span", { class: "card-name", "--fit": nameFit.toFixed(2), translate: "no" }, face.title),
      face.ep !== null &&
        h("span", { class: face.ep < 0 ? "card-ep negative" : "card-ep" }, points(face.ep), h("small", {}, EP)),
    ),
    h(
      "span",
      { class: "card-picture" },
      h("img", { src: pictureUrl(face.picture), alt: "", draggable: "false" }),
      face.bonus !== 0 &&
        h("span", { class: "card-bonus" }, symbol("symbol-set"), face.bonus > 0 && "+", points(face.bonus)),
      face.side && h("span", { class: "card-side" }, SIDES[face.side]),
    ),
    h(
      "span",
      { class: "card-words", "--fit": fit },
      effectSymbols(face),
      h(
        "span",
        { class: "card-effect" },
        // Translators: on a location, before the effect that a second visit has.
        repeats && [h("span", { class: "card-again" }, msg("Again →")), " "],
        face.effect || (face.side && NO_ABILITY),
      ),
      flavour && face.bonus_text && h("span", { class: "card-effect" }, face.bonus_text),
      text && h("span", { class: "card-flavour", translate: "no" }, text),
    ),
  );
}

/** @param {Face} face */
export function cardBack(face) {
  const picture = pictureUrl(face.back);
  return h("span", { class: "card card-back" }, h("img", { src: picture, alt: "", draggable: "false" }));
}

/**
 * A card with two sides.
 * @param {HTMLElement} front
 * @param {HTMLElement} back
 * @param {boolean} [isTurned] Whether the back shows.
 */
export const twoSided = (front, back, isTurned = false) =>
  h("span", { class: isTurned ? "two-sided turned" : "two-sided" }, front, back);

/**
 * What a character's side can do, for a voice or a screen reader.
 * @param {Face} side
 */
export const abilityOf = (side) => (side.effect ? msg("Ability: {effect}", { effect: side.effect }) : NO_ABILITY);
