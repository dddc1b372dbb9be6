/** How the evening stands: its tally, and a cup's games. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { badge } from "./badge.js";

/** @typedef {Omit<import("./connection.js").View, "game">} View */
/** @typedef {import("./connection.js").Link} Link */

/** @param {number} wins */
export const winWords = (wins) => nmsg("{n} win", "{n} wins", wins);

/** @param {number} wins */
export const winCount = (wins) =>
  h("span", { class: "win-count", role: "img", "aria-label": winWords(wins) }, icon("crown"), wins);

/** @param {Link} link */
export const showPodium = (link) => import("./podium.js").then(({ openPodium }) => openPodium(link), complain);

/** What the command `again` leads to. @param {View} view */
export const againWords = ({ table }) => (table.cup?.finished === false ? msg("Next game") : msg("Play again"));

/** The cup's games, with those that have been played ticked off. @param {View["table"]} table */
export function cupGames({ cup, status }) {
  if (!cup) return null;
  const next = cup.game + Number(status === "over");
  const games = cup.titles.map((title, game) => {
    const look = game < next ? "good" : game === next ? "primary" : "";
    return h(
      "li",
      { class: `chip ${look}`, "aria-current": game === next && "step" },
      game < next && icon("check"),
      title,
    );
  });
  return h("ol", { class: "plain-list cup-games" }, games);
}

/**
 * For a game's ending: the wins so far, which in a cup are the cup's.
 * @param {View} view
 * @param {Link} link
 */
export function tallySoFar({ table }, link) {
  const { cup, seats, games_played } = table;
  if (!cup && (seats.length < 2 || !games_played)) return null;
  const isInCup = cup?.finished === false;
  const rows = isInCup ? cup.places : seats.map(({ wins }, seat) => ({ seat, wins })).sort((a, b) => b.wins - a.wins);
  const items = rows.map(({ seat, wins }) =>
    h("li", {}, badge(seats[seat]), h("bdi", { class: "visually-hidden" }, seats[seat].name), winCount(wins)),
  );
  const title = isInCup
    ? msg("The cup, after game {number} of {count}", { number: cup.game + 1, count: cup.titles.length })
    : msg("This evening’s wins");
  const podium = { type: "button", class: "button", "data-key": "podium", onclick: () => showPodium(link) };
  return h(
    "div",
    { class: "evening", "data-key": "evening" },
    h("p", { class: "eyebrow" }, icon("crown"), " ", title),
    h("ul", { class: "plain-list tally" }, items),
    cup?.finished && h("button", podium, icon("trophy"), pmsg("of a cup", "Podium")),
  );
}
