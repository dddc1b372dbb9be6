/** Buttons for a game's own menu: freeing a seat, for a latecomer or another phone, and the host's controls. */

import { h, isolated } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";

/** @typedef {Omit<import("./connection.js").View, "game">} View */

/**
 * The seats that the reader may free: their own, and as the host anyone's. Without a code nobody could take one.
 * @param {View} view
 */
export function freeableSeats({ table, you }) {
  if (table.status !== "playing" || !table.code) return [];
  const isTaken = (/** @type {number} */ seat) => !table.seats[seat].bot && !table.seats[seat].vacant;
  return [...table.seats.keys()].filter((seat) => isTaken(seat) && (you.host || you.seats.includes(seat)));
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {import("./connection.js").Link} link
 * @param {string} [words] For a button that has no room for the name.
 */
export function freeingButton({ table, you }, seat, link, words) {
  const { name } = table.seats[seat];
  const isOwn = you.seats.length === 1 && you.seats[0] === seat;
  const named = { name: isolated(name) };
  const question = {
    title: isOwn ? msg("Free your seat?") : msg("Free {name}’s seat?", named),
    text: msg("Anyone who is watching, or who joins with the code {code}, can then take it.", {
      code: isolated(table.code ?? ""),
    }),
    yes: msg("Free the seat"),
    danger: true,
  };
  /** @param {{currentTarget: HTMLButtonElement}} event */
  async function onclick({ currentTarget: button }) {
    const command = you.seats.includes(seat) ? "stand" : "remove";
    if (!(await confirmSheet(question))) return;
    // It may stand in a sheet, which no new view redraws.
    link.command(command, { seat, name }).then(() => button.toggleAttribute("hidden", true), complain);
  }
  return h(
    "button",
    { type: "button", class: "button", "data-key": `free ${seat}`, onclick },
    words ?? (isOwn ? msg("Free your seat") : msg("Free {name}’s seat", named)),
  );
}

/**
 * @param {View} view
 * @param {import("./connection.js").Link} link
 */
export function hostButton({ table, you }, link) {
  if (!you.host || !table.code) return null;
  const onclick = () => import("./hosting.js").then(({ openHosting }) => openHosting(link), complain);
  const attributes = { type: "button", class: "button", "data-key": "hosting", "aria-haspopup": "dialog", onclick };
  return h("button", attributes, icon(table.locked ? "lock" : "crown"), msg("Host’s controls"));
}
