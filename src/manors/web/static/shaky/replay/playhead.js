/** Where a replay has got to, and whether it is running. */

import { TICKS_PER_SECOND } from "../frame.js";

const LONGEST_STEP = 0.25; // Seconds. A hidden tab gets no frames, and should come back where it was.

/**
 * @param {number} length In ticks.
 * @param {() => void} show Called at each animation frame while it runs, and after each change.
 */
export function createPlayhead(length, show) {
  let request = 0;
  /** @type {number | null} */
  let lastTime = null;

  /** @param {number} time */
  function step(time) {
    const elapsed = Math.min(LONGEST_STEP, (time - (lastTime ?? time)) / 1000);
    lastTime = time;
    playhead.clock = Math.min(length, playhead.clock + elapsed * TICKS_PER_SECOND * playhead.speed);
    playhead.playing = playhead.clock < length;
    if (playhead.playing) request = requestAnimationFrame(step);
    show();
  }

  const playhead = {
    clock: 0,
    speed: 1,
    playing: false,

    /** At the end, it starts over. */
    play() {
      if (playhead.playing) return;
      if (playhead.clock >= length) playhead.clock = 0;
      playhead.playing = true;
      lastTime = null;
      request = requestAnimationFrame(step);
      show();
    },

    pause() {
      cancelAnimationFrame(request);
      playhead.playing = false;
      show();
    },

    /** @param {number} clock */
    seek(clock) {
      playhead.clock = Math.min(length, Math.max(0, clock));
      playhead.pause();
    },
  };
  return playhead;
}

/** @typedef {ReturnType<typeof createPlayhead>} Playhead */
