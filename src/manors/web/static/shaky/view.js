/** The shape of a Shaky Manor view, as docs/protocol-shaky.md gives it, and the questions that the page asks of one. */

import { fill, isolated, keepingFocus } from "../dom.js";
import { TICKS_PER_SECOND } from "./frame.js";

/**
 * @typedef {import("./draw/plan.js").Plan & {
 *   kinds: Record<string, {friction: number}>, max_tilt_degrees: number, tilt_degrees_per_second: number}} Plan
 */
/** @typedef {{type: string, kind?: string}} Action */
/** @typedef {{room?: number, objects?: string[]}} Side */
/** @typedef {{missing: string[], strays: string[], gave_back: boolean, until: number}} Wrong */
/**
 * @typedef {object} Player
 * @property {number} points
 * @property {number} holds
 * @property {string[]} aside
 * @property {string[]} help
 * @property {number} starts_at
 * @property {boolean} called
 * @property {Wrong | null} wrong
 * @property {Action[]} actions
 */
/**
 * @typedef {object} Trial
 * @property {number} cards
 * @property {string | null} daily
 * @property {number[]} splits
 * @property {number} total
 * @property {number | null} best
 * @property {{splits: number[], replays: string[]} | null} ghost
 */
/**
 * @typedef {object} Game
 * @property {"match" | "trial" | "practice" | "tutorial"} mode
 * @property {"1" | "2" | "variation"} game
 * @property {number} points_to_win
 * @property {number} round
 * @property {string} phase
 * @property {number} step
 * @property {number | null} limit
 * @property {number | null} skip_from
 * @property {{by: number | null} | null} paused
 * @property {{count: number, top: Side} | null} pile
 * @property {{room: number, wanted: string[], card: Side} | null} challenge
 * @property {number} flipper
 * @property {number | null} picker
 * @property {{seat: number, kind: string} | null} added
 * @property {{winner: number | null, checker: number | null, seconds: number, tie: boolean} | null} result
 * @property {number | null} winner
 * @property {Player[]} seats
 * @property {Action[]} actions
 * @property {{round: number, winner: number | null, seconds: number, url: string, page: string}[]} replays
 * @property {Trial | null} trial
 * @property {{number: number, of: number, id: string} | null} lesson
 */
/** @typedef {Omit<import("../table/connection.js").View, "game"> & {game: Game | null}} View */
/** @typedef {View & {game: Game}} Playing */
/** @typedef {{seat: number | null, action: Action}} Offer A legal move, and the seat that would make it. */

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
 * @param {number | null} seat
 */
export const nameOf = (view, seat) => isolated(view.table.seats[seat ?? -1]?.name ?? "Somebody");

/**
 * Such as "You win" or "Ada wins".
 * @param {View} view
 * @param {number | null} seat
 * @param {string} verb As it goes with "you".
 */
export const does = (view, seat, verb) => (isYou(view, seat) ? `You ${verb}` : `${nameOf(view, seat)} ${verb}s`);

/**
 * Such as "your" or "Ada’s".
 * @param {View} view
 * @param {number | null} seat
 */
export const whose = (view, seat) => (isYou(view, seat) ? "your" : `${nameOf(view, seat)}’s`);

/**
 * The moves of one type that this screen may make.
 * @param {View} view
 * @param {string} type
 * @returns {Offer[]}
 */
export function offers({ game, you }, type) {
  if (!game) return [];
  const seated = you.seats.flatMap((seat) => game.seats[seat].actions.map((action) => ({ seat, action })));
  const all = [...seated, ...game.actions.map((action) => ({ seat: null, action }))];
  return all.filter(({ action }) => action.type === type);
}

/**
 * Whether the players call "Done!": not in the lobby or in practice, nor before the lesson that teaches it.
 * @param {View} view
 */
export const hasCalls = ({ game }) =>
  game !== null && game.mode !== "practice" && (game.lesson?.id ?? "done") === "done";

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
 * Such as "18.4 s" or "2:03.5".
 * @param {number} seconds
 */
export function formatTime(seconds) {
  const tenths = Math.round(seconds * 10);
  const rest = ((tenths % 600) / 10).toFixed(1);
  return tenths < 600 ? `${rest}\u00a0s` : `${Math.floor(tenths / 600)}:${rest.padStart(4, "0")}`;
}

/** @type {WeakMap<Element, string>} */
const drawnFor = new WeakMap();

/**
 * Fill an element anew only when what it shows has changed, so that animations and presses in it carry on.
 * @param {Element} element
 * @param {unknown} subject All that `build` depends on.
 * @param {() => import("../dom.js").Child | import("../dom.js").Child[]} build
 * @returns {boolean} Whether it had changed.
 */
export function refill(element, subject, build) {
  const key = JSON.stringify(subject);
  if (drawnFor.get(element) === key) return false;
  drawnFor.set(element, key);
  keepingFocus(() => fill(element, build()));
  return true;
}
