/**
 * Frames arrive unevenly, and the screen wants even motion. So the boxes are shown a moment late, between the two
 * frames on either side of that moment, and the lateness follows the network's jitter. Lateness is lag, so the moment
 * may run a little past the newest frame, where the objects go on as they were going.
 */

import { between, beyond, TICKS_PER_SECOND } from "./frame.js";

/** @typedef {import("./frame.js").Frame} Frame */

const TICK_MS = 1000 / TICKS_PER_SECOND;
const FRAMES_KEPT = 3 * TICKS_PER_SECOND;
// The share of frames that should come in time. Waiting for the rest would cost more in lag than it saves.
const IN_TIME = 0.9;
// In ticks: how far ahead playback means to run, and how far it may when a frame is late.
const AHEAD = 0.5;
const MOST_AHEAD = 1;
// The server checks a call on the frame that was shown only if that is under 300 ms old.
const LONGEST_WAIT_MS = 150;
// Playback catches up or drops back by running this much fast or slow, which the eye does not notice.
const DRIFT = 0.12;
const JUMP_MS = 400;

export function createPlayback() {
  /** @type {{frame: Frame, offset: number}[]} `offset` is when tick 0 would have arrived, going by this frame. */
  let kept = [];
  let wantedOffset = 0;
  let offset = -Infinity;
  let lastNow = 0;
  let tick = 0;

  /** @param {number} moment */
  function indexAt(moment) {
    let index = kept.length - 1;
    while (index > 0 && kept[index].frame.tick > moment) index--;
    return index;
  }

  /**
   * @param {number} index Of the newest frame that holds the box.
   * @param {import("./frame.js").BoxFrame} box
   * @param {number} spacing
   * @param {number} ticks
   */
  function ahead(index, box, spacing, ticks) {
    const [{ frame }, earlier] = [kept[index], kept[index - spacing]?.frame];
    const before = earlier?.step === frame.step && earlier.boxes.find((each) => each.seat === box.seat);
    return before ? beyond(before, box, Math.min(ticks, MOST_AHEAD) / (frame.tick - earlier.tick)) : box;
  }

  return {
    /**
     * @param {Frame} frame
     * @param {number} now
     */
    add(frame, now) {
      const arrival = { frame, offset: now - frame.tick * TICK_MS };
      const last = kept[kept.length - 1];
      // After a stall or a restart, what was learnt about the network no longer holds.
      if (last && (frame.tick <= last.frame.tick || Math.abs(arrival.offset - last.offset) > JUMP_MS)) kept = [];
      kept = [...kept.slice(1 - FRAMES_KEPT), arrival];
      const offsets = kept.map((each) => each.offset).sort((a, b) => a - b);
      const slow = offsets[Math.floor(offsets.length * IN_TIME)];
      wantedOffset = Math.min(slow, offsets[0] + LONGEST_WAIT_MS) + (1 - AHEAD) * TICK_MS;
    },

    /**
     * Move on to a new display frame.
     * @param {number} now
     * @returns {Frame | null} The frame that is showing. The boxes are between it and the next.
     */
    advance(now) {
      if (!kept.length) return null;
      const gap = wantedOffset - offset;
      const most = Math.abs(gap) > JUMP_MS ? Infinity : DRIFT * (now - lastNow);
      offset = Math.abs(gap) <= most ? wantedOffset : offset + Math.sign(gap) * most;
      lastNow = now;
      tick = Math.min((now - offset) / TICK_MS, kept[kept.length - 1].frame.tick + MOST_AHEAD);
      return kept[indexAt(tick)].frame;
    },

    /** The tick that is nearest to what is showing. */
    tick: () => (kept.length ? Math.round(tick) : null),

    /** How far the boxes are past the frame that is showing, in ticks. */
    past: () => (kept.length ? Math.max(0, tick - kept[indexAt(tick)].frame.tick) : 0),

    /**
     * @param {number} seat
     * @param {number} spacing The ticks between the frames that hold this box.
     * @returns {import("./frame.js").BoxFrame | null}
     */
    box(seat, spacing) {
      const moment = tick - (spacing - 1);
      let next = null;
      for (let index = kept.length - 1; index >= 0; index--) {
        const { frame } = kept[index];
        const box = frame.boxes.find((each) => each.seat === seat);
        if (!box) continue;
        if (frame.tick <= moment && !next) return ahead(index, box, spacing, moment - frame.tick);
        if (frame.tick <= moment) {
          // A new phase may set objects down elsewhere, and they must not glide there through the walls.
          if (next?.frame.step !== frame.step) return box;
          return between(box, next.box, (moment - frame.tick) / (next.frame.tick - frame.tick));
        }
        next = { frame, box };
      }
      return next?.box ?? null;
    },
  };
}
