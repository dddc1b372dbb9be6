/** A deck's balance report. Its charts grow as the coach finishes each pair. */

import { barChart, shareChart } from "../../charts.js";
import { byId, fill, h } from "../../dom.js";
import { announce } from "../../ui/announce.js";
import { icon } from "../../ui/icons.js";
import { pictureUrl } from "../card.js";
import { whenReady } from "../review/waiting.js";

/**
 * @typedef {{title: string, expected: number, games: number, ranks: Record<string, number>, lost_rounds: number}} Pair
 * @typedef {{face: import("../card.js").Face, uses: {partner: string, each_game: number}[]}} Ability
 * @typedef {{exact: boolean, pairs: Pair[], abilities: Ability[], warnings?: string[]}} Report
 */

let pairsDrawn = 0;

/** @param {Report} report */
function drawCharts({ exact, pairs, abilities }) {
  if (pairs.length === pairsDrawn) return;
  pairsDrawn = pairs.length;
  byId("estimated").hidden = exact;
  const estimate = exact ? "" : " (estimate)";
  const highest = Math.max(...pairs.map(({ expected }) => expected));
  const games = Math.min(...pairs.map((pair) => pair.games));
  const sample = `From ${games.toLocaleString()} games a pair, so a share may be off by ${margin(games)} in 100.`;
  /** @type {(chart: HTMLElement, note: string, kind?: string) => HTMLElement} */
  const panel = (chart, note, kind = "") =>
    h("div", { class: `panel stack ${kind}` }, chart, h("p", { class: "muted small" }, note));

  const scores = barChart({
    title: `Expected score${estimate}`,
    bars: pairs.map(({ title, expected }) => ({ label: title, value: expected, highlight: expected === highest })),
    format: (ep) => `${ep.toFixed(1)} EP`,
  });
  const lost = barChart({
    title: `Rounds lost to PANIC${estimate}`,
    bars: pairs.map(({ title, lost_rounds }) => ({ label: title, value: lost_rounds })),
    format: (share) => `${(100 * share).toFixed(1)}%`,
    max: Math.max(0.25, ...pairs.map((pair) => pair.lost_rounds)),
  });
  const ranks = shareChart({
    title: `Share of each rank${estimate}`,
    rowLabel: "Pair",
    parts: Object.keys(pairs[0].ranks),
    rows: pairs.map((pair) => ({ label: pair.title, values: Object.values(pair.ranks) })),
  });
  fill(
    byId("charts"),
    panel(scores, exact ? "Of perfect play over three rounds, worked out exactly." : "Over three rounds."),
    panel(lost, sample),
    panel(ranks, sample, "whole-row"),
    abilities.length > 0 &&
      h(
        "section",
        { class: "panel stack whole-row" },
        h("h2", {}, `Uses of each ability in a game${estimate}`),
        h("div", { class: "abilities" }, abilityCharts(abilities)),
      ),
  );
}

/**
 * The widest 95% interval of a share, in percentage points.
 * @param {number} games
 */
const margin = (games) => Math.round(98 / Math.sqrt(games));

/** @param {Ability[]} abilities */
function abilityCharts(abilities) {
  const max = Math.max(1, ...abilities.flatMap(({ uses }) => uses.map((use) => use.each_game)));
  return abilities.map(({ face, uses }) => {
    const chart = barChart({
      title: `${face.name}, ${face.side?.toUpperCase()}`,
      bars: uses.map(({ partner, each_game }) => ({ label: `with ${partner}`, value: each_game })),
      format: (times) => (times > 0 && times < 0.005 ? "<0.01" : times.toFixed(2)),
      max,
    });
    chart.firstElementChild?.append(h("small", {}, face.effect), h("img", { src: pictureUrl(face.picture), alt: "" }));
    return chart;
  });
}

/** @param {string[]} warnings */
function drawWarnings(warnings) {
  const fine = "No warnings: no pair is far ahead, every ability gets used, and every rank can be reached.";
  /** @type {(kind: string, picture: string, words: string) => HTMLElement} */
  const banner = (kind, picture, words) => h("p", { class: `banner ${kind}` }, icon(picture), h("span", {}, words));
  const banners = warnings.map((words) => banner("warning", "warning", words));
  fill(byId("warnings"), warnings.length ? banners : banner("good", "check", fine)).hidden = false;
  announce(`The report is ready. ${warnings.join(" ") || fine}`);
}

whenReady(byId("balance").dataset.url ?? "", drawCharts).then((/** @type {Report | null} */ report) => {
  if (!report) return;
  drawCharts(report);
  drawWarnings(report.warnings ?? []);
});
