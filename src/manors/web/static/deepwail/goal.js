/** Choosing what the coach plays for, beside a chart of each total's best chance. */

import { api, Refusal } from "../api.js";
import { fill, h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, percent } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { fetchRecord } from "./ending.js";
import { chance, marked, progressBar } from "./report.js";

/** @typedef {import("./types.js").GoalJson} Goal */
/** @typedef {import("./coach-types.js").ChancesJson & {status: string, progress?: number}} Chances */

const POLL_MS = 700;
const HIGHEST_TARGET = 99999;

/** @param {Goal | null} goal */
export function goalInWords(goal) {
  if (!goal) return msg("Goal: the best average");
  if (goal.kind === "record") return msg("Goal: beat your record of {record} EP", { record: goal.target - 1 });
  return msg("Goal: {target} EP or more", { target: goal.target });
}

/**
 * An estimated curve skips totals, and every curve ends where the chance has become faint.
 * @param {Chances} chances
 * @param {number} total
 */
function chanceInWords(chances, total) {
  const after = chances.totals.findIndex(([each]) => each >= total);
  if (!chances.totals.length) return "";
  if (after < 0) return marked(chances, chance(Number.MIN_VALUE));
  const [[low, atLow], [high, atHigh]] = [chances.totals[after - 1] ?? [0, 1], chances.totals[after]];
  return marked(chances, chance(atHigh + ((atLow - atHigh) * (high - total)) / (high - low)));
}

/**
 * @param {import("./table.js").View} view
 * @param {import("./table.js").Send} send
 */
async function chooseGoal({ table, game }, send) {
  let isOpen = true;
  const [choices, chart, status] = [h("div", { class: "goals" }), h("div"), h("div")];
  const typed = h("input", { type: "number", min: 1, max: HIGHEST_TARGET, required: true, inputmode: "numeric" });
  const typedChance = h("output", {});
  /** @param {Goal | null} goal */
  const choose = async (goal) => (await send({ type: "goal", goal })) && sheet.close();
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    choose({ kind: "total", target: typed.valueAsNumber });
  };
  const form = h(
    "form",
    { class: "goal-total", onsubmit },
    h("label", { class: "field" }, h("span", {}, msg("Or any total")), typed),
    typedChance,
    h("button", { class: "button" }, msg("Play for it")),
  );
  const about = h(
    "p",
    { class: "muted" },
    msg("Advice and the review will be for your goal. Choosing one costs no record."),
  );
  const sheet = openSheet({
    title: msg("What will you play for?"),
    content: [
      h(
        "div",
        { class: "goal-sheet" },
        h("div", { class: "goal-chart" }, status, chart),
        h("div", { class: "stack" }, choices, form, about),
      ),
    ],
    wide: true,
    onClose: () => {
      isOpen = false;
    },
  });

  /**
   * @param {Goal | null} goal
   * @param {string} title
   * @param {Chances} chances
   */
  function choice(goal, title, chances) {
    const isChosen = goal?.kind === game.goal?.kind && goal?.target === game.goal?.target;
    const key = `${goal?.kind} ${goal?.target}`;
    return h(
      "button",
      {
        type: "button",
        class: "button",
        "data-key": key,
        "aria-pressed": String(isChosen),
        onclick: () => choose(goal),
      },
      h("span", {}, h("bdi", {}, title), goal && h("small", {}, msg("{lowest} EP or more", { lowest: goal.target }))),
      goal && h("span", { class: "goal-chance" }, chanceInWords(chances, goal.target)),
    );
  }

  const [{ lineChart }, standing] = await Promise.all([import("../charts.js"), fetchRecord(table.id)]);
  const record = table.settings.challenge ? null : (standing?.score ?? null);

  /** @param {Chances} chances */
  function draw(chances) {
    patch(
      choices,
      choice(null, msg("The best average"), chances),
      record !== null && choice({ kind: "record", target: record + 1 }, msg("Beat your record"), chances),
      chances.ranks.map(({ title, lowest }) => choice({ kind: "rank", target: lowest }, title, chances)).reverse(),
    );
    typed.oninput = () => fill(typedChance, typed.validity.valid && chanceInWords(chances, typed.valueAsNumber));
    if (chances.status !== "ready") {
      patch(status, progressBar(msg("The coach is working out your chances…"), chances.progress ?? 0));
      return;
    }
    const title = chances.exact ? msg("Best chance of each total") : msg("Best chance of each total (estimate)");
    const series = [{ name: msg("Best chance"), points: chances.totals.map(([x, y]) => ({ x, y })) }];
    const format = (/** @type {number} */ share) => percent(share, share > 0 && share < 0.1 ? 1 : 0);
    fill(status);
    fill(chart, lineChart({ title, xLabel: msg("Total, in EP"), series, format, fromZero: true }));
  }

  // Asking is what keeps the coach at it, so closing the sheet ends the work.
  while (isOpen) {
    try {
      const chances = await api("GET", `/api/deepwail/tables/${table.id}/chances`);
      draw(chances);
      if (chances.status === "ready") return;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      patch(status, h("p", { class: "problem" }, error.message));
    }
    await new Promise((later) => setTimeout(later, POLL_MS));
  }
}

/**
 * @param {import("./table.js").View} view
 * @param {import("./table.js").Send} send
 */
export const goalButton = (view, send) =>
  h(
    "button",
    {
      type: "button",
      class: "button quiet goal-button",
      "data-key": "goal",
      "aria-haspopup": "dialog",
      onclick: () => chooseGoal(view, send),
    },
    icon("trophy"),
    goalInWords(view.game.goal),
  );
