/** What a box sounds like: knocks where objects are stopped short, and a rumble while they move. */

import { speakers } from "../sound/output.js";
import { knock, whiteNoise } from "../sound/synth.js";

/** @typedef {{kind: string, x: number, y: number}} Pose */
/** @typedef {{kind: string, x: number, y: number, vx: number, vy: number}} Motion Millimetres, and a frame's travel. */

/** @type {Record<string, {pitch: number, length: number}>} Each kind is made of something else. */
const VOICES = {
  meeple: { pitch: 430, length: 0.08 },
  ghost: { pitch: 560, length: 0.07 },
  eye: { pitch: 1250, length: 0.05 },
  spider: { pitch: 310, length: 0.05 },
  snake: { pitch: 200, length: 0.09 },
  chest: { pitch: 820, length: 0.11 },
};
// In millimetres a frame. Friction takes off less than the softest knock, and nothing travels as far as a jump.
const SOFTEST_KNOCK = 0.5;
const HARDEST_KNOCK = 6;
const JUMP = 30;
const KNOCKS_A_FRAME = 2;

/**
 * How hard an object was stopped, from 0 to 1: the travel that it lost along the way it was going.
 * @param {Motion} before
 * @param {Motion} after
 */
function impact(before, after) {
  const speed = Math.hypot(before.vx, before.vy);
  if (speed < SOFTEST_KNOCK) return 0;
  const lost = speed - (after.vx * before.vx + after.vy * before.vy) / speed;
  return lost < Math.max(SOFTEST_KNOCK, speed * 0.4) ? 0 : Math.min(1, lost / HARDEST_KNOCK);
}

/** @param {import("../sound/synth.js").Output} output */
function startRumble({ context, master }) {
  const source = whiteNoise(context);
  const band = context.createBiquadFilter();
  const level = context.createGain();
  band.type = "bandpass";
  level.gain.value = 0;
  source.connect(band).connect(level).connect(master);
  source.start();
  return { source, band, level };
}

export function createBoxSound() {
  /** @type {Motion[]} */
  let motions = [];
  /** @type {ReturnType<typeof startRumble> | null} */
  let rumble = null;

  /** @param {import("../sound/synth.js").Output} output */
  function roll(output) {
    let travel = 0;
    for (const { kind, vx, vy } of motions) travel += Math.hypot(vx, vy) * (kind === "eye" ? 1 : 0.4);
    if (!rumble && !travel) return;
    rumble ??= startRumble(output);
    const loudness = Math.min(1, travel / 14);
    const now = output.context.currentTime;
    rumble.band.frequency.setTargetAtTime(220 + loudness * 420, now, 0.05);
    // It dies away unless the next frame renews it, so a pause or a lost connection goes quiet.
    rumble.level.gain.cancelScheduledValues(now);
    rumble.level.gain.setTargetAtTime(loudness * 0.3, now, 0.04).setTargetAtTime(0, now + 0.15, 0.06);
  }

  return {
    /**
     * Hear the next frame.
     * @param {Pose[]} objects
     * @param {number} [frames] How many frames it is after the last one.
     * @returns {number} The hardest knock, from 0 to 1, muted or not: a phone buzzes by it.
     */
    follow(objects, frames = 1) {
      const before = motions;
      const continues = objects.every(({ kind, x, y }, index) => {
        const was = before[index];
        return was?.kind === kind && Math.hypot(x - was.x, y - was.y) < JUMP * frames;
      });
      motions = objects.map(({ kind, x, y }, index) => {
        const was = continues ? before[index] : { x, y };
        return { kind, x, y, vx: (x - was.x) / frames, vy: (y - was.y) / frames };
      });
      if (!continues) return 0;
      const knocks = motions
        .map((motion, index) => ({ kind: motion.kind, strength: impact(before[index], motion) }))
        .filter(({ strength }) => strength > 0)
        .sort((a, b) => b.strength - a.strength)
        .slice(0, KNOCKS_A_FRAME);
      const output = speakers();
      if (output) {
        roll(output);
        knocks.forEach(({ kind, strength }, order) => {
          const { pitch, length } = VOICES[kind];
          const detuned = pitch * (0.92 + Math.random() * 0.16);
          knock(output, { pitch: detuned, length, volume: 0.05 + strength * 0.35, at: order * 0.014 });
        });
      }
      return knocks[0]?.strength ?? 0;
    },

    stop() {
      rumble?.source.stop();
      rumble = null;
      motions = [];
    },
  };
}
