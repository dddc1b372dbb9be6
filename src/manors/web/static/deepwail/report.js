/** Advice in words and figures. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { figure } from "./advice.js";

/** @typedef {import("./advice.js").Advice} Advice */
/** @typedef {import("./advice.js").Answer} Answer */

/**
 * @param {Advice} advice
 * @param {import("./advice.js").Option} option
 */
export function verdict(advice, { best, loss }) {
  if (best) return advice.exact ? "★ Best" : "★ Best (estimate)";
  return `Costs ${figure(advice, loss)}`;
}

/** Rounding never makes a chance look certain. @param {Advice} advice */
export function risk({ risk: chance }) {
  if (chance === null) return "";
  const percent = chance > 0 && chance < 1 ? Math.min(99, Math.max(1, Math.round(100 * chance))) : 100 * chance;
  return `Chance that the next card ends the round: ${percent}%.`;
}

/** @param {Advice} advice */
const estimateChip = ({ exact }) => !exact && h("span", { class: "chip primary" }, "Estimate");

/** @param {Advice} advice */
export const shortAdvice = (advice) => h("p", {}, icon("bulb"), estimateChip(advice), ` ${advice.why} ${risk(advice)}`);

/** @param {Advice} advice */
export function fullAdvice(advice) {
  const rows = advice.options.map((option) =>
    h(
      "tr",
      { class: option.best && "best" },
      h("th", { scope: "row" }, option.label, option.best && h("span", { role: "img", "aria-label": "(best)" }, " ★")),
      h("td", { class: "number" }, figure(advice, option.worth)),
    ),
  );
  const heads = h("tr", {}, h("th", {}, "Move"), h("th", { class: "number" }, "Expected total"));
  return [
    h("p", {}, estimateChip(advice), " ", advice.why),
    h("table", { class: "data-table" }, h("thead", {}, heads), h("tbody", {}, rows)),
    h("p", { class: "muted" }, risk(advice)),
  ];
}

/**
 * @param {Exclude<Answer, Advice>} answer
 * @param {boolean} isTutor
 */
export function progress(answer, isTutor) {
  if (answer.status === "failed") return h("p", { class: "problem" }, answer.reason);
  const others = answer.ahead === 1 ? "another game" : `${answer.ahead} other games`;
  const doing = answer.ahead ? `is busy with ${others}` : "is still thinking";
  const words = isTutor ? `The tutor ${doing}, and cannot check a move yet…` : `The coach ${doing}…`;
  return h("label", { class: "coach-progress" }, words, h("progress", { value: answer.progress }));
}
