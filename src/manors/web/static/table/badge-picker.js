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
    pumpkin: pmsg("a player's character", "Pumpkin"),
    moon: pmsg("a player's character", "Moon"),
    mushroom: pmsg("a player's character", "Mushroom"),
    hat: pmsg("a player's character", "Witch"),
    star: pmsg("a player's character", "Star"),
    teapot: pmsg("a player's character", "Teapot"),
    candle: pmsg("a player's character", "Candle"),
    cloud: pmsg("a player's character", "Cloud"),
    acorn: pmsg("a player's character", "Acorn"),
    skull: pmsg("a player's character", "Skull"),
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
  return openLiveSheet(link, { title: msg("Your character") }, ({ table, you }, close) => {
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
