/** Freeing a seat once the game has begun, so that a latecomer, or its player on another phone, can take it. */

import { h, isolated } from "../dom.js";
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
  const whose = you.seats.length === 1 && you.seats[0] === seat ? "your" : `${isolated(name)}’s`;
  const question = {
    title: `Free ${whose} seat?`,
    text: `Whoever joins next with the code ${table.code} takes it over, just as it is.`,
    yes: "Free the seat",
    danger: true,
  };
  async function onclick() {
    const command = you.seats.includes(seat) ? "stand" : "remove";
    if (await confirmSheet(question)) link.command(command, { seat, name }).then(() => button.remove(), complain);
  }
  const button = h(
    "button",
    { type: "button", class: "button", "data-key": `free ${seat}`, onclick },
    words ?? `Free ${whose} seat`,
  );
  return button;
}
