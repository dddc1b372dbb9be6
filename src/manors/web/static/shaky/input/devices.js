/** The keyboard, gamepads and sensors of this screen, shared out among the seats that it holds. */

import { msg } from "../../ui/messages.js";
import { vibrate } from "../platform.js";
import { createGamepads } from "./gamepads.js";
import { createKeyboard } from "./keyboard.js";
import { createSensors } from "./sensors.js";

/** @typedef {"keys" | "touch" | "phone" | "pad"} Device */
/** @typedef {{halves: import("./keyboard.js").Half[], pads: number[]}} Share */

/** @type {Record<string, string>} */
const KEYS = {
  // Translators: keys go by position, so name those that your keyboard has there, such as ZQSD.
  letters: msg("WASD · Space shakes · E calls"),
  // Translators: "/" is the key to the left of the right Shift, whatever your keyboard calls it.
  arrows: msg("Arrows · / shakes · Enter calls"),
  "letters,arrows": msg("Arrows · Space shakes · Enter calls"),
};
const FAINTEST_BUZZ = 0.15;
const BUZZ_REST_MS = 90;

/**
 * Gamepads fill the seats from the last one, so a pad that arrives late takes nobody's pad away.
 * Those who are left share the keyboard, and anyone can drag their own box.
 * @param {number} players
 * @param {number} pads
 * @returns {Share[]}
 */
function shareOut(players, pads) {
  /** @type {Share[]} */
  const shares = Array.from({ length: players }, () => ({ halves: [], pads: [] }));
  if (!players) return shares;
  for (let pad = 0; pad < pads; pad++) shares[Math.max(0, players - 1 - pad)].pads.push(pad);
  shares[0].halves.push("letters");
  shares[players - pads > 1 ? 1 : 0].halves.push("arrows");
  return shares;
}

/**
 * @param {object} handlers
 * @param {() => boolean} handlers.wantsKeys
 * @param {() => void} handlers.onGrab
 * @param {(seat: number) => void} handlers.onAct
 * @param {() => void} handlers.onPause
 * @param {(step: number) => void} handlers.onStep
 * @param {() => void} handlers.onChange The devices in use are others now.
 */
export function createDevices({ wantsKeys, onGrab, onAct, onPause, onStep, onChange }) {
  /** @type {number[]} */
  let seats = [];
  /** @type {Map<number, number>} */
  const lastBuzz = new Map();
  const shares = () => shareOut(seats.length, gamepads.count());
  const shareOf = (/** @type {number} */ seat) => shares()[seats.indexOf(seat)] ?? { halves: [], pads: [] };

  /** @param {(share: Share) => boolean} owns */
  function actFor(owns) {
    const index = shares().findIndex(owns);
    if (index >= 0) onAct(seats[index]);
  }

  const keyboard = createKeyboard({
    isWanted: () => seats.length > 0 && wantsKeys(),
    onGrab,
    onAct: (half) => actFor((share) => share.halves.includes(half)),
    onPause,
    onStep,
  });
  const gamepads = createGamepads({
    onAct: (pad) => actFor((share) => share.pads.includes(pad)),
    onPause,
    onStep,
    onArrival: onChange,
  });
  const sensors = createSensors(onChange);

  return {
    sensors,
    poll: gamepads.poll,

    /** @param {number[]} held */
    seat(held) {
      seats = held;
    },

    /** @returns {Device} The one that instructions should speak of. */
    device() {
      if (sensors.status() === "on") return "phone";
      if (gamepads.count()) return "pad";
      return matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
    },

    /** @param {number} seat */
    devicesOf(seat) {
      if (seats.length < 2 || !seats.includes(seat)) return "";
      const { halves, pads } = shareOf(seat);
      if (pads.length) return msg("Gamepad {number}", { number: pads[0] + 1 });
      return KEYS[halves.join()] ?? msg("Drag the box, or add a gamepad");
    },

    /** @param {number} seat */
    controls(seat) {
      const { halves, pads } = shareOf(seat);
      return [
        keyboard.controls(halves),
        ...pads.map(gamepads.controls),
        ...(seat === seats[0] ? [sensors.controls()] : []),
      ];
    },

    /**
     * Let a seat feel a knock in its box.
     * @param {number} seat
     * @param {number} strength From 0 to 1.
     */
    buzz(seat, strength) {
      const now = performance.now();
      if (strength < FAINTEST_BUZZ || now - (lastBuzz.get(seat) ?? 0) < BUZZ_REST_MS) return;
      lastBuzz.set(seat, now);
      if (seat === seats[0]) vibrate(Math.round(6 + 24 * strength));
      for (const pad of shareOf(seat).pads) gamepads.rumble(pad, strength, 60);
    },
  };
}
