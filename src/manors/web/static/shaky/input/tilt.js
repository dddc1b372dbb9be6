/** Tilts as vectors that point downhill: x to the right, y down the screen, and length 1 for the steepest. */

/** @typedef {{x: number, y: number}} Tilt */
/** @typedef {{tilt: Tilt, shake: number}} Controls What a hand does to a box. `shake` runs from 0 to 1. */

/** @type {Tilt} */
export const LEVEL = Object.freeze({ x: 0, y: 0 });

/** The fine tilt: steep enough for eyes and chests, while the rest stay put. */
export const GENTLE = 0.45;

/** @param {Tilt} tilt */
export const steepness = ({ x, y }) => Math.hypot(x, y);

/**
 * @param {Tilt} tilt
 * @param {number} factor
 */
export const scaled = ({ x, y }, factor) => ({ x: x * factor, y: y * factor });

/** @param {Tilt} tilt */
export const limited = (tilt) => scaled(tilt, 1 / Math.max(1, steepness(tilt)));

/**
 * @param {Tilt} tilt
 * @param {number} quarters Clockwise on the screen. Negative turns go the other way.
 * @returns {Tilt}
 */
export function turned({ x, y }, quarters) {
  return quarters & 3 ? turned({ x: -y, y: x }, quarters - 1) : { x, y };
}

/**
 * Move towards a tilt by at most `step`.
 * @param {Tilt} from
 * @param {Tilt} to
 * @param {number} step
 */
export function towards(from, to, step) {
  const gap = { x: to.x - from.x, y: to.y - from.y };
  if (steepness(gap) <= step) return to;
  const move = scaled(gap, step / steepness(gap));
  return { x: from.x + move.x, y: from.y + move.y };
}

/**
 * Several devices as one: the first that tilts has the say, and any may shake.
 * @param {Controls[]} grips
 * @returns {Controls}
 */
export function combined(grips) {
  return {
    tilt: grips.find((controls) => steepness(controls.tilt) > 0)?.tilt ?? LEVEL,
    shake: Math.max(0, ...grips.map((controls) => controls.shake)),
  };
}
