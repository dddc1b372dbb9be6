/** The end of a game: who won, how the rounds went, and what to play next. */

import { openTable } from "../api.js";
import { h, isolated } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { outcome } from "./headlines.js";
import { formatTime } from "./names.js";
import { pointCards, portrait } from "./seat-box.js";

/** @typedef {import("./view.js").Playing} Playing */

const CONFETTI = 36;
const HOW_TO_WIN = msg(
  "Be the first with just the right objects in the room, and call “Done!”. Five cards win the game.",
);

/** @param {import("./view.js").View} view */
export function replayLinks({ game }) {
  if (!game?.replays.length || game.mode === "tutorial") return null;
  const links = game.replays.map(({ round, name, seconds, page }) => {
    const title = game.trial ? msg("Card {number}", { number: round }) : msg("Round {round}", { round });
    const time = formatTime(seconds);
    let result = game.trial
      ? time
      : pmsg("a round's winner and time", "{name}, {time}", { name: isolated(name ?? ""), time });
    if (name === null) result = game.trial ? msg("skipped, {time}", { time }) : pmsg("a card", "skipped");
    const words = [icon("play"), h("b", {}, title), h("span", {}, result)];
    return h("li", {}, h("a", { href: page, target: game.phase !== "over" && "_blank" }, words));
  });
  return h("ol", { class: "plain-list replays", "aria-label": msg("Replays") }, links);
}

/** @param {Playing} view */
function standings(view) {
  const { seats, points_to_win, winner } = view.game;
  const order = [...seats.keys()].sort((a, b) => seats[b].points - seats[a].points);
  const rows = order.map((seat) => {
    const { points, since } = seats[seat];
    const late = since > 1 && h("small", {}, msg("Joined in round {round}", { round: since }));
    return h(
      "li",
      { class: seat === winner && "is-winner" },
      portrait(view, seat),
      h("span", { class: "name" }, h("bdi", {}, view.table.seats[seat].name), late),
      seat === winner && icon("crown"),
      pointCards(points, points_to_win),
    );
  });
  return h("ol", { class: "plain-list standings", "aria-label": pmsg("of each player", "Points") }, rows);
}

/**
 * @param {number} total
 * @param {number | null} best
 */
function comparison(total, best) {
  if (best === null) return msg("Your first time. Its ghost will race you next.");
  const times = { margin: formatTime(Math.abs(total - best)), best: formatTime(best) };
  return total < best
    ? msg("{margin} faster than your best of {best}.", times)
    : msg("{margin} slower than your best of {best}.", times);
}

/** @param {import("./types.js").TrialJson} trial */
function trialResult({ total, best, daily }) {
  const records = h("a", { class: "unbroken", href: "/records" }, msg("Your records"));
  return [
    h("p", { class: "display total" }, formatTime(total)),
    h("p", {}, daily && [msg("Today’s cards."), " "], comparison(total, best), " ", records),
  ];
}

/**
 * @param {Playing} view
 * @param {() => void} again
 */
function whatNext({ game, table, you }, again) {
  /** @type {(sign: string, words: string, onclick: () => unknown, look?: string) => HTMLElement} */
  const button = (sign, words, onclick, look = "primary") =>
    h("button", { type: "button", class: `button ${look}`, onclick }, icon(sign), words);
  /** @type {(settings: object, seats?: {bot?: string}[]) => () => void} */
  const opening = (settings, seats) => () =>
    openTable({ game: "shaky", settings: { game: table.settings.game, ...settings }, seats, start: true }).catch(
      complain,
    );
  const home = h("a", { class: "button quiet", href: "/" }, icon("home"), pmsg("the first page", "Home"));
  if (!you.seats.length && !you.host) return [home];
  if (game.mode === "match") return [button("again", msg("Play again"), again), home];
  if (!game.trial) return [button("bot", msg("Race a bot"), opening({}, [{}, { bot: "easy" }])), home];
  return [
    button("ghost", msg("Race your best"), opening({ mode: "trial", daily: table.settings.daily, ghost: true })),
    button("shuffle", msg("New cards"), opening({ mode: "trial", ghost: false }), ""),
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
      h("img", { class: "ending-picture", src: `/static/images/${isAbandoned ? "spilled" : "winner"}.svg`, alt: "" }),
      h("h2", { tabindex: -1 }, outcome(view)),
      summary || h("p", {}, HOW_TO_WIN),
      isAbandoned && h("p", {}, msg("Ten cards running were skipped, so nobody wins.")),
      h("div", { class: "row centred" }, whatNext(view, again)),
      replays && h("details", {}, h("summary", {}, msg("Watch the replays")), replays),
    ),
  ];
}
