/** "Try again": a new table at the position before a mistake, and the way on to the next one. */

import { openTable } from "../../api.js";
import { fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { complain } from "../../ui/toast.js";
import { most, place } from "./figures.js";

/** @typedef {import("./figures.js").Review} Review */
/** @typedef {import("./figures.js").Step} Step */

/**
 * @param {string} table
 * @param {Review} review
 */
export function createRetries(table, review) {
  const mistakes = most(review, (step) => step.mistake);
  const justMended = mistakes.find(({ move }) => String(move) === new URLSearchParams(location.search).get("retried"));
  const mended = noteMended(table, justMended);
  /** @param {Step} step */
  const isMended = (step) => mended.includes(step.move);

  /**
   * @param {Step} step
   * @param {{words?: string, primary?: boolean}} [looks]
   */
  function button(step, { words = "Try again", primary = false } = {}) {
    const retry = { table, move: step.move };
    const onclick = () => openTable({ game: "deepwail", settings: { retry }, start: true }).catch(complain);
    return h(
      "button",
      { type: "button", class: primary ? "button primary" : "button", onclick },
      icon("again"),
      h("span", { class: "words" }, words),
      h("span", { class: "visually-hidden" }, `: ${place(review, step)}`),
    );
  }

  /** @param {HTMLElement} banner */
  function welcomeBack(banner) {
    if (!justMended) return;
    const open = mistakes.filter((step) => !isMended(step));
    const left = open.length ? `${open.length} to go.` : "That was the last mistake.";
    const next = open[0] && button(open[0], { words: "Try the next mistake", primary: true });
    fill(banner, h("p", {}, h("strong", {}, "You found the best move. "), left), next).hidden = false;
    banner.focus();
  }

  return { mistakes, isMended, justMended, button, welcomeBack };
}

/**
 * The moves whose best action has been found, in this tab.
 * @param {string} table
 * @param {Step} [step] One more.
 * @returns {number[]}
 */
function noteMended(table, step) {
  const mended = step ? [step.move] : [];
  try {
    mended.push(...JSON.parse(sessionStorage.getItem(`mended ${table}`) ?? "[]"));
    sessionStorage.setItem(`mended ${table}`, JSON.stringify([...new Set(mended)]));
  } catch {
    // Storage may be switched off. Only the last one is then known.
  }
  return mended;
}
