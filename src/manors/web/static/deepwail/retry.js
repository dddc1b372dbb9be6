/** Trying a mistake again: only a best move lets the game go on. */

import { byId, h, patch } from "../dom.js";
import { announce } from "../ui/announce.js";
import { msg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { fullAdvice, givesUp } from "./report.js";

/**
 * The moves of a table whose best action this browser has found.
 * @param {string} table
 * @returns {number[]}
 */
export function foundMoves(table) {
  try {
    return JSON.parse(localStorage.getItem(`manors.found.${table}`) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {{table: string, move: number}} retry */
function rememberFound({ table, move }) {
  try {
    localStorage.setItem(`manors.found.${table}`, JSON.stringify([...new Set([...foundMoves(table), move])]));
  } catch {
    // Storage may be switched off. The link back to the review still names this one.
  }
}

/**
 * Whether to play the move that was tried.
 * @param {import("./advice.js").Advice} advice
 * @param {string} move
 * @param {number} loss
 * @param {{table: string, move: number}} retry
 * @returns {Promise<boolean> | boolean}
 */
export function judgeRetry(advice, move, loss, retry) {
  if (loss > 0) {
    const words = `${givesUp(advice, move, loss)} ${msg("Try another move.")}`;
    patch(byId("lesson-words"), words);
    announce(words);
    return false;
  }
  rememberFound(retry);
  return new Promise((resolve) => {
    const playOn = () => {
      resolve(true);
      sheet.close();
    };
    const review = `/t/${retry.table}/review?retried=${retry.move}`;
    const ways = h(
      "div",
      { class: "ending-ways row" },
      h("a", { class: "button primary", href: review, autofocus: true }, msg("Back to the review")),
      h("button", { type: "button", class: "button", onclick: playOn }, msg("Play on from here")),
    );
    const content = [...fullAdvice(advice), ways];
    const sheet = openSheet({ title: msg("That is the best move"), content, onClose: () => resolve(false) });
  });
}
