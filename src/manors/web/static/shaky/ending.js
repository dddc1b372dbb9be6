/** The end of a game: who won, how the rounds went, and what to play next. */

import { openTable } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/toast.js";
import { pips, portrait } from "./station.js";
import { formatTime, nameOf } from "./view.js";
import { verdict } from "./words.js";

/** @typedef {import("./view.js").Playing} Playing */

const CONFETTI = 36;
const HOW_TO_WIN = "Be the first with just the right objects in the room, and call “Done!”. Five cards win the game.";

/** @param {import("./view.js").View} view */
export function replayLinks(view) {
  const { game } = view;
  if (!game?.replays.length || game.mode === "tutorial") return null;
  const links = game.replays.map(({ round, winner, seconds, page }) => {
    const title = `${game.trial ? "Card" : "Round"} ${round}`;
    const by = game.trial ? "" : `${nameOf(view, winner)}, `;
    const outcome = winner === null ? "skipped" : by + formatTime(seconds);
    const words = [icon("play"), h("b", {}, title), h("span", {}, outcome)];
    return h("li", {}, h("a", { href: page, target: game.phase !== "over" && "_blank" }, words));
  });
  return h("ol", { class: "plain-list replays", "aria-label": "Replays" }, links);
}

/** @param {Playing} view */
function standings(view) {
  const { seats, points_to_win, winner } = view.game;
  const order = [...seats.keys()].sort((a, b) => seats[b].points - seats[a].points);
  const rows = order.map((seat) =>
    h(
      "li",
      { class: seat === winner && "is-winner" },
      view.table.seats[seat].bot ? portrait(view.table.seats[seat].bot) : icon("person"),
      h("span", { class: "name" }, nameOf(view, seat)),
      seat === winner && icon("crown"),
      pips(seats[seat].points, points_to_win),
    ),
  );
  return h("ol", { class: "plain-list standings", "aria-label": "Points" }, rows);
}

/** @param {import("./view.js").Trial} trial */
function trialResult({ total, best, daily }) {
  const margin = best === null ? "" : formatTime(Math.abs(total - best));
  const comparison =
    best === null
      ? "Your first time. Its ghost will race you next."
      : `${margin} ${total < best ? "faster" : "slower"} than your best of ${formatTime(best)}.`;
  return [
    h("p", { class: "display total" }, formatTime(total)),
    h(
      "p",
      {},
      daily && "Today’s cards. ",
      comparison,
      " ",
      h("a", { class: "unbroken", href: "/records" }, "Your records"),
    ),
  ];
}

/**
 * @param {Playing} view
 * @param {() => void} again
 */
function whatNext({ game, table, you }, again) {
  /** @type {(words: string, look: string, onclick: () => unknown) => HTMLElement} */
  const button = (words, look, onclick) => h("button", { type: "button", class: `button ${look}`, onclick }, words);
  /** @type {(settings: object, seats?: {bot?: string}[]) => () => void} */
  const opening = (settings, seats) => () =>
    openTable({ game: "shaky", settings: { game: table.settings.game, ...settings }, seats, start: true }).catch(
      complain,
    );
  const home = h("a", { class: "button quiet", href: "/" }, icon("home"), "Home");
  if (!you.seats.length && !you.host) return [home];
  if (game.mode === "match") return [button("Play again", "primary", again), home];
  if (!game.trial) return [button("Race a bot", "primary", opening({}, [{}, { bot: "easy" }])), home];
  return [
    button("Race your best", "primary", opening({ mode: "trial", daily: table.settings.daily, ghost: true })),
    button("New cards", "", opening({ mode: "trial", ghost: false })),
    home,
  ];
}

/**
 * @param {Playing} view
 * @param {() => void} again
 */
export function ending(view, again) {
  const { mode, trial, winner } = view.game;
  const scraps = Array.from({ length: CONFETTI }, (_, index) => h("i", { "--n": index, "--luck": Math.random() }));
  const summary = trial ? trialResult(trial) : mode === "match" && standings(view);
  const isAbandoned = mode === "match" && winner === null;
  const replays = replayLinks(view);
  return [
    winner !== null && h("div", { class: "confetti", "aria-hidden": "true" }, scraps),
    h(
      "div",
      { class: "ending paper stack" },
      h("img", { class: "mascot", src: `/static/images/${isAbandoned ? "spilled" : "winner"}.svg`, alt: "" }),
      h("h2", { tabindex: -1 }, verdict(view)),
      summary || h("p", {}, HOW_TO_WIN),
      isAbandoned && h("p", {}, "Ten cards running were skipped, so nobody wins."),
      h("div", { class: "row centred" }, whatNext(view, again)),
      replays && h("details", {}, h("summary", {}, "Watch the replays"), replays),
    ),
  ];
}
