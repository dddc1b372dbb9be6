/** "Try again": a new table at the position before a mistake, and the way on to the next one. */

import { openTable } from "../../api.js";
import { fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, nmsg } from "../../ui/messages.js";
import { complain } from "../../ui/toast.js";
import { foundMoves } from "../retry.js";
import { most, place } from "./figures.js";

/** @typedef {import("./figures.js").Review} Review */
/** @typedef {import("./figures.js").Step} Step */

/**
 * @param {string} table
 * @param {Review} review
 */
export function createRetries(table, review) {
  const mistakes = most(review, (step) => step.mistake);
  const justFound = mistakes.find(({ move }) => String(move) === new URLSearchParams(location.search).get("retried"));
  const found = foundMoves(table);
  /** @param {Step} step */
  const isFound = (step) => step === justFound || found.includes(step.move);

  /**
   * @param {Step} step
   * @param {{words?: string, primary?: boolean}} [looks]
   */
  function button(step, { words = msg("Try again"), primary = false } = {}) {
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
    if (!justFound) return;
    const open = mistakes.filter((step) => !isFound(step));
    const left = open.length ? nmsg("{n} to go.", "{n} to go.", open.length) : msg("That was the last mistake.");
    const next = open[0] && button(open[0], { words: msg("Try the next mistake"), primary: true });
    fill(banner, h("p", {}, h("strong", {}, msg("You found the best move.")), " ", left), next).hidden = false;
    banner.focus();
  }

  return { isFound, justFound, button, welcomeBack };
}
