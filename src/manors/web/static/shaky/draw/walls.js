/** The walls of a box, seen from above its middle. Their tops, faces and shadows move as it tilts. */

import { faint, mix, NIGHT, PAPER, WOOD } from "./colours.js";
import { blocksPath, blockTopsPicture } from "./features.js";
import { line, paint, placed, slab } from "./picture.js";

/** @typedef {import("./plan.js").Point} Point */
/** @typedef {import("./plan.js").Layout} Layout */
/** @typedef {import("./picture.js").Picture} Picture */
/** @typedef {import("./surface.js").Surface} Surface */

const NEARER = 0.04; // How much larger the top of the box looks than its floor.
const LEAN = 3.6; // How far the tops move downhill at full tilt, in millimetres.
const TOP = "#ecd5a8";
const QUIET_TOP = "#8f84a6";
const GOLD = "#ffbe2e";
const SHADES = 32;
const INWARDS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/**
 * Where shadows fall: away from a light at the top left, and further downhill.
 * @param {Point} tilt
 */
export function shadowOffset(tilt) {
  return { x: 1.2 + tilt.x * 4.2, y: 1.8 + tilt.y * 4.2 };
}

/** @type {(level: number, parts: Picture) => import("./picture.js").Group} */
const atLevel = (level, parts) => placed(0, 0, parts, 1 + NEARER * level);

/** @param {Layout} layout */
const rimPath = ({ width, height, wall }) =>
  slab((wall - width) / 2, (wall - height) / 2, width - wall, height - wall, 0.5);

/**
 * All the walls, cut through at one height.
 * @param {Layout} layout
 * @param {number} level From 0 at the floor to 1 at the top.
 * @param {string} colour
 * @param {number} [thickness]
 */
function section(layout, level, colour, thickness = layout.wall) {
  const inner = layout.walls.map(([from, to]) => `M${from.x} ${from.y}L${to.x} ${to.y}`);
  return atLevel(level, [line(colour, thickness, rimPath(layout) + inner.join(""))]);
}

/**
 * All that stands in the box, cut through at one height.
 * @type {(layout: Layout, level: number, colour: string, growth?: number) => Picture}
 */
const standing = (layout, level, colour, growth = 0) => [
  section(layout, level, colour, layout.wall + 2 * growth),
  atLevel(level, [{ d: blocksPath(layout), fill: colour, stroke: colour, width: 2 * growth }]),
];

/**
 * The tops of some walls. A narrower, lighter line along them rounds them off.
 * @type {(layout: Layout, level: number, colour: string) => Picture}
 */
const cap = (layout, level, colour) => [
  section(layout, level, mix(colour, WOOD, 0.4 * level)),
  placed(-0.35 * level, -0.45 * level, [section(layout, level, colour, layout.wall * 0.68)]),
];

/**
 * The tops of the walls and of all else that stands.
 * @param {Layout} layout
 * @param {0 | 1} level A flat box has walls without height.
 * @param {{rim?: string, quiet?: boolean}} [look] The colour of the outer wall, and whether the inner ones are dim.
 * @returns {Picture}
 */
export function topsPicture(layout, level, { rim = TOP, quiet = false } = {}) {
  const tops = [...cap(layout, level, quiet ? QUIET_TOP : TOP), ...cap({ ...layout, walls: [] }, level, rim)];
  return [...tops, atLevel(level, blockTopsPicture(layout))];
}

/**
 * Gold on the walls around the wanted room.
 * @param {Layout} layout
 * @param {0 | 1} level
 * @param {number | null} wanted
 * @returns {Picture}
 */
export function wantedTopsPicture(layout, level, wanted) {
  if (wanted === null) return [];
  const stretches = sidesOf(layout, layout.rooms[wanted], layout.wall / 2).flatMap((side) => side.stretches);
  const path = stretches.map(([from, to]) => `M${from.x} ${from.y}L${to.x} ${to.y}`).join("");
  const bricks = blockTopsPicture({ ...layout, solid: [] });
  return [
    atLevel(level, [line(mix(GOLD, WOOD, 0.3), layout.wall, path), line(GOLD, layout.wall * 0.7, path), ...bricks]),
  ];
}

/**
 * Each side of a room: the way it faces, and the stretches of it that are not doorway.
 * @param {Layout} layout
 * @param {Layout["rooms"][number]} room
 * @param {number} [depth] How far into the walls.
 */
function sidesOf({ doorways, wall }, room, depth = 0) {
  return INWARDS.map((inwards) => {
    const half = room.size / 2 + depth;
    const middle = { x: room.x - inwards.x * half, y: room.y - inwards.y * half };
    const doorway = doorways.find(({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < wall);
    const along = (/** @type {number} */ by) => ({ x: middle.x + inwards.y * by, y: middle.y + inwards.x * by });
    const stretches = doorway
      ? [-1, 1].map((end) => [(end * (doorway.width + wall)) / 2, end * half])
      : [[-half, half]];
    return { inwards, middle, stretches: stretches.map((ends) => ends.map(along)) };
  });
}

/** @type {(layout: Layout) => Picture} */
export const shadowsPicture = (layout) => standing(layout, 0, faint(NIGHT, 0.3), layout.wall * 0.35);

/**
 * @param {Layout} layout
 * @param {Surface} surface
 * @param {string} [rim] The colour of the outer wall.
 */
export function createWalls(layout, surface, rim) {
  const sides = layout.rooms.flatMap((room) => {
    const wallpaper = mix(room.colour, PAPER, 0.3);
    const shades = Array.from({ length: SHADES }, (_, shade) => mix(wallpaper, NIGHT, shade / SHADES));
    return sidesOf(layout, room).map((side) => ({ ...side, shades }));
  });
  const shadows = surface.layer((context) => paint(context, shadowsPicture(layout)));
  // Bare wood between floor and top, which shows as the doorposts and as the outside of the box.
  const bare = [0.1, 0.5, 0.9].flatMap((level) => standing(layout, level, mix(WOOD, NIGHT, 0.25)));
  const cores = surface.layer((context) => paint(context, bare));
  const tops = surface.layerByRoom((context, wanted) =>
    paint(context, [...topsPicture(layout, 1, { rim }), ...wantedTopsPicture(layout, 1, wanted)]),
  );

  /** @param {Point} tilt */
  function drawFaces(tilt) {
    const context = surface.inMillimetres();
    const light = shadowOffset(tilt);
    const [dx, dy] = [tilt.x * LEAN, tilt.y * LEAN];
    for (const { inwards, middle, shades, stretches } of sides) {
      const leansIn = (middle.x * NEARER + dx) * inwards.x + (middle.y * NEARER + dy) * inwards.y;
      if (leansIn >= 0) continue; // Its own top hides it.
      const shade = 0.38 + (light.x * inwards.x + light.y * inwards.y) * 0.055;
      context.fillStyle = shades[Math.max(0, Math.round(shade * SHADES))];
      context.beginPath();
      for (const [from, to] of stretches) {
        context.moveTo(from.x, from.y);
        context.lineTo(to.x, to.y);
        context.lineTo(to.x * (1 + NEARER) + dx, to.y * (1 + NEARER) + dy);
        context.lineTo(from.x * (1 + NEARER) + dx, from.y * (1 + NEARER) + dy);
      }
      context.fill();
    }
  }

  return {
    /** @param {Point} tilt All of the walls that the objects lie in front of. */
    drawBelow(tilt) {
      surface.copy(shadows, shadowOffset(tilt));
      surface.copy(cores, { x: (tilt.x * LEAN) / 2, y: (tilt.y * LEAN) / 2 });
      drawFaces(tilt);
    },

    /** @type {(tilt: Point, wanted: number | null) => void} */
    drawTops(tilt, wanted) {
      surface.copy(tops(wanted), { x: tilt.x * LEAN, y: tilt.y * LEAN });
    },
  };
}
