/** The end of a game: who won, how the rounds went, and what to play next. */

import { openTable } from "../api.js";
import { h, isolated } from "../dom.js";
import { againWords, tallySoFar } from "../table/tally.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { outcome } from "./headlines.js";
import { formatTime } from "./names.js";
import { pointCards, portrait } from "./seat-box.js";

/** @typedef {import("./view.js").Playing} Playing */
/**
 * @typedef {object} Controls
 * @property {(offer: import("./view.js").Offer) => void} make
 * @property {() => void} again
 * @property {import("../table/connection.js").Link} link
 */

const CONFETTI = 36;
const HOW_TO_WIN = msg(
  "Be the first with just the right objects in the room, and call “Done!”. Five cards win the game.",
);

/** @param {import("./view.js").View} view */
export function replayLinks({ game }) {
  if (!game?.replays.length || game.mode === "tutorial") return null;
  const links = game.replays.map(({ round, name, seconds, page }) => {
    const title =
      game.level?.name ?? (game.trial ? msg("Card {number}", { number: round }) : msg("Round {round}", { round }));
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

/** @type {(sign: string, words: string, onclick: () => unknown, look?: string) => HTMLElement} */
export const endingButton = (sign, words, onclick, look = "primary") =>
  h("button", { type: "button", class: `button ${look}`, onclick }, icon(sign), words);

export const homeLink = () =>
  h("a", { class: "button quiet", href: "/" }, icon("home"), pmsg("the first page", "Home"));

/**
 * What a button does that opens another table of the same game.
 * @param {Playing} view
 * @param {object} settings
 * @param {{bot?: string}[]} [seats]
 */
export const opening =
  ({ table }, settings, seats) =>
  () =>
    openTable({ game: "shaky", settings: { game: table.settings.game, ...settings }, seats, start: true }).catch(
      complain,
    );

/**
 * @param {Playing} view
 * @param {Controls} controls
 */
function matchResult(view, { again, link }) {
  const { game, table, you } = view;
  const isMatch = game.mode === "match";
  const editor = new URLSearchParams(location.search).get("editor");
  const back =
    editor && h("a", { class: "button primary", href: `/manors/${editor}` }, icon("edit"), msg("Back to the editor"));
  const next = isMatch
    ? endingButton(table.cup?.finished === false ? "next" : "again", againWords(view), again)
    : endingButton("bot", msg("Race a bot"), opening(view, { manor: table.settings.manor }, [{}, { bot: "easy" }]));
  return [
    isMatch ? standings(view) : h("p", {}, HOW_TO_WIN),
    isMatch && tallySoFar(view, link),
    isMatch && game.winner === null && h("p", {}, msg("Ten cards running were skipped, so nobody wins.")),
    h("div", { class: "row centred" }, back, (you.seats.length > 0 || you.host) && next, homeLink()),
  ];
}

/** @param {import("./types.js").MatchView} game */
function picture({ mode, winner, trial }) {
  if (trial?.medal) return `/static/shaky/medals/${trial.medal}.svg`;
  return `/static/images/${winner === null && ["match", "level"].includes(mode) ? "spilled" : "winner"}.svg`;
}

/**
 * @param {Playing} view
 * @param {Controls} controls
 * @param {(view: Playing, controls: Controls) => import("../dom.js").Child[]} result What stands under the headline.
 */
export function ending(view, controls, result = matchResult) {
  const scraps = Array.from({ length: CONFETTI }, (_, index) => h("i", { "--n": index, "--luck": Math.random() }));
  const replays = replayLinks(view);
  return [
    view.game.winner !== null && h("div", { class: "confetti", "aria-hidden": "true" }, scraps),
    h(
      "div",
      { class: "ending paper stack" },
      h("img", { class: "ending-picture", src: picture(view.game), alt: "" }),
      h("h2", { tabindex: -1 }, outcome(view)),
      result(view, controls),
      replays && h("details", {}, h("summary", {}, msg("Watch the replays")), replays),
    ),
  ];
}
