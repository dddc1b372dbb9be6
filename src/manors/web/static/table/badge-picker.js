/** Choosing a character and a colour, by pictures alone. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { badge } from "./badge.js";
import { openLiveSheet } from "./live-sheet.js";

/** @typedef {import("./badge.js").Badge} Badge */

/** For screen readers. @type {{[Part in keyof Badge]: Record<Badge[Part], string>}} */
const NAMES = {
  character: {
    pumpkin: pmsg("on a badge", "Pumpkin"),
    moon: pmsg("on a badge", "Moon"),
    mushroom: pmsg("on a badge", "Mushroom"),
    hat: pmsg("on a badge", "Witch"),
    star: pmsg("on a badge", "Star"),
    teapot: pmsg("on a badge", "Teapot"),
    candle: pmsg("on a badge", "Candle"),
    cloud: pmsg("on a badge", "Cloud"),
    acorn: pmsg("on a badge", "Acorn"),
    skull: pmsg("on a badge", "Skull"),
  },
  colour: {
    red: pmsg("colour", "Red"),
    orange: pmsg("colour", "Orange"),
    yellow: pmsg("colour", "Yellow"),
    green: pmsg("colour", "Green"),
    teal: pmsg("colour", "Teal"),
    blue: pmsg("colour", "Blue"),
    purple: pmsg("colour", "Purple"),
    pink: pmsg("colour", "Pink"),
    brown: pmsg("colour", "Brown"),
    white: pmsg("colour", "White"),
  },
};

/**
 * @param {import("./connection.js").Link} link
 * @param {string} name Whose badge it is, since seats move up when one is removed.
 */
export function pickBadge(link, name) {
  // Translators: the round picture that stands for a player: a small drawing on a colour.
  return openLiveSheet(link, { title: msg("Your badge") }, ({ table, you }, close) => {
    const seat = you.seats.find((own) => table.seats[own].name === name);
    if (seat === undefined || table.status !== "lobby") return null;
    const own = table.seats[seat];
    const others = table.seats.filter(({ bot, vacant }, other) => !(bot || vacant || you.seats.includes(other)));

    /** @param {keyof Badge} part */
    function choices(part) {
      const buttons = Object.entries(NAMES[part]).map(([choice, words]) => {
        const attributes = {
          type: "button",
          class: "badge-choice",
          "data-key": choice,
          "aria-label": words,
          "aria-pressed": String(own[part] === choice),
          disabled: others.some((other) => other[part] === choice),
          onclick: () => link.command("badge", { seat, [part]: choice }).catch(complain),
        };
        return h("button", attributes, badge({ ...own, [part]: choice }));
      });
      return h("div", { class: `badge-choices ${part}s` }, buttons);
    }

    const done = { type: "button", class: "button good large", "data-key": "chosen", onclick: close };
    return [
      h("div", { class: "badge-chosen" }, badge(own), h("bdi", { class: "display" }, name)),
      choices("character"),
      choices("colour"),
      h("button", done, icon("check"), msg("That’s me")),
    ];
  });
}
