/** Telling what happened: the log, its latest lines, their sounds, and all of it to a screen reader or a voice. */

import { h, patch } from "../dom.js";
import { play } from "../sound/sound.js";
import { announce } from "../ui/announce.js";
import { msg } from "../ui/messages.js";
import { speak } from "../ui/speech.js";
import { withTerms } from "../ui/terms.js";
import { symbol } from "./card.js";
import { DEAL_MS } from "./motion.js";

/** @typedef {import("./types.js").GameView} GameView */
/** @typedef {import("./types.js").Line} Line */

/**
 * How each kind of line is told without words.
 * @type {Record<Line["kind"], {picture: string, sound?: Parameters<typeof play>[0]}>}
 */
const WORDLESS = {
  revealed: { picture: "symbol-reveal" },
  repeated: { picture: "symbol-again" },
  used: { picture: "symbol-ability", sound: "exhaust" },
  terrified: { picture: "symbol-panic", sound: "scare" },
  calmed: { picture: "symbol-calm", sound: "calm" },
  exhausted: { picture: "symbol-exhaust", sound: "exhaust" },
  unexhausted: { picture: "symbol-unexhaust", sound: "calm" },
  "shuffled back": { picture: "symbol-shuffle-back", sound: "shuffle" },
  hurried: { picture: "symbol-hurry" },
  peeked: { picture: "symbol-peek", sound: "flip" },
  shuffled: { picture: "symbol-shuffle", sound: "shuffle" },
  sheltered: { picture: "symbol-no-panic" },
  declined: { picture: "symbol-nothing" },
  skipped: { picture: "symbol-nothing" },
  left: { picture: "symbol-leave", sound: "leave" },
  escaped: { picture: "symbol-escape", sound: "leave" },
  lost: { picture: "symbol-lost", sound: "wail" },
  uncovered: { picture: "symbol-uncover" },
  "set aside": { picture: "symbol-set-aside" },
  fetched: { picture: "symbol-fetch" },
  adjusted: { picture: "symbol-score" },
  unmet: { picture: "symbol-nothing" },
  discarded: { picture: "symbol-discard", sound: "flip" },
  gained: { picture: "symbol-score" },
  banked: { picture: "symbol-bank", sound: "calm" },
  shielded: { picture: "symbol-shield", sound: "calm" },
  "shield spent": { picture: "symbol-shield", sound: "exhaust" },
};

/** Lines of these kinds begin something new. */
const OPENINGS = ["revealed", "used", "left"];
const LATEST_LINES = 4;

/**
 * The lines since the last card, ability or leaving.
 * @param {Line[]} log
 */
function latest(log) {
  const opening = log.map((line) => OPENINGS.includes(line.kind)).lastIndexOf(true);
  return log.slice(Math.max(opening, 0)).slice(-LATEST_LINES);
}

/**
 * The whole log, with the newest turn first.
 * @param {Line[]} log
 */
export function logList(log) {
  if (!log.length) return h("p", { class: "muted" }, msg("Nothing has happened yet. The house is very quiet."));
  /** @type {Line[][]} */
  const turns = [];
  for (const line of log) {
    if (!turns.length || OPENINGS.includes(line.kind)) turns.unshift([]);
    turns[0].push(line);
  }
  /** @param {Line[]} turn */
  const item = (turn) => h("li", { "data-kind": turn[turn.length - 1].kind }, turn.map(({ text }) => text).join(" "));
  return [...new Set(turns.map(([first]) => first.round))].flatMap((round) => [
    h("h3", { class: "eyebrow" }, msg("Round {round}", { round })),
    h("ul", { class: "log plain-list" }, turns.filter(([first]) => first.round === round).map(item)),
  ]);
}

/**
 * @param {HTMLElement} recent Takes the latest lines.
 * @param {HTMLElement} log
 */
export function createLog(recent, log) {
  /** @type {GameView | undefined} */
  let before;

  /**
   * @param {Line[]} lines
   * @param {GameView} game
   */
  const read = (lines, game) => speak([...lines.map(({ text }) => text), game.lesson?.text ?? game.question].join(" "));

  /** @param {GameView} game */
  function update(game) {
    const last = before?.log[before.log.length - 1]?.move ?? -1;
    const fresh = before ? game.log.filter((line) => line.move > last) : [];
    if (game.state !== before?.state) {
      const words = latest(game.log).flatMap(({ kind, text }) => [
        " ",
        symbol(WORDLESS[kind].picture),
        ...withTerms(text),
      ]);
      const invitation = msg("Explore as far as you dare, and leave before a PANIC too many.");
      patch(recent, words.length ? words : withTerms(invitation));
      patch(log, logList(game.log));
    }
    if (fresh.length || game.question !== before?.question || game.lesson?.text !== before?.lesson?.text) {
      const score =
        fresh.length && !game.board.ending && msg("Leaving scores {amount} EP.", { amount: game.board.leaving });
      announce([...fresh.map(({ text }) => text), score, game.lesson?.text, game.question].filter(Boolean).join(" "));
      read(fresh, game);
    }
    sound(fresh);
    before = game;
  }

  return { update, readAloud: () => before && read(latest(before.log), before) };
}

/** @param {Line[]} lines */
function sound(lines) {
  const isDealt = lines.some(({ kind }) => kind === "revealed");
  if (isDealt) play("flip");
  const effect =
    lines
      .map(({ kind }) => WORDLESS[kind].sound)
      .filter(Boolean)
      .pop() ??
    (isDealt && "deal");
  if (effect) setTimeout(() => play(effect), isDealt ? DEAL_MS : 0);
}
