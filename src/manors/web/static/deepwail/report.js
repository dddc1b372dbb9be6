/** Advice in words and figures. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, number, percent, pmsg } from "../ui/messages.js";

/** @typedef {import("./advice.js").Advice} Advice */

document.head.append(h("link", { rel: "stylesheet", href: new URL("coach.css", import.meta.url).href }));

const FAINT = 0.001;

/**
 * Rounding never makes a chance look certain, or hopeless.
 * @param {number} share
 */
export function chance(share) {
  if (share > 0 && share < FAINT) return msg("under {chance}", { chance: percent(FAINT, 1) });
  if (share > 1 - FAINT && share < 1 - 2e-6) return msg("over {chance}", { chance: percent(1 - FAINT, 1) });
  return percent(share, (share > 0 && share < 0.1) || (share > 0.99 && share <= 1 - FAINT) ? 1 : 0);
}

/**
 * @param {{exact: boolean}} source
 * @param {string} figure
 */
export const marked = ({ exact }, figure) => (exact ? figure : msg("about {figure}", { figure }));

/**
 * A worth or a loss, which says so if it is not exact.
 * @param {Advice} advice
 * @param {number} value
 */
const figure = (advice, value) =>
  marked(advice, advice.in_chances ? chance(value) : number(value, value > 0 && value < 0.05 ? 3 : 1));

/**
 * @param {Advice} advice
 * @param {string} move
 * @param {number} loss
 */
export function givesUp(advice, move, loss) {
  const values = { move, loss: figure(advice, loss) };
  return advice.in_chances
    ? msg("“{move}” takes {loss} off your chance of the goal.", values)
    : msg("“{move}” gives up {loss} EP on average.", values);
}

/**
 * @param {Advice} advice
 * @param {number} loss
 */
export function badge(advice, loss) {
  // Translators: a small badge on a button. Keep these three short.
  if (loss > 0) return msg("Costs {loss}", { loss: figure(advice, loss) });
  return advice.exact ? msg("★ Best") : msg("★ Best (estimate)");
}

/** @param {Advice} advice */
export const risk = ({ risk }) =>
  risk === null ? "" : msg("Chance that the next card ends the round: {chance}.", { chance: chance(risk) });

/** @param {Advice} advice */
const estimateChip = ({ exact }) => !exact && h("span", { class: "chip primary" }, pmsg("noun", "Estimate"));

/** @param {Advice} advice */
const chancesPending = ({ chances_progress }) =>
  chances_progress !== undefined &&
  progressBar(msg("The chances of your goal are not ready yet, so the coach plays for the average."), chances_progress);

/** @param {Advice} advice */
export const shortAdvice = (advice) => [
  h("p", {}, icon("bulb"), estimateChip(advice), ` ${advice.why} ${risk(advice)}`),
  chancesPending(advice),
];

/**
 * @param {Advice} advice
 * @param {number} [played] The index of the option that was taken.
 */
export function optionsTable(advice, played) {
  const rows = advice.options.map((option, index) =>
    h(
      "tr",
      { class: [option.best && "best", index === played && "chosen"].filter(Boolean).join(" ") },
      h(
        "th",
        { scope: "row" },
        option.label,
        option.best && h("span", { class: "star", role: "img", "aria-label": pmsg("a move", "(best)") }, " ★"),
        index === played && h("small", {}, " ", pmsg("a move", "played")),
      ),
      h("td", { class: "number" }, figure(advice, option.worth)),
    ),
  );
  const worth = advice.in_chances ? chanceOf(advice.target ?? 0) : msg("Expected total");
  const heads = h("tr", {}, h("th", {}, pmsg("noun", "Move")), h("th", { class: "number" }, worth));
  return h("table", { class: "data-table" }, h("thead", {}, heads), h("tbody", {}, rows));
}

/** @param {number} target */
export const chanceOf = (target) => msg("Chance of {target} EP", { target });

/** @param {Advice} advice */
export const fullAdvice = (advice) => [
  chancesPending(advice),
  h("p", {}, estimateChip(advice), " ", advice.why),
  optionsTable(advice),
  h("p", { class: "muted" }, risk(advice)),
];

/**
 * @param {string} words
 * @param {number} value
 */
export const progressBar = (words, value) => h("label", { class: "coach-progress" }, words, h("progress", { value }));

/**
 * @param {import("./advice.js").Solving | import("./advice.js").Failed} answer
 * @param {boolean} isTutor
 */
export function progress(answer, isTutor) {
  if (answer.status === "failed") return h("p", { class: "problem" }, answer.reason);
  const busy = nmsg("The coach is busy with {n} other game…", "The coach is busy with {n} other games…", answer.ahead);
  const thinking = isTutor
    ? msg("The tutor is still thinking, and cannot check a move yet…")
    : msg("The coach is still thinking…");
  return progressBar(answer.ahead ? busy : thinking, answer.progress);
}
