/** A deck's balance report. Its charts grow as the coach finishes each pair. */

import { barChart, shareChart } from "../../charts.js";
import { byId, h, isolated, patch } from "../../dom.js";
import { announce } from "../../ui/announce.js";
import { icon } from "../../ui/icons.js";
import { msg, nmsg, number, percent, pmsg } from "../../ui/messages.js";
import { pictureUrl } from "../card.js";
import { chance } from "../report.js";
import { whenReady } from "../review/waiting.js";

/** @typedef {import("./types.js").Balance} Balance */

/**
 * @param {string} key
 * @param {HTMLElement} chart
 * @param {string} note
 * @param {string} [kind]
 */
const panel = (key, chart, note, kind = "") =>
  h("div", { class: `panel stack ${kind}`, "data-key": key }, chart, h("p", { class: "muted small" }, note));

/**
 * @param {string} key
 * @param {string} title
 * @param {HTMLElement[]} charts
 * @param {string} [note]
 */
const group = (key, title, charts, note) =>
  h(
    "section",
    { class: "panel stack whole-row", id: key, "data-key": key },
    h("h2", {}, title),
    note && h("p", { class: "muted small" }, note),
    h("div", { class: "small-charts" }, charts),
  );

/**
 * @param {string} title
 * @param {{exact: boolean}[]} figures
 */
const heading = (title, figures) =>
  figures.every(({ exact }) => exact) ? title : msg("{title} (estimate)", { title });

/** @param {Balance} report */
function draw(report) {
  const { pairs, ranks, abilities } = report;
  const played = pairs.filter(({ games }) => games > 0);
  byId("estimated").hidden = pairs.every(({ exact }) => exact);
  byId("unplayed").hidden = played.length === pairs.length;
  patch(
    byId("charts"),
    pairs.length > 0 && expectedScores(pairs),
    played.length > 0 && countedShares(played, ranks),
    ranks.some(({ chances }) => chances.length > 0) && bestChances(ranks),
    report.suggested_ranks.length > 0 && suggestions(report),
    abilities.length > 0 && group("abilities", heading(msg("Uses of each ability in a game"), pairs), uses(abilities)),
  );
  drawWarnings(report);
}

/** @param {Balance["pairs"]} pairs */
function expectedScores(pairs) {
  const highest = Math.max(...pairs.map(({ expected }) => expected));
  const chart = barChart({
    title: heading(msg("Expected score"), pairs),
    bars: pairs.map(({ title, expected }) => ({ label: title, value: expected, highlight: expected === highest })),
    format: (ep) => msg("{points} EP", { points: number(ep, 1) }),
  });
  const note = pairs.every(({ exact }) => exact)
    ? msg("Of perfect play over three rounds, worked out exactly.")
    : msg("Over three rounds.");
  return panel("scores", chart, note);
}

/**
 * @param {Balance["pairs"]} pairs
 * @param {Balance["ranks"]} ranks
 */
function countedShares(pairs, ranks) {
  const games = Math.min(...pairs.map((pair) => pair.games));
  const margin = Math.round(98 / Math.sqrt(games)); // The widest 95% interval of a share, in percentage points.
  const sample = nmsg(
    "From {games} game a pair, played for the best average, so a share may be off by {margin} in 100.",
    "From {games} games a pair, played for the best average, so a share may be off by {margin} in 100.",
    games,
    { games: number(games), margin },
  );
  const lost = barChart({
    title: heading(msg("Rounds lost to PANIC"), pairs),
    bars: pairs.map(({ title, lost_rounds }) => ({ label: title, value: lost_rounds })),
    format: (share) => percent(share, 1),
    max: Math.max(0.25, ...pairs.map((pair) => pair.lost_rounds)),
  });
  const shares = shareChart({
    title: heading(msg("Share of each rank"), pairs),
    // Translators: two characters who play together.
    rowLabel: msg("Pair"),
    parts: [msg("No rank"), ...ranks.map(({ name }) => isolated(name))],
    rows: pairs.map((pair) => ({ label: pair.title, values: pair.ranks })),
  });
  return [panel("lost", lost, sample), panel("shares", shares, sample, "whole-row")];
}

/** @param {Balance["ranks"]} ranks */
function bestChances(ranks) {
  const charts = [...ranks].reverse().map(({ name, lowest, chances }) =>
    barChart({
      title: msg("{rank}, from {points} EP", { rank: isolated(name), points: lowest }),
      bars: chances.map((each) => ({ label: each.title, value: each.chance })),
      format: chance,
      max: 1,
      beside: ranks.flatMap((rank) => rank.chances.map((each) => each.chance)),
    }),
  );
  const note = msg("The chance of this rank or a higher one, when every move is chosen to reach it.");
  return group("chances", heading(msg("Best chance of each rank"), ranks[0].chances), charts, note);
}

/** @param {Balance} report */
function suggestions({ ranks, suggested_ranks }) {
  /** @type {(tag: "th" | "td", content: string) => HTMLElement} */
  const figure = (tag, content) => h(tag, { class: "number" }, content);
  // Translators: a column of the points that each rank takes today, beside a column of suggested ones.
  const now = figure("th", pmsg("a rank's EP", "Now"));
  const head = h("tr", {}, h("th", {}, msg("Rank")), now, figure("th", pmsg("a rank's EP", "Suggested")));
  const rows = ranks.map(({ name, lowest }, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, isolated(name)),
      figure("td", number(lowest)),
      figure("td", number(suggested_ranks[index])),
    ),
  );
  const table = h("table", { class: "data-table" }, h("thead", {}, head), h("tbody", {}, rows));
  const note = msg("With these EP, about one in ten of the coach’s games earns the highest rank.");
  return group("suggested", msg("Suggested ranks"), [table], note);
}

/** @param {Balance["abilities"]} abilities */
function uses(abilities) {
  const beside = abilities.flatMap(({ uses }) => uses.map((use) => use.each_game));
  return abilities.map(({ face, uses }) => {
    const character = isolated(face.title);
    const chart = barChart({
      title:
        face.side === "calm" ? msg("{character}, CALM", { character }) : msg("{character}, TERRIFIED", { character }),
      bars: uses.map(({ partner, each_game }) => ({
        label: msg("with {character}", { character: isolated(partner) }),
        value: each_game,
      })),
      format: (times) => (times > 0 && times < 0.005 ? `<${number(0.01, 2)}` : number(times, 2)),
      max: Math.max(1, ...beside),
      beside,
    });
    chart.firstElementChild?.append(h("small", {}, face.effect), h("img", { src: pictureUrl(face.picture), alt: "" }));
    return chart;
  });
}

/** @param {Balance} report */
function drawWarnings({ status, warnings, pairs }) {
  const isReady = status === "ready";
  const fine = msg("No warnings: no pair is far ahead, every ability gets used, and every rank can be reached.");
  const isFine = isReady && !warnings.length && pairs.every(({ games }) => games > 0);
  /** @type {(kind: string, picture: string, words: string) => HTMLElement} */
  const banner = (kind, picture, words) => h("p", { class: `banner ${kind}` }, icon(picture), h("span", {}, words));
  const banners = isFine
    ? [banner("good", "check", fine)]
    : warnings.map((words) => banner("warning", "warning", words));
  patch(byId("warnings"), banners);
  byId("warnings").hidden = !banners.length;
  if (isReady) announce([msg("The report is ready."), ...(isFine ? [fine] : warnings)].join(" "));
}

whenReady(byId("balance").dataset.url ?? "", draw).then((report) => report && draw(report));
