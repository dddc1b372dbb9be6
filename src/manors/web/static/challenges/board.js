/** A board as a table, and the words for its figures. */

import { h } from "../dom.js";
import { duration } from "../ui/duration.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, number, pmsg } from "../ui/messages.js";

/** @typedef {import("./types.js").ChallengeView} ChallengeView */
/** @typedef {import("./types.js").RowView} RowView */

/**
 * @param {number} value
 * @param {ChallengeView["unit"]} unit
 */
export function figure(value, unit) {
  if (unit === "seconds") return duration(value, 2);
  return number(value, Number.isInteger(value) ? 0 : 1);
}

/**
 * One round's score, in little room.
 * @param {number} value
 * @param {ChallengeView["unit"]} unit
 */
export const roundFigure = (value, unit) => number(value, unit === "seconds" && value < 99.95 ? 1 : 0);

/** @param {RowView} row */
export const soFar = ({ score, rounds }) => score ?? rounds.reduce((sum, each) => sum + each, 0);

/** @param {import("./types.js").Listed} challenge */
export const triesWords = ({ count, count_is_exact }) =>
  count_is_exact ? nmsg("{n} try", "{n} tries", count) : nmsg("{n} try or more", "{n} tries or more", count);

/** @param {RowView} row */
export function placeOf({ place, ended }) {
  if (!ended) return [icon("clock"), h("span", { class: "visually-hidden" }, pmsg("a try", "Under way"))];
  return [place ?? "–"];
}

export const nobodyYet = () => h("p", { class: "empty" }, msg("Nobody is on the board yet."));

/**
 * @param {ChallengeView} view
 * @param {RowView[]} rows
 * @param {(row: RowView) => import("../dom.js").Child} [tool] A button of the host's.
 */
export function boardTable(view, rows, tool) {
  const hasTools = Boolean(tool) || rows.some((row) => row.beside_url);
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, h("span", { class: "visually-hidden" }, pmsg("on a board", "Place"))),
    h("th", { scope: "col" }, msg("Name")),
    h("th", { scope: "col", class: "number" }, pmsg("noun", "Score")),
    hasTools && h("td"),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { "data-key": `row-${row.id}`, "data-place": row.place, "data-you": row.is_you },
      h("td", { class: "board-place" }, h("span", {}, placeOf(row))),
      h("th", { scope: "row" }, who(view, row)),
      h("td", { class: "number board-score", "data-final": row.score !== null }, figure(soFar(row), view.unit)),
      hasTools && h("td", { class: "board-tools" }, besideLink(row), tool?.(row)),
    ),
  );
  return h("table", { class: "data-table board" }, h("thead", {}, head), h("tbody", {}, body));
}

/**
 * @param {ChallengeView} view
 * @param {RowView} row
 */
function who({ unit, columns, round_count }, row) {
  const more = columns.map(({ key, title, unit }) => {
    const value = row.detail[key];
    return value !== null && h("span", {}, title, " ", h("b", {}, figure(value, unit)));
  });
  return [
    h("bdi", { class: "board-name", translate: "no" }, row.name),
    row.is_you && h("span", { class: "chip primary" }, pmsg("beside one's own name", "You")),
    row.mark && h("span", { class: "chip" }, row.mark),
    h(
      "div",
      { class: "board-more small" },
      round_count > 1 && h("span", {}, row.rounds.map((each) => roundFigure(each, unit)).join(" · ")),
      more,
    ),
  ];
}

/** @param {RowView} row */
function besideLink({ id, name, beside_url }) {
  const label = msg("Compare games: {name}", { name });
  const link = { class: "button icon-only", href: beside_url, "aria-label": label, title: label };
  return beside_url && h("a", { ...link, "data-key": `beside-${id}` }, icon("eye"));
}
