/** Stepping through a finished game: the chart, the table as it lay, and what the coach would have said. */

import { lineChart } from "../../charts.js";
import { byId, fill, h } from "../../dom.js";
import { announce } from "../../ui/announce.js";
import { msg, percent, pmsg } from "../../ui/messages.js";
import { createBoard } from "../board.js";
import { chanceOf, marked, optionsTable, risk } from "../report.js";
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
    const title = step ? place(review, step) : msg("The end of the night");
    const summary = step ? `${title}: ${choice(step)}. ${judgement(review, step)}.` : title;
    scrubber.value = String(shown);
    scrubber.setAttribute("aria-valuetext", summary);
    byId("earlier").setAttribute("aria-disabled", String(shown === 1));
    byId("later").setAttribute("aria-disabled", String(shown === end));
    board.update(step?.board ?? review.last_board);
    fill(
      byId("step"),
      h("h3", {}, title),
      step ? explanation(review, step) : h("p", {}, msg("You scored {total} EP.", { total: review.score })),
      step?.mistake > 0 && retries && h("div", {}, retries.button(step)),
    );
    drawChart();
    return summary;
  }

  function drawChart() {
    const wasOpen = byId("chart").querySelector("details")?.open;
    const name = review.target === null ? msg("Expected total") : chanceOf(review.target);
    const chart = lineChart({
      title: review.exact
        ? msg("{figure}, move by move", { figure: name })
        : msg("{figure}, move by move (estimate)", { figure: name }),
      xLabel: pmsg("noun", "Move"),
      yLabel: msg("▲ lucky draw · ▼ mistake"),
      series: [{ name, points }],
      format: review.target === null ? undefined : percent,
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
  const unit = review.target === null ? 100 : 10000;
  const lucky = luckiest(review);
  /** @type {import("../../charts.js").Point[]} */
  const moves = review.steps.map((step, index) => ({
    x: index + 1,
    y: step.expected / unit,
    label: [choice(step), drawnCard(review, step)?.title].filter(Boolean).join(": "),
    mark: step.mistake ? "bad" : lucky.includes(step) ? "good" : undefined,
  }));
  return [{ x: 0, y: review.expectation / unit, label: msg("The start") }, ...moves];
}

/**
 * @param {Review} review
 * @param {Step} step
 */
function judgement(review, { mistake, advice, chosen, forced }) {
  if (forced) return msg("The lesson’s move");
  if (mistake) return msg("Mistake: {change}", { change: change(review, -mistake) });
  if (advice.options.length === 1) return msg("The only move");
  if (advice.options[chosen].best) return msg("Best move");
  return review.target !== null && !advice.in_chances ? msg("No matter for the goal") : msg("As good as the best");
}

/**
 * @param {Review} review
 * @param {Step} step
 */
function explanation(review, step) {
  const { advice, luck, mistake, forced } = step;
  const figure = marked(review, amount(review, step.expected, 1));
  const afterwards =
    review.target === null
      ? msg("The expected total is now {figure} EP.", { figure })
      : msg("The chance of the goal is now {figure}.", { figure });
  const hadChoice = !forced && advice.options.length > 1;
  return [
    h(
      "p",
      { class: "row" },
      h("span", { class: mistake ? "chip danger" : "chip good" }, judgement(review, step)),
      !forced && luck !== 0 && h("span", { class: "chip" }, msg("Luck: {change}", { change: change(review, luck) })),
    ),
    hadChoice && optionsTable(advice, step.chosen),
    hadChoice && h("p", {}, advice.why, " ", h("span", { class: "muted" }, risk(advice))),
    h("p", { class: "story-told" }, [...step.story, afterwards].join(" ")),
  ];
}
