/** What the page says in each phase: a headline, and a line under it. */

import { h } from "../dom.js";
import { msg, pmsg, rich } from "../ui/messages.js";
import { term } from "../ui/terms.js";
import { lessonHeadline } from "./lessons.js";
import { carriedTime, describeObjects, formatTime, intoRoom } from "./names.js";
import { callsDone, isPlaying, isYou, nameOf, roundWinner } from "./view.js";

/** @typedef {import("./view.js").Playing} Playing */
/** @typedef {import("./types.js").Plan} Plan */
/** @typedef {import("./input/devices.js").Device} Device */
/** @typedef {{title: string, detail?: (string | Node)[], spoken?: string}} Headline `spoken` is heard in place of `detail`. */

const GAME_TERMS = /** @type {const} */ ({ 1: "game-1", 2: "game-2", variation: "variation" });
const MEDAL_WON = { gold: msg("A gold medal!"), silver: msg("A silver medal!"), bronze: msg("A bronze medal!") };

/**
 * @param {Plan} plan
 * @param {import("./types.js").Variant} game
 */
export const gameTerm = (plan, game) => term(GAME_TERMS[game], plan.games[game].name);

/** @type {(key: string) => (words: (string | Node)[]) => Node} */
const termTag = (key) => (words) => term(key, words);

/**
 * @param {Playing} view
 * @param {Plan} plan
 */
function progress({ game: { lesson, level, trial, round, game } }, plan) {
  if (level) return [h("span", { class: "level-hint" }, level.hint)];
  if (lesson) return [msg("Lesson {number} of {count}", { number: lesson.number, count: lesson.of })];
  const count = trial
    ? msg("Card {number} of {count}", { number: round, count: trial.cards })
    : msg("Round {round}", { round });
  return [count, " · ", gameTerm(plan, game)];
}

/** @param {Playing} view */
function mixingTitle(view) {
  const [seat] = view.you.seats;
  if (!isYou(view, seat)) return msg("Mix the boxes!");
  const { holds } = view.game.seats[seat];
  return holds === seat ? msg("Shake up your box!") : msg("Shake up {name}’s box!", { name: nameOf(view, holds) });
}

/** @param {Playing} view The cards show the objects, so only a listener needs the list. */
function wantedObjects(view) {
  const { game, challenge } = view.game;
  const objects = describeObjects(challenge?.card.objects ?? []);
  if (game === "2")
    return { detail: [msg("Only the objects on the card.")], spoken: msg("Only these: {objects}.", { objects }) };
  if (game === "variation")
    return { detail: [msg("All but the objects on the card.")], spoken: msg("All but these: {objects}.", { objects }) };
  if (!view.you.seats.every((seat) => callsDone(view, seat)))
    return { detail: [msg("Only the meeple and the chests.")] };
  return {
    detail: rich(msg("Only the meeple and the chests. Then call <done>“Done!”</done>"), { done: termTag("done") }),
  };
}

/** @type {Record<import("./types.js").Phase, (view: Playing, plan: Plan, device: Device) => Headline>} */
const PHASES = {
  mixing(view, plan) {
    const [title, { added }] = [mixingTitle(view), view.game];
    if (!added) return { title, detail: [term("mixing"), " · ", ...progress(view, plan)] };
    const [object, name] = [describeObjects([added.kind]), nameOf(view, added.seat)];
    const news = isYou(view, added.seat)
      ? msg("New in your box: {object}.", { object })
      : msg("New in {name}’s box: {object}.", { name, object });
    return { title, detail: [news] };
  },
  passing: (view, plan) => ({ title: msg("Pass the box to the left"), detail: progress(view, plan) }),
  flip(view, plan) {
    const { flipper, level } = view.game;
    if (level) return { title: `${level.number} · ${level.name}`, detail: [level.hint] };
    const name = nameOf(view, flipper);
    const title = isYou(view, flipper) ? msg("Your turn to flip") : msg("{name}’s turn to flip", { name });
    return { title, detail: progress(view, plan) };
  },
  countdown: (view, plan) => ({ title: msg("Get ready…"), detail: progress(view, plan) }),
  race(view, plan, device) {
    const { challenge, lesson, level } = view.game;
    if (lesson) return lessonHeadline(lesson.id, device);
    const title = intoRoom(plan.rooms[challenge?.room ?? 0]);
    return { title, ...wantedObjects(view), ...(level && { detail: progress(view, plan) }) };
  },
  won(view, plan) {
    const { result, lesson, trial } = view.game;
    if (lesson) return { title: pmsg("praise after a lesson", "That’s it!"), detail: progress(view, plan) };
    const time = formatTime(result?.seconds ?? 0);
    if (trial) {
      const detail = trial.carried ? [carriedTime(trial.carried)] : progress(view, plan);
      return { title: msg("Done in {time}", { time }), detail };
    }
    const winner = roundWinner(view);
    return {
      title: winner.isYou ? msg("You win the card!") : msg("{name} wins the card!", { name: winner.name }),
      detail: [result?.tie ? msg("A tie at {time}, settled by lot.", { time }) : msg("Done in {time}.", { time })],
    };
  },
  skipped: (view, plan) => ({ title: msg("Card skipped"), detail: progress(view, plan) }),
  adding(view) {
    const { picker, result } = view.game;
    const title = isYou(view, picker)
      ? msg("You pick an object")
      : msg("{name} picks an object", { name: nameOf(view, picker) });
    const detail = isYou(view, result?.winner)
      ? msg("It goes into your box.")
      : msg("It goes into {name}’s box.", { name: nameOf(view, result?.winner) });
    return { title, detail: [detail] };
  },
  practice: () => ({
    title: msg("Practice box"),
    detail: rich(msg("No card, no clock. <tilt>Tilt</tilt> and <shake>shake</shake> as you like."), {
      tilt: termTag("tilt"),
      shake: termTag("shake"),
    }),
  }),
  over: (view) => ({ title: outcome(view) }),
};

/** @param {Playing} view */
export function outcome(view) {
  const { mode, winner, trial, level } = view.game;
  if (level && winner === null) return msg("The manor wins this one");
  if (trial?.medal) return MEDAL_WON[trial.medal];
  if (trial && trial.best !== null && trial.total < trial.best) return msg("A new best!");
  if (trial) return level ? msg("Level finished") : msg("Time trial finished");
  if (mode !== "match") return msg("Ready for a race?");
  if (winner === null) return msg("The manor wins this one");
  return isYou(view, winner) ? msg("You win the game!") : msg("{name} wins the game!", { name: nameOf(view, winner) });
}

/**
 * @param {import("./view.js").View} view
 * @param {Plan} plan
 * @param {Device} device
 * @returns {Headline}
 */
export function headline(view, plan, device) {
  if (!isPlaying(view)) {
    if (view.you.seats.length) return { title: msg("Try your box while you wait") };
    return { title: msg("Every phone is a box"), detail: [msg("Join with the code, and yours shows up here.")] };
  }
  const { paused, phase } = view.game;
  if (!paused) return PHASES[phase](view, plan, device);
  const title = msg("Paused");
  if (paused.by === null) return { title, detail: progress(view, plan) };
  const name = nameOf(view, paused.by);
  return {
    title,
    detail: [isYou(view, paused.by) ? msg("You paused the game.") : msg("{name} paused the game.", { name })],
  };
}
