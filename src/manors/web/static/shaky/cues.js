/** The sounds and announcements that go with a change of view, and the noise of the boxes in hand. */

import { speakers } from "../sound/output.js";
import { play } from "../sound/sound.js";
import { announce } from "../ui/announce.js";
import { listed, msg, pmsg } from "../ui/messages.js";
import { speak } from "../ui/speech.js";
import { createBoxSound } from "./box-sound.js";
import { describeObjects } from "./names.js";
import { vibrate } from "./platform.js";
import { ROOM_SOUNDS } from "./room-sounds.js";
import { isPlaying, isYou, nameOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @type {Record<string, Parameters<typeof play>[0][]>} */
const PHASE_SOUNDS = {
  mixing: ["shake"],
  passing: ["pass"],
  flip: ["deal"],
  countdown: ["flip"],
  race: ["flip", "go"],
  won: ["right"],
  skipped: ["shuffle"],
  adding: ["point"],
};

/**
 * Why a call was wrong, and what it cost.
 * @param {import("./types.js").WrongCallJson} wrong
 */
function explain({ missing, strays, gave_back }) {
  return [
    missing.length > 0 && msg("Missing: {objects}.", { objects: describeObjects(missing) }),
    strays.length > 0 && msg("Must go: {objects}.", { objects: describeObjects(strays) }),
    gave_back && msg("A card goes back."),
  ].filter((line) => line !== false);
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {View} before
 * @param {View} view
 */
export function cue(plan, before, view) {
  if (!isPlaying(view)) return;
  const { game } = view;
  if (game.step !== before.game?.step) {
    for (const sound of PHASE_SOUNDS[game.phase] ?? []) play(sound);
    const output = speakers();
    if (output && game.phase === "race" && game.challenge) ROOM_SOUNDS[plan.rooms[game.challenge.room].name](output);
    if (game.added) play("drop");
    if (game.phase === "over") play(game.winner === null ? "lose" : "win");
    if (game.phase === "race" && view.you.seats.length) vibrate(60);
    if (game.phase === "won" && game.mode === "match") {
      const scores = game.seats.map(({ points }, seat) =>
        pmsg("a score", "{name} {points}", { name: nameOf(view, seat), points }),
      );
      announce(msg("Points: {scores}.", { scores: listed(scores) }));
    }
  }
  game.seats.forEach(({ called, wrong }, seat) => {
    const was = before.game?.seats[seat];
    if (called && !was?.called) play("call");
    if (!wrong || wrong.until === was?.wrong?.until) return;
    play("wrong");
    const who = isYou(view, seat)
      ? msg("You call too soon.")
      : msg("{name} calls too soon.", { name: nameOf(view, seat) });
    const words = [who, ...explain(wrong)].join(" ");
    announce(words);
    if (view.you.seats.includes(seat)) speak(words);
  });
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {(seat: number, strength: number) => void} onKnock
 */
export function createKnocks(plan, onKnock) {
  /** @type {ReturnType<typeof createBoxSound>[]} */
  const sounds = [];
  let lastTick = 0;

  /**
   * @param {View} view
   * @param {import("./frame.js").Frame} frame The one on the screen, so that a knock is heard as it is seen.
   */
  return ({ game, you }, frame) => {
    const ticks = frame.tick - lastTick;
    lastTick = frame.tick;
    if (ticks <= 0) return;
    for (const seat of you.seats) {
      const box = frame.boxes.find((each) => each.seat === (game?.seats[seat].holds ?? seat));
      sounds[seat] ??= createBoxSound(plan);
      if (box) onKnock(seat, sounds[seat].follow(box.objects, ticks));
    }
  };
}
