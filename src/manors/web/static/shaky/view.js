/** The questions that the page asks of a view. */

import { isolated } from "../dom.js";
import { TICKS_PER_SECOND } from "./frame.js";

/** @typedef {import("./types.js").MatchView} MatchView */
/** @typedef {Omit<import("../table/connection.js").View, "game"> & {game: MatchView | null}} View */
/** @typedef {View & {game: MatchView}} Playing */
/** @typedef {{seat: number | null, action: import("./types.js").OfferedAction}} Offer A legal move, and who would make it. */

const WRONG_SHOWN_FOR = 2 * TICKS_PER_SECOND; // After the seat may call again.

export const IS_BIG_SCREEN = new URLSearchParams(location.search).get("screen") === "big";

/**
 * Whether all boxes are shown alike, as on the big screen and to a spectator.
 * @param {View} view
 */
export const isForAudience = ({ you }) => IS_BIG_SCREEN || !you.seats.length;

/** @param {View} view */
export const phaseOf = (view) => view.game?.phase ?? "lobby";

/**
 * @param {View} view
 * @returns {view is Playing}
 */
export const isPlaying = (view) => view.game !== null;

/**
 * Whether a seat is the reader's own, and so is "you". On a shared screen everyone goes by name.
 * @param {View} view
 * @param {number | null | undefined} seat
 */
export const isYou = ({ you }, seat) => you.seats.length === 1 && you.seats[0] === seat;

/**
 * A seat's name, fit to stand in a sentence.
 * @param {View} view
 * @param {number | null | undefined} seat
 */
export const nameOf = (view, seat) => isolated(view.table.seats[seat ?? -1]?.name ?? "");

/**
 * Who won the round that has just ended. Their seat may have changed hands since.
 * @param {Playing} view
 */
export function roundWinner(view) {
  const { replays, seats } = view.game;
  const { winner, name, round } = replays[replays.length - 1];
  return { name: isolated(name ?? ""), isYou: winner !== null && isYou(view, winner) && seats[winner].since <= round };
}

/**
 * The moves of one type that this screen may make.
 * @param {View} view
 * @param {import("./types.js").OfferedAction["type"]} type
 * @returns {Offer[]}
 */
export function offers({ game, you }, type) {
  if (!game) return [];
  const seated = you.seats.flatMap((seat) => game.seats[seat].actions.map((action) => ({ seat, action })));
  const all = [...seated, ...game.actions.map((action) => ({ seat: null, action }))];
  return all.filter(({ action }) => action.type === type);
}

/**
 * Whether a seat calls "Done!": not in the lobby or in practice, nor when it is called for them.
 * @param {View} view
 * @param {number} seat
 */
export const callsDone = ({ game }, seat) =>
  game !== null && game.mode !== "practice" && !game.seats[seat].help.includes("auto_call");

/**
 * A seat's call, once it would count: after another's head start, and after the wait for a wrong call.
 * @param {View} view
 * @param {number} seat
 * @param {number} clock
 */
export function liveCall(view, seat, clock) {
  const player = view.game?.seats[seat];
  if (!player || clock <= player.starts_at || clock < (player.wrong?.until ?? 0)) return undefined;
  return offers(view, "call").find((offer) => offer.seat === seat);
}

/**
 * A seat's wrong call, for as long as it is shown.
 * @param {View} view
 * @param {number} seat
 * @param {number} clock
 */
export function recentWrong({ game }, seat, clock) {
  const wrong = game?.phase === "race" && !game.paused ? game.seats[seat]?.wrong : null;
  return wrong && clock < wrong.until + WRONG_SHOWN_FOR ? wrong : null;
}

/**
 * A check for code that runs in every display frame, where building elements each time would cost too much.
 * @returns {(subject: unknown) => boolean} Whether the subject differs from the last one.
 */
export function changeDetector() {
  /** @type {string | undefined} */
  let last = "";
  return (subject) => {
    const before = last;
    last = JSON.stringify(subject);
    return last !== before;
  };
}
