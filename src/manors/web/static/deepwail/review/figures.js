/** A review's figures in words. They come as whole hundredths: of an EP or, with a goal, of a percent. */

import { isolated } from "../../dom.js";
import { msg, number, percent } from "../../ui/messages.js";
import { marked } from "../report.js";

/** @typedef {import("../coach-types.js").ReviewJson} Review */
/** @typedef {import("../coach-types.js").Step} Step */

/**
 * Without its sign, and in EP without its unit.
 * @param {Review} review
 * @param {number} hundredths
 * @param {number} [digits]
 */
export const amount = ({ target }, hundredths, digits = 0) =>
  target === null ? number(Math.abs(hundredths) / 100, digits) : percent(Math.abs(hundredths) / 10000, digits);

/**
 * A gain or a loss, as a whole number unless that would be 0.
 * @param {Review} review
 * @param {number} hundredths
 */
export function change(review, hundredths) {
  const size = Math.abs(hundredths);
  const figure = (hundredths < 0 ? "−" : "+") + amount(review, size, size < 10 ? 2 : size < 95 ? 1 : 0);
  return marked(review, review.target === null ? msg("{figure} EP", { figure }) : figure);
}

/** @param {Step} step */
export const choice = ({ advice, chosen }) => advice.options[chosen].label;

/**
 * @param {Review} review
 * @param {Step} step
 */
export const drawnCard = ({ deck }, { drawn }) => (drawn === null ? null : deck.cards[drawn]);

/**
 * @param {Review} review
 * @param {Step} step
 */
export function place({ steps }, step) {
  const when = msg("Round {round}, move {move}", { round: step.round, move: steps.indexOf(step) + 1 });
  return step.player ? `${when} · ${isolated(step.player)}` : when;
}

/**
 * The steps that have most of something, the most first. The lesson's own moves are nobody's doing.
 * @param {Review} review
 * @param {(step: Step) => number} measure
 */
export const most = ({ steps }, measure) =>
  steps.filter((step) => !step.forced && measure(step) > 0).sort((a, b) => measure(b) - measure(a));

/**
 * Mistakes in which one player made the same move where the same other was better, the costliest first.
 * @param {Review} review
 * @returns {Step[][]}
 */
export function likeMistakes(review) {
  /** @type {Map<string, Step[]>} */
  const groups = new Map();
  for (const step of most(review, ({ mistake }) => mistake)) {
    const key = JSON.stringify([
      step.player,
      ...[step.chosen, step.better].map((at) => step.advice.options[at ?? 0].action),
    ]);
    groups.set(key, [...(groups.get(key) ?? []), step]);
  }
  return [...groups.values()].sort((a, b) => cost(b) - cost(a));
}

/** @param {Step[]} steps */
export const cost = (steps) => steps.reduce((sum, { mistake }) => sum + mistake, 0);
