/** The sounds of both games, by name. Each goes with something that is also shown. */

import { speakers } from "./output.js";
import { chime, hiss, knock, tone } from "./synth.js";

/** @typedef {import("./synth.js").Output} Output */

/**
 * @param {number} count
 * @param {(index: number) => void} sound
 */
function repeat(count, sound) {
  for (let index = 0; index < count; index++) sound(index);
}

/** @satisfies {Record<string, (out: Output) => void>} */
export const SOUNDS = {
  tap: (out) => knock(out, { pitch: 620, length: 0.05, volume: 0.14 }),
  deal: (out) => hiss(out, { pitch: 2600, glide: [1100], length: 0.16, attack: 0.03, volume: 0.3 }),
  flip(out) {
    hiss(out, { pitch: 900, glide: [3800], length: 0.2, attack: 0.09, volume: 0.35 });
    knock(out, { pitch: 240, at: 0.17, length: 0.07, volume: 0.25 });
  },
  shuffle: (out) =>
    repeat(14, (card) => hiss(out, { pitch: 1800 + card * 90, at: card * 0.034, length: 0.06, volume: 0.35 })),
  tick: (out) => knock(out, { pitch: 880, length: 0.12, volume: 0.3 }),
  go: (out) => chime(out, [8, 15, 20], { beat: 0.012, ring: 0.9, volume: 0.18 }),
  call: (out) => chime(out, [24, 24], { beat: 0.09, ring: 0.5, volume: 0.18 }),
  right: (out) => chime(out, [3, 7, 10, 15], { beat: 0.08 }),
  wrong(out) {
    tone(out, { wave: "triangle", pitch: 311, length: 0.3, attack: 0.02, volume: 0.4 });
    tone(out, { wave: "triangle", pitch: 247, glide: [208], at: 0.2, length: 0.7, attack: 0.02, volume: 0.4 });
  },
  point: (out) => chime(out, [10, 15, 19, 22], { beat: 0.06 }),
  pass: (out) => hiss(out, { pitch: 300, glide: [900, 350], length: 0.8, attack: 0.3, volume: 0.5 }),
  drop: (out) =>
    [0, 0.17, 0.28, 0.35].forEach((at, bounce) => {
      knock(out, { pitch: 380 + bounce * 30, at, length: 0.08, volume: 0.4 / (bounce + 1) });
    }),
  shake: (out) =>
    repeat(10, (rattle) =>
      knock(out, { pitch: 260 + Math.random() * 420, at: rattle * 0.045, length: 0.06, volume: 0.2 }),
    ),
  scare(out) {
    for (const pitch of [311, 440]) {
      tone(out, { wave: "triangle", pitch, glide: [pitch * 1.06], length: 0.9, volume: 0.2, wobble: 45 });
    }
    for (const at of [0.05, 0.26]) knock(out, { pitch: 110, at, length: 0.22, volume: 0.45 });
  },
  wail(out) {
    const cry = { length: 2.6, attack: 0.7, wobble: 55 };
    tone(out, { ...cry, pitch: 330, glide: [622, 587, 392, 247], volume: 0.3 });
    tone(out, { ...cry, wave: "triangle", pitch: 277, glide: [523, 494, 330, 208], at: 0.12, volume: 0.14 });
    hiss(out, { ...cry, pitch: 500, glide: [1200, 400], volume: 0.3, sharpness: 5 });
  },
  calm: (out) => chime(out, [10, 7, 3, 7], { beat: 0.16, ring: 1.2, volume: 0.14 }),
  exhaust: (out) => hiss(out, { pitch: 1100, glide: [380], length: 0.7, attack: 0.14, volume: 0.4, sharpness: 2 }),
  leave(out) {
    repeat(12, (creak) => knock(out, { pitch: 170 + creak * 14, at: creak * 0.035, length: 0.05, volume: 0.12 }));
    knock(out, { pitch: 130, at: 0.52, length: 0.3, volume: 0.5 });
    chime(out, [3, 10], { at: 0.7, beat: 0.12, volume: 0.14 });
  },
  lose: (out) => chime(out, [10, 6, 5, 2, 3], { beat: 0.24, ring: 1.2, volume: 0.18 }),
  win(out) {
    chime(out, [3, 6, 10, 15, 14, 15, 17], { beat: 0.13 });
    chime(out, [3, 10, 15, 19, 27], { at: 1, beat: 0.035, ring: 2, volume: 0.16 });
  },
};

/** @param {keyof typeof SOUNDS} name */
export function play(name) {
  const output = speakers();
  if (output) SOUNDS[name](output);
}
