/** From a phone's orientation angles to the tilt of its screen. */

import { limited, scaled, steepness, turned } from "./tilt.js";

/** @typedef {{x: number, y: number, z: number}} Down Gravity: x to the right edge, y to the top, z out of the glass. */

const RADIANS = Math.PI / 180;

/** @type {Down} */
export const FLAT = Object.freeze({ x: 0, y: 0, z: -1 });

/**
 * The angles jump when a phone passes upright, but this vector does not.
 * @param {number} beta In degrees, as is `gamma`.
 * @param {number} gamma
 * @returns {Down}
 */
export function downFrom(beta, gamma) {
  const [b, g] = [beta * RADIANS, gamma * RADIANS];
  return { x: Math.cos(b) * Math.sin(g), y: -Math.sin(b), z: -Math.cos(b) * Math.cos(g) };
}

/** Quarter turns of the page on the device. An iPad's `screen.orientation` is one off, so it comes second. */
export function pageTurn() {
  const angle = typeof window.orientation === "number" ? window.orientation : (screen.orientation?.angle ?? 0);
  return Math.round(angle / 90) & 3;
}

/**
 * @param {Down} down
 * @param {Down} level What `down` is when the box should lie level.
 * @param {number} fullAngle The degrees away from `level` that give the steepest tilt.
 * @param {number} quarters The turn of the page on the device.
 */
export function screenTilt(down, level, fullAngle, quarters) {
  const cosine = down.x * level.x + down.y * level.y + down.z * level.z;
  // The shortest rotation that takes `level` to flat, applied to `down`. Face down there is no shortest one.
  const share = (cosine - down.z) / Math.max(1 - level.z, 1e-3);
  const downhill = { x: down.x - share * level.x, y: -(down.y - share * level.y) };
  const angle = Math.acos(Math.min(1, Math.max(-1, cosine))) / RADIANS;
  return turned(limited(scaled(downhill, angle / fullAngle / (steepness(downhill) || 1))), -quarters);
}
