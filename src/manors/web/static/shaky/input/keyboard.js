/** The keyboard, as two halves that one player or two can use. Keys go by position, whatever the layout. */

import { GENTLE, LEVEL, scaled, steepness } from "./tilt.js";

/** @typedef {"letters" | "arrows"} Half */

// Each half has a second key for a gentle tilt, since five presses of Shift open Windows' Sticky Keys.
const HALVES = {
  letters: {
    directions: ["KeyA", "KeyD", "KeyW", "KeyS"],
    fine: ["ShiftLeft", "KeyQ"],
    shake: ["Space"],
    act: ["KeyE"],
  },
  arrows: {
    directions: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    fine: ["ShiftRight", "Period"],
    shake: ["Slash", "Numpad0"],
    act: ["Enter", "NumpadEnter"],
  },
};

// A held key tips the box further and further, so the length of a press grades the tilt.
const FIRST_TILT = 0.42;
const GROWTH_PER_SECOND = 0.7;

/**
 * Whether the focused element has a use of its own for the key.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("input, select, [role=dialog]")) return true;
  return ["Space", ...HALVES.arrows.act].includes(code) && target.closest("button, a, summary") !== null;
}

/**
 * @param {object} handlers
 * @param {() => boolean} handlers.isWanted Whether there is a box to steer. If not, keys scroll as usual.
 * @param {() => void} handlers.onGrab A key has begun to tilt, so Space and Enter should leave whatever has the focus.
 * @param {(half: Half) => void} handlers.onAct
 * @param {() => void} handlers.onPause
 * @param {(step: number) => void} handlers.onStep A press to the left (-1) or the right (1), for choosing.
 */
export function createKeyboard({ isWanted, onGrab, onAct, onPause, onStep }) {
  /** @type {Map<string, number>} The keys that are down, and since when. */
  const held = new Map();
  let isShifted = false;
  const names = /** @type {Half[]} */ (Object.keys(HALVES));

  /** @param {KeyboardEvent} event With both Shift keys down, Windows reports only the last release. */
  function noteShift(event) {
    isShifted = event.shiftKey;
    if (!isShifted) for (const code of ["ShiftLeft", "ShiftRight"]) held.delete(code);
  }

  addEventListener("keydown", (event) => {
    noteShift(event);
    // A key that is held from the race must not press a button that comes up under it, such as Resume.
    if (event.repeat && held.has(event.code)) return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || isSpokenFor(event) || !isWanted()) return;
    if (event.code === "KeyP" && !event.repeat) onPause();
    const half = names.find((name) => Object.values(HALVES[name]).flat().includes(event.code));
    if (!half) return;
    event.preventDefault();
    held.set(event.code, performance.now());
    if (event.repeat) return;
    if (HALVES[half].act.includes(event.code)) onAct(half);
    const way = HALVES[half].directions.indexOf(event.code);
    if (way >= 0) onGrab();
    if (way === 0 || way === 1) onStep(way ? 1 : -1);
  });
  addEventListener("keyup", (event) => {
    noteShift(event);
    // macOS reports no release for keys let go while Command is down.
    if (event.key === "Meta") held.clear();
    if (held.delete(event.code)) event.preventDefault();
  });
  addEventListener("blur", () => {
    held.clear();
    isShifted = false;
  });

  return {
    /**
     * @param {Half[]} halves
     * @returns {import("./tilt.js").Controls}
     */
    controls(halves) {
      const keys = halves.map((half) => HALVES[half]);
      const isDown = (/** @type {string[]} */ codes) => codes.some((code) => held.has(code));
      const [left, right, up, down] = [0, 1, 2, 3].map((way) => +isDown(keys.map((half) => half.directions[way])));
      const shake = +isDown(keys.flatMap((half) => half.shake));
      const direction = { x: right - left, y: down - up };
      if (!steepness(direction)) return { tilt: LEVEL, shake };

      const since = Math.min(...keys.flatMap((half) => half.directions).map((code) => held.get(code) ?? Infinity));
      const grown = FIRST_TILT + (GROWTH_PER_SECOND * (performance.now() - since)) / 1000;
      // Sticky Keys may shift with no key down. Only a player with the whole keyboard can be known to mean it.
      const isGentle = isDown(keys.flatMap((half) => half.fine)) || (isShifted && halves.length === names.length);
      const most = isGentle ? GENTLE : 1;
      return { tilt: scaled(direction, (Math.min(grown, 1) * most) / steepness(direction)), shake };
    },
  };
}
