/** A room from above. Its furniture is printed on the floor, in the floor's own tones: nothing can bump into it. */

import { roomName } from "../names.js";
import { CANDLE, INK, mix, NIGHT, PAPER } from "./colours.js";
import { COVERINGS } from "./features.js";
import { FURNITURE } from "./furniture.js";
import { PATTERNS } from "./patterns.js";
import { line, placed, slab, solid } from "./picture.js";

/** @typedef {import("./plan.js").Room} Room */
/** @typedef {import("./picture.js").Picture} Picture */
/** @typedef {import("./furniture.js").Furniture} Furniture */

/** The width of a room's picture. Its pattern runs past that, to be clipped. */
export const ROOM_UNITS = 64;

const MOST_LETTERS = 12; // That fit across a room at full size.
const CORNERS = [
  { x: 3.5, y: 3.5 },
  { x: 40.5, y: 3.5 },
  { x: 3.5, y: 40.5 },
  { x: 40.5, y: 40.5 },
];

/**
 * @param {Room} room
 * @param {boolean} [quiet] With a pattern that is only just there.
 * @returns {Picture}
 */
export function floorPicture({ colour, pattern, floor }, quiet = false) {
  return [
    solid(mix(colour, NIGHT, 0.2), slab(-4, -4, ROOM_UNITS + 8, ROOM_UNITS + 8)),
    solid(mix(colour, NIGHT, quiet ? 0.16 : 0.08), PATTERNS[pattern]()),
    ...COVERINGS[floor](colour),
  ];
}

/**
 * @param {Furniture} furniture
 * @param {string[]} colours Of its rods, body, trim and glow.
 */
function furnitureIn({ rods = "", body = "", trim = "", glow = "" }, colours) {
  return [line(colours[0], 1.1, rods), ...[body, trim, glow].map((d, part) => solid(colours[part + 1], d))];
}

/**
 * @param {Room} room
 * @returns {Picture}
 */
export function furniturePicture({ name, colour }) {
  const dark = mix(colour, NIGHT, 0.48);
  const tones = [dark, dark, mix(colour, PAPER, 0.19), mix(colour, CANDLE, 0.4)];
  return Object.values(FURNITURE[name]).map((furniture, corner) =>
    placed(CORNERS[corner].x, CORNERS[corner].y, furnitureIn(furniture, tones)),
  );
}

/**
 * The furniture that stands for a room on its card, in full colour. The chief piece comes first.
 * @param {Room} room
 * @returns {Picture[]}
 */
export function emblems({ name }) {
  return Object.values(FURNITURE[name]).flatMap((furniture) =>
    furniture.colours ? [furnitureIn(furniture, [...furniture.colours, CANDLE])] : [],
  );
}

/**
 * The room's name, across its middle or under its pillar. The wanted room's is on a plate.
 * @param {Room} room
 * @param {boolean} wanted
 * @returns {Picture}
 */
export function namePicture(room, wanted) {
  const name = roomName(room);
  const scale = Math.min(1, MOST_LETTERS / name.length);
  const half = Math.min(29, name.length * 2.1 + 6);
  const plate = `M${-half}-5.5H${half}l-2 5.5 2 5.5H${-half}l2-5.5z`;
  const parts = wanted
    ? [
        { d: plate, fill: INK, stroke: CANDLE, width: 0.9 },
        { text: name, size: 7.2 * scale, fill: CANDLE },
      ]
    : [{ text: name, size: 6.6 * scale, fill: mix(room.colour, PAPER, 0.8) }];
  return [placed(ROOM_UNITS / 2, ROOM_UNITS / 2 + (room.pillar && room.pillar + 6), parts)];
}
