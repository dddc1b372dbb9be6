/** What a box sounds like: knocks where objects are stopped short, and a rumble while they move over each floor. */

import { speakers } from "../sound/output.js";
import { knock, tone, whiteNoise } from "../sound/synth.js";

/** @typedef {import("../sound/synth.js").Output} Output */
/** @typedef {import("./types.js").FloorPlan} FloorPlan */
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
/** @type {Record<string, {pitch: number, volume: number}>} Boards rumble, ice hisses and a rug whispers. */
const RUMBLES = {
  plain: { pitch: 220, volume: 0.3 },
  ice: { pitch: 3200, volume: 0.1 },
  rug: { pitch: 70, volume: 0.3 },
};
/** A knock on each floor, or against what stands there. @type {Record<string, (out: Output, note: import("../sound/synth.js").Note) => void>} */
export const KNOCKS = {
  plain: knock,
  ice(out, note) {
    knock(out, { ...note, volume: note.volume * 0.6 });
    tone(out, { ...note, pitch: 2400 + note.pitch, length: 0.22, volume: note.volume * 0.4 });
  },
  rug: (out, note) => tone(out, { ...note, pitch: 90 + note.pitch / 6, attack: 0.012, volume: note.volume * 0.7 }),
  pillar(out, note) {
    for (const pitch of [590, 1570]) tone(out, { ...note, pitch, length: 0.45, volume: note.volume * 0.5 });
  },
  masonry: (out, note) => knock(out, { ...note, pitch: 100 + note.pitch / 12, length: 0.18 }),
};
// In millimetres a frame. Friction takes off less than the softest knock, and nothing travels as far as a jump.
const SOFTEST_KNOCK = 0.5;
const HARDEST_KNOCK = 6;
const JUMP = 30;
const KNOCKS_A_FRAME = 2;
const TOUCHING = 12; // Millimetres from an object's middle to what it has hit.

/** @param {Output} out */
export function squeak(out) {
  for (const at of [0, 0.09]) tone(out, { pitch: 2300, glide: [3400, 2900], at, length: 0.08, volume: 0.12 });
}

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

/** @type {(cell: import("./types.js").CellJson, point: {x: number, y: number}, reach: number) => boolean} */
const isBy = ({ x, y, size }, point, reach) =>
  Math.max(Math.abs(point.x - x - size / 2), Math.abs(point.y - y - size / 2)) <= size / 2 + reach;

/** @type {(plan: FloorPlan, point: {x: number, y: number}) => number} */
const roomAt = ({ rooms, wall }, point) => rooms.findIndex((room) => isBy(room, point, wall / 2));

/**
 * Which of `KNOCKS` is heard from an object that is stopped here.
 * @param {FloorPlan} plan
 * @param {Pose} pose
 */
export function struckAt(plan, pose) {
  const index = roomAt(plan, pose);
  if (index < 0) return "plain";
  const { x, y, size, pillar, floor } = plan.rooms[index];
  const fromMiddle = Math.hypot(pose.x - x - size / 2, pose.y - y - size / 2);
  if (pillar && fromMiddle < pillar + TOUCHING) return "pillar";
  const shutOff = plan.shut.filter(({ rooms }) => rooms.includes(index)).flatMap(({ rooms }) => rooms);
  const beyond = [...plan.solid, ...shutOff.filter((room) => room !== index).map((room) => plan.rooms[room])];
  return beyond.some((cell) => isBy(cell, pose, plan.wall + TOUCHING)) ? "masonry" : floor;
}

/**
 * @param {FloorPlan} plan
 * @param {Pose} from
 * @param {Pose} to
 */
export function passesMousehole(plan, from, to) {
  const [left, entered] = [roomAt(plan, from), roomAt(plan, to)];
  return (
    left !== entered &&
    plan.doorways.some((way) => way.mousehole && way.rooms.includes(left) && way.rooms.includes(entered))
  );
}

/** @param {Output} output */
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

/** @param {FloorPlan} plan */
export function createBoxSound(plan) {
  /** @type {Motion[]} */
  let motions = [];
  /** @type {Record<string, ReturnType<typeof startRumble>>} By floor. */
  let rumbles = {};

  /** @param {Output} output */
  function roll(output) {
    /** @type {Record<string, number>} */
    const travels = {};
    for (const motion of motions) {
      const floor = plan.rooms[roomAt(plan, motion)]?.floor ?? "plain";
      travels[floor] = (travels[floor] ?? 0) + Math.hypot(motion.vx, motion.vy) * (motion.kind === "eye" ? 1 : 0.4);
    }
    for (const [floor, travel] of Object.entries(travels)) {
      if (!travel) continue;
      rumbles[floor] ??= startRumble(output);
      const [{ band, level }, { pitch, volume }] = [rumbles[floor], RUMBLES[floor]];
      const loudness = Math.min(1, travel / 14);
      const now = output.context.currentTime;
      band.frequency.setTargetAtTime(pitch * (1 + 1.9 * loudness), now, 0.05);
      // It dies away unless the next frame renews it, so a pause or a lost connection goes quiet.
      level.gain.cancelScheduledValues(now);
      level.gain.setTargetAtTime(loudness * volume, now, 0.04).setTargetAtTime(0, now + 0.15, 0.06);
    }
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
        .map((motion, index) => ({ motion, strength: impact(before[index], motion) }))
        .filter(({ strength }) => strength > 0)
        .sort((a, b) => b.strength - a.strength)
        .slice(0, KNOCKS_A_FRAME);
      const output = speakers();
      if (output) {
        roll(output);
        if (motions.some((motion, index) => passesMousehole(plan, before[index], motion))) squeak(output);
        knocks.forEach(({ motion, strength }, order) => {
          const { pitch, length } = VOICES[motion.kind];
          const detuned = pitch * (0.92 + Math.random() * 0.16);
          const note = { pitch: detuned, length, volume: 0.05 + strength * 0.35, at: order * 0.014 };
          KNOCKS[struckAt(plan, motion)](output, note);
        });
      }
      return knocks[0]?.strength ?? 0;
    },

    stop() {
      for (const { source } of Object.values(rumbles)) source.stop();
      rumbles = {};
      motions = [];
    },
  };
}
