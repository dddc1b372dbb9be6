/** What the records page cannot get from the server: the chart, the reader's own dates, and buttons that play. */

import { api, openTable } from "../api.js";
import { lineChart } from "../charts.js";
import { fill, h } from "../dom.js";
import { objectIcon } from "../shaky/draw/cards.js";
import { complain } from "../ui/toast.js";

const AVERAGED = 5;

/** @param {string} iso A moment, or a day that belongs to no time zone. */
function formatDate(iso) {
  const timeZone = iso.includes("T") ? undefined : "UTC";
  return new Date(iso).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric", timeZone });
}

/** @param {{lost: number, exact: boolean, at: string}[]} games Oldest first. */
function mistakesChart(games) {
  const points = games.map(({ lost, exact, at }, index) => {
    return { x: index + 1, y: lost, label: formatDate(at) + (exact ? "" : ", estimated") };
  });
  const trend = points.slice(AVERAGED - 1).map(({ x }) => {
    return { x, y: games.slice(x - AVERAGED, x).reduce((sum, { lost }) => sum + lost, 0) / AVERAGED };
  });
  const series = [{ name: "Points lost", points }];
  const estimates = games.filter(({ exact }) => !exact).length;
  return [
    lineChart({
      title: "Points lost to mistakes",
      xLabel: "Game, oldest first",
      series: trend.length > 1 ? [...series, { name: `Average of the last ${AVERAGED}`, points: trend }] : series,
      fromZero: true,
    }),
    estimates > 0 && h("p", { class: "small muted" }, `The coach could only estimate ${estimates} of these.`),
  ];
}

for (const time of document.querySelectorAll("time")) fill(time, formatDate(time.dateTime));

for (const button of document.querySelectorAll("button")) {
  const { table } = button.dataset;
  if (table) button.addEventListener("click", () => openTable(JSON.parse(table)).catch(complain));
}

const mistakes = document.getElementById("mistakes");
if (mistakes) fill(mistakes, mistakesChart(JSON.parse(mistakes.dataset.games ?? "[]")));

const pieces = document.getElementById("pieces");
if (pieces) {
  api("GET", "/api/shaky/plan").then(
    (plan) => fill(pieces, ...Object.keys(plan.kinds).map((kind) => objectIcon(plan, kind))),
    complain,
  );
}
