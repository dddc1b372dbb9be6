/** A review as the server sends it, and its figures in words. They come as whole hundredths of an EP. */

/**
 * A decision, and the cards that it drew.
 * @typedef {object} Step
 * @property {number} move Its place in the table's log.
 * @property {number} round
 * @property {string | null} player Who decided, where two played.
 * @property {import("../types.js").Board} board Before the decision.
 * @property {import("../advice.js").Advice} advice
 * @property {number} chosen Which of the advice's options.
 * @property {number | null} drawn The first of them.
 * @property {string[]} story
 * @property {number} mistake
 * @property {number} luck
 * @property {number} expected The total, afterwards.
 */

/**
 * @typedef {object} Review
 * @property {boolean} exact
 * @property {number} score In whole EP.
 * @property {string | null} rank
 * @property {string} picture
 * @property {number} expectation
 * @property {number} luck
 * @property {number} mistakes
 * @property {import("../types.js").Deck} deck
 * @property {Step[]} steps
 * @property {import("../types.js").Board} last_board
 */

/** @param {number} hundredths */
export const amount = (hundredths) => (Math.abs(hundredths) / 100).toFixed(2);

/**
 * @param {Review} review
 * @param {number} hundredths
 */
export const change = ({ exact }, hundredths) =>
  `${exact ? "" : "about "}${hundredths < 0 ? "−" : "+"}${amount(hundredths)} EP`;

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
export const place = ({ steps }, step) =>
  `Round ${step.round}, move ${steps.indexOf(step) + 1}${step.player ? ` · ${step.player}` : ""}`;

/**
 * The steps that have most of something, the most first.
 * @param {Review} review
 * @param {(step: Step) => number} measure
 */
export const most = ({ steps }, measure) =>
  steps.filter((step) => measure(step) > 0).sort((a, b) => measure(b) - measure(a));
