/** The binary messages of a live table, as docs/protocol-shaky.md lays them out. */

export const TICKS_PER_SECOND = 30;

/** @typedef {{kind: string, x: number, y: number, angle: number}} Pose Millimetres and radians. */
/** @typedef {{seat: number, input: number, tilt: {x: number, y: number}, shake: number, objects: Pose[]}} BoxFrame */
/** @typedef {{step: number, tick: number, clock: number, boxes: BoxFrame[]}} Frame */

const FULL = 1000;
const FURTHEST_GUESS_MM = 3; // Less than a wall is thick, since the object may have hit one.

/**
 * @param {ArrayBuffer} buffer
 * @param {{set: string[]}} plan
 * @returns {Frame} Tilts and shakes have a full strength of 1.
 */
export function decodeFrame(buffer, plan) {
  const data = new DataView(buffer);
  let offset = 10;
  const signed = () => {
    offset += 2;
    return data.getInt16(offset - 2, true);
  };
  const unsigned = () => signed() & 0xffff;

  const boxes = Array.from({ length: data.getUint8(1) }, () => {
    const [seat, present, input] = [unsigned(), unsigned(), unsigned()];
    const tilt = { x: signed() / FULL, y: signed() / FULL };
    const shake = signed() / FULL;
    const objects = plan.set
      .filter((_, bit) => present & (1 << bit))
      .map((kind) => ({ kind, x: signed() / 100, y: signed() / 100, angle: (signed() * Math.PI) / 0x8000 }));
    return { seat, input, tilt, shake, objects };
  });
  return { step: data.getUint16(2, true), tick: data.getUint32(4, true), clock: data.getUint16(8, true), boxes };
}

/**
 * @param {number} number
 * @param {{tilt: {x: number, y: number}, shake: number}} controls In the box's own axes.
 */
export function encodeInput(number, { tilt, shake }) {
  const data = new DataView(new ArrayBuffer(8));
  data.setUint16(0, number, true);
  [tilt.x, tilt.y, shake].forEach((value, index) => {
    data.setInt16(2 + 2 * index, Math.round(value * FULL), true);
  });
  return new Uint8Array(data.buffer);
}

/** @param {number} tick The one on the screen. */
export const encodeShownTick = (tick) => Uint8Array.of(tick, tick >> 8);

/**
 * A box part of the way from one frame to the next.
 * @param {BoxFrame} from
 * @param {BoxFrame} to
 * @param {number} share From 0 to 1.
 * @returns {BoxFrame}
 */
export function between(from, to, share) {
  if (from.objects.length !== to.objects.length) return from;
  const mix = (/** @type {number} */ a, /** @type {number} */ b) => a + (b - a) * share;
  const objects = from.objects.map(({ kind, x, y, angle }, index) => {
    const next = to.objects[index];
    const spin = next.angle - angle;
    const shortest = spin - 2 * Math.PI * Math.round(spin / (2 * Math.PI));
    return { kind, x: mix(x, next.x), y: mix(y, next.y), angle: angle + shortest * share };
  });
  return { ...from, objects, tilt: { x: mix(from.tilt.x, to.tilt.x), y: mix(from.tilt.y, to.tilt.y) } };
}

/**
 * A guess at a box a moment after its newest frame.
 * @param {BoxFrame} before
 * @param {BoxFrame} newest
 * @param {number} share Of the time between the two.
 * @returns {BoxFrame}
 */
export function beyond(before, newest, share) {
  const guess = between(newest, before, -share);
  const objects = guess.objects.map((pose, index) => {
    const { x, y } = newest.objects[index];
    const kept = Math.min(1, FURTHEST_GUESS_MM / Math.hypot(pose.x - x, pose.y - y));
    return { ...pose, x: x + (pose.x - x) * kept, y: y + (pose.y - y) * kept };
  });
  return { ...guess, objects };
}
