/** A player's badge: their character on their colour. */

import { svg } from "../dom.js";

/** @typedef {Pick<import("./types.js").SeatView, "character" | "colour">} Badge */

/** Each is light enough for `--ink` to be read on it. @type {Record<Badge["colour"], string>} */
const COLOURS = {
  blue: "#6aa9ff",
  pink: "#ff9fd0",
  green: "#7ccf5e",
  yellow: "#ffdf4d",
  purple: "#b98cff",
  orange: "#ff9a3d",
  teal: "#45d6cf",
  red: "#ff6464",
  white: "#e4e6f2",
  brown: "#bd9068",
};

/** @param {Pick<Badge, "colour">} seat */
export const colourOf = ({ colour }) => COLOURS[colour];

/**
 * It is decorative, so a name goes with it. `--badge-size` sets its size.
 * @param {Badge} seat
 */
export function badge(seat) {
  const { character, colour } = seat;
  const attributes = { class: "badge", "aria-hidden": "true", "data-badge": `${colour} ${character}` };
  const drawing = svg("use", { href: `/static/table/characters.svg#${character}` });
  return svg("svg", { ...attributes, "--badge-colour": colourOf(seat) }, drawing);
}
