/** Each room's own sound, heard as its card is flipped, so that a child who cannot read knows it by ear as well. */

import { chime, hiss, knock, tone } from "../sound/synth.js";

const AT = 0.55; // Seconds, for the card to land first.

/** @type {(count: number, beat: number, sound: (at: number, index: number) => void) => void} */
function beats(count, beat, sound) {
  for (let index = 0; index < count; index++) sound(AT + index * beat, index);
}

/** @type {Record<string, (out: import("../sound/synth.js").Output) => void>} */
export const ROOM_SOUNDS = {
  // A kettle, turning pages, a waltz and a bird.
  Kitchen: (out) =>
    tone(out, { pitch: 1500, glide: [2100, 2200], at: AT, length: 0.9, attack: 0.4, volume: 0.08, wobble: 30 }),
  Library: (out) =>
    beats(3, 0.2, (at) => hiss(out, { pitch: 1400, glide: [3200], at, length: 0.16, attack: 0.08, volume: 0.3 })),
  Ballroom: (out) => chime(out, [-9, 7, 7, -2, 10, 10], { at: AT, beat: 0.16, ring: 0.3, volume: 0.14 }),
  Conservatory: (out) =>
    beats(3, 0.14, (at) => tone(out, { pitch: 2600, glide: [3600, 2400], at, length: 0.1, volume: 0.1 })),
  // Steps going down, drips, a lullaby and a creak.
  Cellar: (out) => beats(4, 0.2, (at, step) => knock(out, { pitch: 190 - step * 22, at, length: 0.16, volume: 0.35 })),
  Bathroom: (out) =>
    beats(3, 0.25, (at, drip) => tone(out, { pitch: 600 + drip * 90, glide: [1700], at, length: 0.09, volume: 0.2 })),
  Nursery: (out) => chime(out, [19, 19, 22, 19, 15], { at: AT, beat: 0.18, volume: 0.1 }),
  Attic: (out) => beats(14, 0.04, (at, turn) => knock(out, { pitch: 420 - turn * 12, at, length: 0.04, volume: 0.1 })),
  // Twinkling, bubbles, an echoing hall and a fanfare.
  Observatory: (out) => chime(out, [15, 19, 21, 26, 31], { at: AT, beat: 0.09, ring: 1.2, volume: 0.08 }),
  Laboratory: (out) =>
    beats(9, 0.07, (at, bubble) =>
      tone(out, { pitch: 220 + ((bubble * 170) % 400), glide: [900], at, length: 0.07, volume: 0.18 }),
    ),
  Gallery: (out) => beats(4, 0.22, (at, echo) => knock(out, { pitch: 900, at, length: 0.1, volume: 0.3 / (echo + 1) })),
  Armoury: (out) =>
    beats(3, 0.13, (at, call) =>
      tone(out, {
        wave: "sawtooth",
        pitch: call < 2 ? 311 : 466,
        at,
        length: call < 2 ? 0.12 : 0.6,
        attack: 0.02,
        volume: 0.1,
      }),
    ),
};
