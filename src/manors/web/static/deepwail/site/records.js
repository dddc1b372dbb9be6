/** The chart of points lost to mistakes, which fills in as the coach gets through the games. */

import { api, Refusal } from "../../api.js";
import { lineChart } from "../../charts.js";
import { byId, fill, h } from "../../dom.js";
import { formatDate } from "../../records/dates.js";

const AVERAGED = 5;
const POLL_MS = 1000;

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

/** @param {Document} page This one, or a newer copy of it. */
function showMistakes(page) {
  const games = JSON.parse(page.getElementById("mistakes")?.dataset.games ?? "[]");
  if (games.length) fill(byId("mistakes"), mistakesChart(games));
}

/**
 * Have the coach review the games that it has not seen. Each request moves the work on.
 * @param {HTMLElement} status
 */
async function catchUp(status) {
  try {
    for (;;) {
      const { pending } = await api("POST", "/api/deepwail/reviews");
      if (!pending) break;
      const words = `The coach is reviewing ${pending} ${pending === 1 ? "game" : "games"}…`;
      if (status.textContent !== words) fill(status, words);
      await new Promise((later) => setTimeout(later, POLL_MS));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(status, `Some games are not reviewed yet. ${error.message}`);
    return;
  }
  const newer = await fetch("/records").then(
    (response) => response.text(),
    () => "",
  );
  showMistakes(new DOMParser().parseFromString(newer, "text/html"));
  status.remove();
}

showMistakes(document);
const reviewing = document.getElementById("reviewing");
if (reviewing) catchUp(reviewing);
