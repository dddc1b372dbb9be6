/** A room from above. Its furniture is printed on the floor, in the floor's own tones: nothing can bump into it. */

import { CANDLE, INK, mix, NIGHT, PAPER } from "./colours.js";
import { FURNITURE } from "./furniture.js";
import { PATTERNS } from "./patterns.js";
import { line, placed, slab, solid } from "./picture.js";

/** @typedef {import("./plan.js").Room} Room */

/** The width of a room's picture. Its pattern runs past that, to be clipped. */
export const ROOM_UNITS = 64;

const CORNERS = [
  [3.5, 3.5],
  [40.5, 3.5],
  [3.5, 40.5],
  [40.5, 40.5],
];

/**
 * @param {Room} room
 * @returns {import("./picture.js").Picture}
 */
export function floorPicture({ colour, pattern }) {
  return [
    solid(mix(colour, NIGHT, 0.2), slab(-4, -4, ROOM_UNITS + 8, ROOM_UNITS + 8)),
    solid(mix(colour, NIGHT, 0.08), PATTERNS[pattern]()),
  ];
}

/**
 * @param {Room} room
 * @param {number} strength From 0, which is the floor's colour, to 1.
 * @returns {import("./picture.js").Picture}
 */
export function furniturePicture({ name, colour }, strength) {
  const dark = mix(colour, NIGHT, 0.2 + 0.55 * strength);
  return Object.values(FURNITURE[name]).map(({ rods = "", body = "", trim = "", glow = "" }, corner) => {
    const parts = [
      line(dark, 1.1, rods),
      solid(dark, body),
      solid(mix(colour, PAPER, 0.75 * strength ** 2), trim),
      solid(mix(colour, CANDLE, strength ** 1.3), glow),
    ];
    return placed(CORNERS[corner][0], CORNERS[corner][1], parts);
  });
}

/**
 * The room's name, on a runner across its middle.
 * @param {Room} room
 * @param {boolean} wanted
 * @returns {import("./picture.js").Picture}
 */
export function namePicture({ name, colour }, wanted) {
  const half = Math.min(29, name.length * 2.1 + 6);
  const runner = `M${-half}-5.5H${half}l-2 5.5 2 5.5H${-half}l2-5.5z`;
  const parts = [
    wanted ? { d: runner, fill: INK, stroke: CANDLE, width: 0.9 } : solid(mix(colour, NIGHT, 0.52), runner),
    { text: name, size: 7.2, fill: wanted ? CANDLE : mix(colour, PAPER, 0.9) },
  ];
  return [placed(ROOM_UNITS / 2, ROOM_UNITS / 2, parts)];
}
