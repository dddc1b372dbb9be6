/** Trying a mistake again: only a best move lets the game go on. */

import { byId, fill, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { openSheet } from "../ui/sheet.js";
import { figure } from "./advice.js";
import { fullAdvice } from "./report.js";

/**
 * Whether to play the move that was tried.
 * @param {import("./advice.js").Advice} advice
 * @param {import("./advice.js").Option | undefined} option
 * @param {{table: string, move: number}} retry
 * @returns {Promise<boolean> | boolean}
 */
export function judgeRetry(advice, option, retry) {
  if (!option?.best) {
    const words = `That gives up ${figure(advice, option?.loss ?? 0)} EP on average. Try another move.`;
    fill(byId("lesson-words"), words);
    announce(words);
    return false;
  }
  return new Promise((resolve) => {
    const playOn = () => {
      resolve(true);
      sheet.close();
    };
    const review = `/t/${retry.table}/review?retried=${retry.move}`;
    const ways = h(
      "div",
      { class: "ending-ways row" },
      h("a", { class: "button primary", href: review, autofocus: true }, "Back to the review"),
      h("button", { type: "button", class: "button", onclick: playOn }, "Play on from here"),
    );
    const content = [...fullAdvice(advice), ways];
    const sheet = openSheet({ title: "That is the best move", content, onClose: () => resolve(false) });
  });
}
