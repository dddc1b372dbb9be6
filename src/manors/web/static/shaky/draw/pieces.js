/**
 * The six kinds of object, in millimetres about their centres. Each fills the outline that the physics gives it,
 * and is cut out with a rim of paper, so that it stands out from any floor.
 */

import { BERRY, CANDLE, INK, PAPER, ROSE } from "./colours.js";
import { disc, line, placed, silhouette, slab, solid } from "./picture.js";

/** @typedef {import("./picture.js").Shape} Shape */

const RIM = 0.45;
const WHITE = "#ffffff";
const WHITE_SHADE = "#d5d3f0";

/** @type {(x: number, y: number, apart: number, across: number, down?: number) => string} */
const pair = (x, y, apart, across, down) => disc(x - apart, y, across, down) + disc(x + apart, y, across, down);

const meeple = () => [
  solid(
    "#a9602c",
    "M0-8C2.3-8 3.5-6.4 3.3-4.2 3.2-3.6 3.4-3.4 4-3.2 6.5-2.6 8-2 8-.7 8 .9 6 1.3 4.3 1.2 5.2 3 7 5 7 6.4 7 7.6 6 8 4.6 8 " +
      "2.4 8 1.6 8 .9 6.4.5 5.5-.5 5.5-.9 6.4-1.6 8-2.4 8-4.6 8-6 8-7 7.6-7 6.4-7 5-5.2 3-4.3 1.2-6 1.3-8 .9-8-.7-8-2" +
      "-6.5-2.6-4-3.2-3.4-3.4-3.2-3.6-3.3-4.2-3.5-6.4-2.3-8 0-8z",
  ),
  solid("#7c4220", "M6.3 4.6Q7 5.7 7 6.4C7 7.6 6 8 4.6 8 2.4 8 1.6 8 .9 6.4 3 6.7 5.2 6.2 6.3 4.6z"),
  solid("#7c4220", "M-6.3 4.6Q-7 5.7-7 6.4C-7 7.6-6 8-4.6 8-2.4 8-1.6 8-.9 6.4-3 6.7-5.2 6.2-6.3 4.6z"),
  solid("#f6cf9f", disc(0, -4.7, 2.5, 2.2)),
  solid(INK, pair(0, -5.1, 1, 0.42, 0.5)),
  line(INK, 0.35, "M-.8-3.9q.8.7 1.6 0"),
  line(BERRY, 1.5, "M-2.6-2.3q2.6 1.3 5.2 0M1.4-1.6l.6 2.7"),
];

const ghost = () => [
  solid(
    WHITE_SHADE,
    "M0-8C3.6-8 5-6 5.4-3 5.7 0 7 2.5 7 5.4 7 8.6 4 8.6 3.4 6.6 2.8 8.5.6 8.5 0 6.6-.6 8.5-2.8 8.5-3.4 6.6-4 8.6-7 8.6-7 5.4-7 2.5-5.7 0-5.4-3-5-6-3.6-8 0-8z",
  ),
  solid(
    WHITE,
    "M0-8C3-8 3.8-5.5 3.9-3 4 1 4.8 4 3.4 6.6 2.8 8.5.6 8.5 0 6.6-.6 8.5-2.8 8.5-3.4 6.6-4 8.6-7 8.6-7 5.4-7 2.5-5.7 0-5.4-3-5-6-3.6-8 0-8z",
  ),
  solid(INK, pair(-0.3, -3.2, 1.9, 0.95, 1.35) + disc(-0.3, 0.6, 1.1, 1.4)),
  solid(ROSE, pair(-0.3, -0.9, 3.3, 0.9, 0.6)),
];

/** The ball alone: its iris rolls over it. */
const eye = () => [
  solid(WHITE_SHADE, disc(0, 0, 6)),
  solid(WHITE, disc(-0.45, -0.5, 5.3)),
  line(
    BERRY,
    0.35,
    "M-5.5-1.6l1.3.7.3.9M4.6-3.4l-1 1.1M3 4.9l-.5-1.3.3-.7M-3.4 4.5l.9-1.1M-.6-5.7l.3 1.4M5.6 1.3l-1.3-.2",
  ),
];

export const IRIS = [solid("#1f9e8c", disc(0, 0, 3.3)), solid("#62d6b4", disc(0, 0, 2.5)), solid(INK, disc(0, 0, 1.7))];
export const GLINT = [solid(WHITE, disc(-1.3, -1.4, 0.85))];

/** @param {number} stride How far through a step it is, in radians. */
function spider(stride) {
  const legs = [-1, 1].flatMap((side) =>
    [0.42, 1.2, 1.94, 2.72].map((bearing, leg) => {
      const swing = Math.sin(stride) * 0.14 * (leg % 2 ? side : -side);
      /** @type {(angle: number, reach: number) => string} */
      const at = (angle, reach) => `${side * Math.sin(angle) * reach} ${-Math.cos(angle) * reach}`;
      const knee = bearing + (leg < 2 ? 0.42 : -0.42);
      return `M0 0Q${at(knee + swing / 2, 7.2)} ${at(bearing + swing, 8.45)}`;
    }),
  );
  return [
    line("#17101f", 1.1, legs.join("")),
    solid("#17101f", disc(0, 0.3, 4.3, 4.6)),
    solid(WHITE, pair(0, -0.9, 1.6, 1.4, 1.55)),
    solid("#17101f", pair(0, -0.7, 1.35, 0.7)),
    line(ROSE, 0.5, "M-1.3 2q1.3 1.2 2.6 0"),
  ];
}

/** @param {number} stride */
function snake(stride) {
  const spine = Array.from({ length: 41 }, (_, joint) => {
    const along = joint / 40; // From the tail to the neck.
    const girth = 0.85 + 1.6 * Math.min(1, along * 2.4) ** 0.7;
    const sway = (4 - girth) * Math.min(1, (1 - along) * 5, along * 8);
    return { x: -16.6 + along * 25.2, y: Math.sin(along * 12 + stride) * sway, girth };
  });
  const spots = spine.filter((_, joint) => joint % 5 === 2 && joint > 4);
  return [
    line(BERRY, 0.6, "M14 0h2l1.2-1M16 0l1.2 1"),
    solid("#9a4fd6", spine.map(({ x, y, girth }) => disc(x, y, girth)).join("")),
    solid("#9a4fd6", "M6.5 0C6.5-5 12-4.4 14.2-1.9q1.4 1.9 0 3.8C12 4.4 6.5 5 6.5 0z"),
    solid("#e3c2ff", spots.map(({ x, y, girth }) => disc(x, y, girth * 0.42)).join("")),
    solid(CANDLE, disc(10.6, -1.8, 1.4) + disc(10.6, 1.8, 1.4)),
    solid(INK, disc(10.9, -1.7, 0.75) + disc(10.9, 1.7, 0.75)),
  ];
}

const chest = () => [
  solid("#f2a81d", slab(-5, -5, 10, 10, 1.5)),
  solid("#ffd95e", "M-5-.8v-2.4q0-1.8 1.8-1.8h6.4q1.8 0 1.8 1.8v2.4z"),
  solid("#b86a12", slab(-3.7, -5, 1.2, 10) + slab(2.5, -5, 1.2, 10)),
  solid("#6e3a12", slab(-5, -1.2, 10, 0.9)),
  solid(PAPER, slab(-1.5, -2, 3, 3.8, 0.9)),
  solid(INK, disc(0, -0.5, 0.65) + slab(-0.3, -0.5, 0.6, 1.6)),
];

/** @type {Record<string, {shapes: (stride: number) => Shape[], width: number, walks?: boolean}>} */
export const PIECES = {
  meeple: { shapes: meeple, width: 16 },
  ghost: { shapes: ghost, width: 14 },
  eye: { shapes: eye, width: 12 },
  spider: { shapes: spider, width: 18, walks: true },
  snake: { shapes: snake, width: 35, walks: true },
  chest: { shapes: chest, width: 10 },
};

/**
 * An object at the size that the plan gives it, rim included.
 * @param {import("./plan.js").Plan} plan
 * @param {string} kind
 * @param {{stride?: number, colour?: string, growth?: number}} [options] With `colour`, only its silhouette.
 */
export function piecePicture(plan, kind, { stride = 0, colour, growth = 0 } = {}) {
  const scale = (plan.kinds[kind].width - 2 * RIM) / PIECES[kind].width;
  const shapes = PIECES[kind].shapes(stride);
  return [
    placed(0, 0, [...silhouette(shapes, colour ?? PAPER, (RIM + growth) / scale), ...(colour ? [] : shapes)], scale),
  ];
}
