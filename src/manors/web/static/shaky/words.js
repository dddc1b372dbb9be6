/** What the page says at each moment of a game: a headline, and a line under it. */

import { term } from "../ui/terms.js";
import { describeObjects } from "./draw/cards.js";
import { does, formatTime, isPlaying, isYou, nameOf, whose } from "./view.js";

/** @typedef {import("./view.js").Playing} Playing */
/** @typedef {import("./view.js").Plan} Plan */
/** @typedef {{title: string, detail?: (string | Node)[]}} Words */
/** @typedef {"keys" | "touch" | "phone" | "pad"} Device */

export const GAMES = /** @type {const} */ ({
  1: { name: "Game 1", term: "game-1", gist: "The meeple and three chests. Each win adds an object to your box." },
  2: { name: "Game 2", term: "game-2", gist: "All twelve objects. Gather the ones on the card." },
  variation: { name: "Variation", term: "variation", gist: "All twelve objects. Gather the ones not on the card." },
});

/** @type {Record<string, {name: string, gist: string}>} */
export const HELP = {
  auto_call: { name: "Calls itself", gist: "“Done!” is called for them" },
  marked: { name: "Marked", gist: "The wanted objects are marked" },
  no_added: { name: "No extras", gist: "No objects are added to their box" },
  ignore_strays: { name: "Strays ignored", gist: "Stray objects in the room spoil nothing" },
  lead: { name: "Head start", gist: "They start ten seconds before the rest" },
};

/** @type {Record<string, {aim: (room: string) => string} & Record<Device, string>>} */
const LESSONS = {
  tilt: {
    aim: (room) => `Meeple to the ${room}!`,
    keys: "Hold an arrow key to tilt the box.",
    touch: "Drag the box to tilt it.",
    phone: "Hold the phone flat, then tip it.",
    pad: "Push the stick to tilt the box.",
  },
  gentle: {
    aim: () => "Roll only the eye out!",
    keys: "Hold Shift with an arrow key for a gentle tilt.",
    touch: "Drag only a little: eyes roll first.",
    phone: "Tip it only a little: eyes roll first.",
    pad: "Push only a little: eyes roll first.",
  },
  shake: {
    aim: () => "Shake the spider loose!",
    keys: "Hold Space while you tilt it through the door.",
    touch: "Hold Shake while you drag it through the door.",
    phone: "Jiggle the phone while you tip it through the door.",
    pad: "Hold a trigger while you tilt it through the door.",
  },
  done: {
    aim: (room) => `Both to the ${room}!`,
    keys: "Then press Enter to call “Done!”.",
    touch: "Then tap “Done!”.",
    phone: "Then tap “Done!”.",
    pad: "Then press A to call “Done!”.",
  },
};

/** @param {string} words */
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

/** @param {Playing} view */
function progress({ game }) {
  if (game.lesson) return [`Lesson ${game.lesson.number} of ${game.lesson.of}`];
  const count = game.trial ? `Card ${game.round} of ${game.trial.cards}` : `Round ${game.round}`;
  return [`${count} · `, term(GAMES[game.game].term, GAMES[game.game].name)];
}

/** @type {Record<string, (view: Playing, plan: Plan, device: Device) => Words>} */
const PHASES = {
  mixing(view) {
    const { added, seats } = view.game;
    const [seat] = view.you.seats;
    const title = isYou(view, seat) ? `Shake up ${whose(view, seats[seat].holds)} box!` : "Mix the boxes!";
    if (!added) return { title, detail: [term("mixing"), " · ", ...progress(view)] };
    return { title, detail: [`${capitalised(describeObjects([added.kind]))} joins ${whose(view, added.seat)} box.`] };
  },
  passing: (view) => ({ title: "Pass the box to the left", detail: progress(view) }),
  flip: (view) => ({ title: `${capitalised(whose(view, view.game.flipper))} turn to flip`, detail: progress(view) }),
  countdown: (view) => ({ title: "Get ready…", detail: progress(view) }),
  race(view, plan, device) {
    const { challenge, lesson, game } = view.game;
    const room = plan.rooms[challenge?.room ?? 0].name;
    if (lesson) return { title: LESSONS[lesson.id].aim(room), detail: [LESSONS[lesson.id][device]] };
    const pictured = describeObjects(challenge?.card.objects ?? []);
    const detail = {
      1: ["Only the meeple and the chests. Then call ", term("done", "“Done!”")],
      2: [`Only ${pictured}.`],
      variation: [`All but ${pictured}.`],
    }[game];
    return { title: `Into the ${room}!`, detail };
  },
  won(view) {
    const { result, mode } = view.game;
    if (mode === "tutorial") return { title: "That’s it!", detail: progress(view) };
    const time = formatTime(result?.seconds ?? 0);
    if (mode === "trial") return { title: `Done in ${time}`, detail: progress(view) };
    const detail = result?.tie ? `A tie at ${time}, settled by lot.` : `Done in ${time}.`;
    return { title: `${does(view, result?.winner ?? null, "win")} the card!`, detail: [detail] };
  },
  skipped: (view) => ({ title: "Card skipped", detail: progress(view) }),
  adding(view) {
    const { picker, result } = view.game;
    return {
      title: `${does(view, picker, "pick")} an object`,
      detail: [`It goes into ${whose(view, result?.winner ?? null)} box.`],
    };
  },
  practice: () => ({
    title: "Practice box",
    detail: ["No card, no clock. ", term("tilt"), " and ", term("shake", "shake"), " as you like."],
  }),
  over: (view) => ({ title: verdict(view) }),
};

/** @param {Playing} view */
export function verdict(view) {
  const { mode, winner, trial } = view.game;
  if (trial) return trial.best !== null && trial.total < trial.best ? "A new best!" : "Time trial finished";
  if (mode !== "match") return "Ready for a race?";
  return winner === null ? "The manor wins this one" : `${does(view, winner, "win")} the game!`;
}

/**
 * @param {import("./view.js").View} view
 * @param {Plan} plan
 * @param {Device} device
 * @returns {Words}
 */
export function wordsFor(view, plan, device) {
  if (!isPlaying(view)) {
    if (view.you.seats.length) return { title: "Try your box while you wait" };
    return { title: "Every phone is a box", detail: ["Join with the code, and yours shows up here."] };
  }
  const { paused, phase } = view.game;
  if (!paused) return PHASES[phase](view, plan, device);
  if (paused.by === null) return { title: "Paused", detail: progress(view) };
  return { title: "Paused", detail: [`By ${isYou(view, paused.by) ? "you" : nameOf(view, paused.by)}.`] };
}
