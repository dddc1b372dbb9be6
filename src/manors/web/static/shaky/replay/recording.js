/** A finished round, which can be asked for any box at any moment. */

import { api } from "../../api.js";
import { between, decodeFrame } from "../frame.js";

/**
 * @param {string} url
 * @param {{set: string[]}} [plan] For frames that come without their own.
 */
export async function loadRecording(url, plan) {
  const { frames: encoded, ...facts } = /** @type {import("../types.js").Replay} */ (await api("GET", url));
  /** @type {Map<number, import("../frame.js").Frame>} */
  const decoded = new Map();

  /** @param {number} index A long round has thousands of frames, so each is decoded when it is first needed. */
  function frame(index) {
    let found = decoded.get(index);
    if (!found) {
      found = decodeFrame(
        Uint8Array.from(atob(encoded[index]), (byte) => byte.charCodeAt(0)).buffer,
        plan ?? facts.plan,
      );
      decoded.set(index, found);
    }
    return found;
  }

  return {
    ...facts,
    /** The clock of the last frame. */
    length: frame(encoded.length - 1).clock,

    /**
     * @param {number} seat
     * @param {number} clock Ticks since the race began. Past the end, the box stays as it ended.
     */
    boxAt(seat, clock) {
      let [low, high] = [0, encoded.length - 1];
      while (high - low > 1) {
        const middle = (low + high) >> 1;
        if (frame(middle).clock <= clock) low = middle;
        else high = middle;
      }
      const [from, to] = [frame(low), frame(high)];
      const share = Math.min(1, Math.max(0, (clock - from.clock) / (to.clock - from.clock || 1)));
      return between(from.boxes[seat], to.boxes[seat], share);
    },
  };
}

/** @typedef {Awaited<ReturnType<typeof loadRecording>>} Recording */
