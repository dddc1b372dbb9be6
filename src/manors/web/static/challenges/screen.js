/** The board on a big screen, filling round by round. */

import { byId, h, patch, reducedMotion } from "../dom.js";
import { invitationTo } from "../table/invitation.js";
import { msg, pmsg } from "../ui/messages.js";
import { figure, nobodyYet, placeOf, roundFigure, soFar, triesWords } from "./board.js";
import { follow } from "./following.js";

/** @typedef {import("./types.js").ChallengeView} ChallengeView */

const MOST_SHOWN = 60;
const MOST_IN_TWO_COLUMNS = 36;
const MOST_IN_ONE_COLUMN = 15;
const FEWEST_LINES = 10;
const LONG_NAME = 20;

const screen = byId("challenge");
const board = byId("board");

follow(screen.dataset.id ?? "", 1000, (view) => {
  const rows = view.board.slice(0, MOST_SHOWN);
  const columns = rows.length > MOST_IN_TWO_COLUMNS ? 3 : rows.length > MOST_IN_ONE_COLUMN ? 2 : 1;
  const lines = Math.max(Math.ceil(rows.length / columns), FEWEST_LINES);
  const finished = view.board.filter((row) => row.ended).length;
  screen.toggleAttribute("data-gathering", columns === 1 && Boolean(view.code));
  patch(byId("invitation"), view.code ? invitationTo(view.code, view.count > 1) : closedSign());
  patch(
    byId("tally"),
    view.count > 0 &&
      h("p", {}, view.next ? triesWords(view) : msg("Finished: {finished} of {all}", { finished, all: view.count })),
    view.facts.map((fact) => h("p", { class: "muted small" }, fact)),
  );
  const list = { class: "plain-list", "data-columns": columns, "--columns": columns, "--lines": lines };
  gliding(() => patch(board, rows.length ? h("ol", list, ...rows.map((row) => line(view, row))) : nobodyYet()));
});

const closedSign = () => h("p", { class: "chip screen-closed" }, pmsg("a challenge", "Closed"));

/**
 * @param {ChallengeView} view
 * @param {import("./types.js").RowView} row
 */
function line({ unit, round_count }, row) {
  const rounds = Array.from({ length: round_count }, (_, round) =>
    round < row.rounds.length ? h("b", {}, roundFigure(row.rounds[round], unit)) : h("span"),
  );
  return h(
    "li",
    { "data-key": `row-${row.id}`, "data-place": row.place, "data-ended": row.ended },
    h("span", { class: "screen-place" }, placeOf(row)),
    h("bdi", { class: "screen-name", "data-long": row.name.length > LONG_NAME, translate: "no" }, row.name),
    row.mark
      ? h("span", { class: "screen-mark" }, row.mark)
      : h("span", { class: "screen-rounds", "data-unit": unit }, rounds),
    h("span", { class: "screen-score", "data-unit": unit }, figure(soFar(row), unit)),
  );
}

/**
 * Rows glide to their new places, so that an eye can follow its own.
 * @param {() => void} redraw
 */
function gliding(redraw) {
  const before = [...board.querySelectorAll("li")].map((row) => ({ row, left: row.offsetLeft, top: row.offsetTop }));
  redraw();
  if (reducedMotion.matches) return;
  for (const { row, left, top } of before) {
    const [x, y] = [left - row.offsetLeft, top - row.offsetTop];
    if (x || y) row.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration: 500, easing: "ease" });
  }
}
