/** The three medals. Each has its own number of stars, so that colour is not all that tells them apart. */

import { h } from "../dom.js";
import { pmsg } from "../ui/messages.js";

/** @typedef {import("./types.js").Medal} Medal */

/** The easiest first. @type {Record<Medal, string>} */
export const MEDALS = {
  bronze: pmsg("medal", "Bronze"),
  silver: pmsg("medal", "Silver"),
  gold: pmsg("medal", "Gold"),
};

/** @param {Medal} medal */
export const medalPicture = (medal) =>
  h("img", { class: "medal", src: `/static/shaky/medals/${medal}.svg`, alt: MEDALS[medal], width: 64, height: 68 });
