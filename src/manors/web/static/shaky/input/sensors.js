/** A phone as a box: tilt from the orientation sensor, and shake from the motion sensor. */

import { downFrom, FLAT, pageTurn, screenTilt } from "./orientation.js";
import { LEVEL } from "./tilt.js";

/** @typedef {"off" | "asking" | "on" | "insecure" | "denied" | "missing"} Status */

const STORAGE_KEY = "manors.shaky.sensors";
const FULL_ANGLE = 28;
const FIRST_READING_MS = 2000;

// In m/s². Tilting briskly stays under the first, and a good rattle passes the second.
const SHAKE_STARTS = 4;
const SHAKE_FULL = 10;
const SHAKE_FADES_MS = 350;
const GRAVITY = 9.81;

/**
 * How hard the phone is being jolted. Only a magnitude will do, since platforms disagree about signs.
 * @param {DeviceMotionEvent} event
 */
function jolt({ acceleration, accelerationIncludingGravity: withGravity }) {
  const size = (/** @type {DeviceMotionEventAcceleration} */ { x, y, z }) => Math.hypot(x ?? 0, y ?? 0, z ?? 0);
  if (typeof acceleration?.x === "number") return size(acceleration);
  return typeof withGravity?.x === "number" ? Math.abs(size(withGravity) - GRAVITY) : 0;
}

/** Both requests must start within the tap, so neither waits for the other. Tilt alone is enough to play. */
async function isPermitted() {
  const sensors = /** @type {any[]} */ ([window.DeviceOrientationEvent, window.DeviceMotionEvent]);
  const [tilt] = await Promise.allSettled(sensors.map((sensor) => sensor?.requestPermission?.() ?? "granted"));
  return tilt.status === "fulfilled" && tilt.value === "granted";
}

function storedChoices() {
  /** @type {{wanted: boolean | null, sensitivity: number, rotation: number}} */
  const defaults = { wanted: null, sensitivity: 1, rotation: 0 };
  try {
    return Object.assign(defaults, /** @type {{}} */ (JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}")));
  } catch {
    return defaults;
  }
}

/** @param {() => void} onChange Called when the status or a choice changes. */
export function createSensors(onChange) {
  const choices = storedChoices();
  /** @type {Status} */
  let status = "off";
  let down = FLAT;
  let level = FLAT;
  let lastShake = { strength: 0, at: 0 };

  /** @param {Status} next */
  function become(next) {
    status = next;
    onChange();
  }

  /** @param {Partial<typeof choices>} changes */
  function choose(changes) {
    Object.assign(choices, changes);
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(choices));
    } catch {
      // Where storage is refused, the choice lasts for this page.
    }
    onChange();
  }

  /** @param {DeviceOrientationEvent} event */
  function onOrientation({ beta, gamma }) {
    if (beta === null || gamma === null) return;
    down = downFrom(beta, gamma);
    if (status !== "on") become("on");
  }

  const shakeNow = () => lastShake.strength * Math.max(0, 1 - (performance.now() - lastShake.at) / SHAKE_FADES_MS);

  /** @param {DeviceMotionEvent} event */
  function onMotion(event) {
    const strength = Math.min(1, (jolt(event) - SHAKE_STARTS) / (SHAKE_FULL - SHAKE_STARTS));
    if (strength > shakeNow()) lastShake = { strength, at: performance.now() };
  }

  function listen() {
    addEventListener("deviceorientation", onOrientation);
    addEventListener("devicemotion", onMotion);
  }

  return {
    choices,
    status: () => status,

    /** Take up the sensors without a word, if they answer without a tap. */
    async resume() {
      if (choices.wanted === false || !window.DeviceOrientationEvent) return;
      if (choices.wanted ? await isPermitted() : matchMedia("(pointer: coarse)").matches) listen();
    },

    /** Ask for the sensors. Browsers allow this only from a tap. */
    async start() {
      if (!window.DeviceOrientationEvent) return become(isSecureContext ? "missing" : "insecure");
      become("asking");
      if (!(await isPermitted())) return become("denied");
      choose({ wanted: true });
      listen();
      setTimeout(() => status === "asking" && become(isSecureContext ? "missing" : "insecure"), FIRST_READING_MS);
    },

    stop() {
      removeEventListener("deviceorientation", onOrientation);
      removeEventListener("devicemotion", onMotion);
      status = "off";
      choose({ wanted: false });
    },

    levelHere() {
      level = down;
    },

    /** For a device that misreports which way up its page is. */
    rotate: () => choose({ rotation: (choices.rotation + 1) & 3 }),

    /** @param {number} sensitivity */
    setSensitivity: (sensitivity) => choose({ sensitivity }),

    /** @returns {import("./tilt.js").Controls} */
    controls() {
      if (status !== "on") return { tilt: LEVEL, shake: 0 };
      const tilt = screenTilt(down, level, FULL_ANGLE / choices.sensitivity, pageTurn() + choices.rotation);
      return { tilt, shake: shakeNow() };
    },
  };
}

/** @typedef {ReturnType<typeof createSensors>} Sensors */
