/** Stepping through a finished game: the chart, the table as it lay, and what the coach would have said. */

import { lineChart } from "../../charts.js";
import { byId, fill, h } from "../../dom.js";
import { announce } from "../../ui/announce.js";
import { figure } from "../advice.js";
import { createBoard } from "../board.js";
import { amount, change, choice, drawnCard, place } from "./figures.js";
import { luckiest } from "./summary.js";

/** @typedef {import("./figures.js").Review} Review */
/** @typedef {import("./figures.js").Step} Step */

/**
 * Moves count from 1. One past the last is the end of the night.
 * @param {Review} review
 * @param {import("./summary.js").Retries} retries
 */
export function createStepper(review, retries) {
  const { steps } = review;
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  const board = createBoard(byId("felt"), review.deck);
  const points = chartPoints(review);
  const end = steps.length + 1;
  let shown = 0;

  /** @param {number} wanted */
  function goTo(wanted) {
    shown = Math.min(end, Math.max(1, wanted));
    const step = steps[shown - 1];
    const title = step ? place(review, step) : "The end of the night";
    const summary = step ? `${title}: ${choice(step)}. ${judgement(review, step)}.` : title;
    scrubber.value = String(shown);
    scrubber.setAttribute("aria-valuetext", summary);
    byId("earlier").setAttribute("aria-disabled", String(shown === 1));
    byId("later").setAttribute("aria-disabled", String(shown === end));
    board.update(step?.board ?? review.last_board);
    fill(
      byId("step"),
      h("h3", {}, title),
      step ? explanation(review, step) : h("p", {}, `You scored ${review.score} EP.`),
      step?.mistake > 0 && h("div", {}, retries.button(step)),
    );
    drawChart();
    return summary;
  }

  function drawChart() {
    const wasOpen = byId("chart").querySelector("details")?.open;
    const chart = lineChart({
      title: `Expected total, move by move${review.exact ? "" : " (estimate)"}`,
      xLabel: "Move",
      yLabel: "EP · ▲ lucky draw · ▼ mistake",
      series: [{ name: "Expected total", points }],
      selected: Math.min(shown, steps.length),
      onSelect: (_, index) => goTo(index),
    });
    chart.querySelector("details")?.toggleAttribute("open", Boolean(wasOpen));
    fill(byId("chart"), chart);
  }

  scrubber.max = String(end);
  scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
  byId("earlier").addEventListener("click", () => announce(goTo(shown - 1)));
  byId("later").addEventListener("click", () => announce(goTo(shown + 1)));
  goTo(1);

  return {
    /** @param {Step} step */
    show(step) {
      announce(goTo(steps.indexOf(step) + 1));
      scrubber.focus({ preventScroll: true });
      scrubber.parentElement?.scrollIntoView();
    },
  };
}

/**
 * @param {Review} review
 * @returns {import("../../charts.js").Point[]}
 */
function chartPoints(review) {
  const lucky = luckiest(review);
  /** @type {import("../../charts.js").Point[]} */
  const moves = review.steps.map((step, index) => ({
    x: index + 1,
    y: step.expected / 100,
    label: [choice(step), drawnCard(review, step)?.name].filter(Boolean).join(": "),
    mark: step.mistake ? "bad" : lucky.includes(step) ? "good" : undefined,
  }));
  return [{ x: 0, y: review.expectation / 100, label: "The start" }, ...moves];
}

/**
 * @param {Review} review
 * @param {Step} step
 */
function judgement(review, { mistake, advice, chosen }) {
  if (mistake) return `Mistake: ${change(review, -mistake)}`;
  if (advice.options.length === 1) return "The only move";
  return advice.options[chosen].best ? "Best move" : "As good as the best";
}

/**
 * @param {Review} review
 * @param {Step} step
 */
function explanation(review, step) {
  const { advice, luck, mistake } = step;
  const rows = advice.options.map((option, index) =>
    h(
      "tr",
      { class: index === step.chosen && "chosen" },
      h(
        "th",
        { scope: "row" },
        option.label,
        option.best && h("span", { class: "star", role: "img", "aria-label": "(best)" }, " ★"),
        index === step.chosen && h("small", {}, " played"),
      ),
      h("td", { class: "number" }, figure(advice, option.worth)),
    ),
  );
  const heads = h("tr", {}, h("th", {}, "Move"), h("th", { class: "number" }, "Expected total"));
  const risk =
    advice.risk === null ? "" : ` Chance that the next card ends the round: ${Math.round(100 * advice.risk)}%.`;
  const table = h("table", { class: "data-table" }, h("thead", {}, heads), h("tbody", {}, rows));
  const total = `${review.exact ? "" : "about "}${amount(step.expected)}`;
  return [
    h(
      "p",
      { class: "row" },
      h("span", { class: mistake ? "chip danger" : "chip good" }, judgement(review, step)),
      luck !== 0 && h("span", { class: "chip" }, `Luck: ${change(review, luck)}`),
    ),
    ...(rows.length > 1 ? [table, h("p", {}, advice.why, h("span", { class: "muted" }, risk))] : []),
    h("p", { class: "story-told" }, step.story.join(" "), ` The expected total is now ${total} EP.`),
  ];
}
