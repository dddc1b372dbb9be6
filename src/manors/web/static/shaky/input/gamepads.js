/** Gamepads in the standard mapping. Browsers send no events for their buttons, so they are polled. */

import { GENTLE, LEVEL, limited, scaled, steepness } from "./tilt.js";

const BUTTONS = {
  act: [0],
  shake: [1, 2, 6, 7],
  fine: [4, 5],
  pause: [9],
  up: [12],
  down: [13],
  left: [14],
  right: [15],
};
const DEAD_ZONE = 0.15;

/** @typedef {keyof typeof BUTTONS} Button */

/** Every pad by its index. Some browsers offer none on plain HTTP. */
const connected = () => Array.from(navigator.getGamepads?.() ?? []);

/**
 * @param {Gamepad} pad
 * @param {Button} button
 */
const pressure = (pad, button) => Math.max(...BUTTONS[button].map((index) => pad.buttons[index]?.value ?? 0));

/** @param {Gamepad} pad */
function tiltOf(pad) {
  const stick = limited({ x: pad.axes[0] ?? 0, y: pad.axes[1] ?? 0 });
  const push = steepness(stick);
  if (push > DEAD_ZONE) return scaled(stick, (push - DEAD_ZONE) / (1 - DEAD_ZONE) / push);
  return limited({ x: pressure(pad, "right") - pressure(pad, "left"), y: pressure(pad, "down") - pressure(pad, "up") });
}

/**
 * Pads are numbered in the order that they were first seen, and keep their number through a flat battery.
 * @param {object} handlers
 * @param {(number: number) => void} handlers.onAct
 * @param {() => void} handlers.onPause
 * @param {(step: number) => void} handlers.onStep A push to the left (-1) or the right (1), for choosing.
 * @param {() => void} handlers.onArrival
 */
export function createGamepads({ onAct, onPause, onStep, onArrival }) {
  /** @type {{index: number, pad: Gamepad | null, down: Button[], side: number}[]} */
  const slots = [];

  return {
    count: () => slots.length,

    poll() {
      const pads = connected();
      for (const pad of pads) {
        if (!pad || slots.some((slot) => slot.index === pad.index)) continue;
        // The press that wakes a pad is not a call.
        slots.push({ index: pad.index, pad, down: ["act", "pause"], side: 0 });
        onArrival();
      }
      slots.forEach((slot, number) => {
        const pad = pads[slot.index] ?? null;
        const down = /** @type {Button[]} */ (["act", "pause"]).filter((button) => pad && pressure(pad, button) > 0.5);
        const fresh = down.filter((button) => !slot.down.includes(button));
        const side = pad ? Math.round(tiltOf(pad).x) : 0;
        if (side && side !== slot.side) onStep(side);
        Object.assign(slot, { pad, down, side });
        if (fresh.includes("act")) onAct(number);
        if (fresh.includes("pause")) onPause();
      });
    },

    /**
     * @param {number} number
     * @returns {import("./tilt.js").Controls}
     */
    controls(number) {
      const { pad } = slots[number];
      if (!pad) return { tilt: LEVEL, shake: 0 };
      return { tilt: scaled(tiltOf(pad), pressure(pad, "fine") ? GENTLE : 1), shake: pressure(pad, "shake") };
    },

    /**
     * @param {number} number
     * @param {number} strength From 0 to 1.
     * @param {number} duration In milliseconds.
     */
    rumble(number, strength, duration) {
      const effect = { duration, weakMagnitude: strength, strongMagnitude: strength / 2 };
      slots[number].pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    },
  };
}
