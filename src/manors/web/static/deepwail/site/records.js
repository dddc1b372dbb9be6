/** The chart of points lost to mistakes, which fills in as the coach gets through the games. */

import { api, Refusal } from "../../api.js";
import { lineChart } from "../../charts.js";
import { byId, fill, h, patch } from "../../dom.js";
import { formatDate } from "../../records/dates.js";
import { msg, nmsg } from "../../ui/messages.js";

const AVERAGED = 5;
const POLL_MS = 1000;

/** @param {{lost: number, exact: boolean, at: string}[]} games Oldest first. */
function mistakesChart(games) {
  const points = games.map(({ lost, exact, at }, index) => {
    const date = formatDate(at);
    return { x: index + 1, y: lost, label: exact ? date : msg("{date}, estimated", { date }) };
  });
  const trend = points.slice(AVERAGED - 1).map(({ x }) => {
    return { x, y: games.slice(x - AVERAGED, x).reduce((sum, { lost }) => sum + lost, 0) / AVERAGED };
  });
  const series = [{ name: msg("Points lost"), points }];
  const estimates = games.filter(({ exact }) => !exact).length;
  return [
    lineChart({
      title: msg("Points lost to mistakes"),
      xLabel: msg("Game, oldest first"),
      series:
        trend.length > 1
          ? [...series, { name: msg("Average of the last {count}", { count: AVERAGED }), points: trend }]
          : series,
      fromZero: true,
    }),
    estimates > 0 &&
      h("p", { class: "small muted" }, msg("The coach could only estimate {count} of these.", { count: estimates })),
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
      patch(status, nmsg("The coach is reviewing {n} game…", "The coach is reviewing {n} games…", pending));
      await new Promise((later) => setTimeout(later, POLL_MS));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(status, msg("Some games are not reviewed yet."), " ", error.message);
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
