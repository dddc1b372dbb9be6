/** The keyboard, gamepads and sensors of this screen, shared out among the seats that it holds. */

import { vibrate } from "./device.js";
import { createGamepads } from "./input/gamepads.js";
import { createKeyboard } from "./input/keyboard.js";
import { createSensors } from "./input/sensors.js";
import { shareOut } from "./input/sharing.js";

const KEYS = {
  letters: "WASD · Space shakes · E calls",
  arrows: "Arrows · / shakes · Enter calls",
  "letters,arrows": "Arrows · Space shakes · Enter calls",
};
const FAINTEST_BUZZ = 0.15;
const BUZZ_REST_MS = 90;

/**
 * @param {object} handlers
 * @param {() => boolean} handlers.wantsKeys
 * @param {() => void} handlers.onGrab
 * @param {(seat: number) => void} handlers.onAct
 * @param {() => void} handlers.onPause
 * @param {(step: number) => void} handlers.onStep
 * @param {() => void} handlers.onChange The devices in use are others now.
 */
export function createHands({ wantsKeys, onGrab, onAct, onPause, onStep, onChange }) {
  /** @type {number[]} */
  let seats = [];
  /** @type {Map<number, number>} */
  const lastBuzz = new Map();
  const shares = () => shareOut(seats.length, gamepads.count());
  const shareOf = (/** @type {number} */ seat) => shares()[seats.indexOf(seat)] ?? { halves: [], pads: [] };

  /** @param {(share: import("./input/sharing.js").Share) => boolean} owns */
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

    /** @returns {import("./words.js").Device} The one that instructions should speak of. */
    device() {
      if (sensors.status() === "on") return "phone";
      if (gamepads.count()) return "pad";
      return matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
    },

    /** @param {number} seat */
    devicesOf(seat) {
      if (seats.length < 2 || !seats.includes(seat)) return "";
      const { halves, pads } = shareOf(seat);
      if (pads.length) return `Gamepad ${pads[0] + 1}`;
      return KEYS[/** @type {keyof typeof KEYS} */ (halves.join())] ?? "Drag the box, or add a gamepad";
    },

    /** @param {number} seat */
    grip(seat) {
      const { halves, pads } = shareOf(seat);
      return [keyboard.grip(halves), ...pads.map(gamepads.grip), ...(seat === seats[0] ? [sensors.grip()] : [])];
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
