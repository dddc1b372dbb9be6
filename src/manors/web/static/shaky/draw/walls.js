/** The walls of a box, seen from above its middle. Their tops, faces and shadows move as it tilts. */

import { faint, mix, NIGHT, PAPER, WOOD } from "./colours.js";
import { line, paint, placed, slab } from "./picture.js";

/** @typedef {import("./plan.js").Point} Point */
/** @typedef {import("./plan.js").Layout} Layout */
/** @typedef {import("./surface.js").Surface} Surface */

const NEARER = 0.04; // How much larger the top of the box looks than its floor.
const LEAN = 3.6; // How far the tops move downhill at full tilt, in millimetres.
const TOP = "#ecd5a8";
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

/**
 * All the walls, cut through at one height.
 * @param {Layout} layout
 * @param {number} level From 0 at the floor to 1 at the top.
 * @param {string} colour
 * @param {number} [thickness]
 */
function section({ width, height, wall, walls }, level, colour, thickness = wall) {
  const outer = slab((wall - width) / 2, (wall - height) / 2, width - wall, height - wall, 0.5);
  const inner = walls.map(([from, to]) => `M${from.x} ${from.y}L${to.x} ${to.y}`);
  return placed(0, 0, [line(colour, thickness, outer + inner.join(""))], 1 + NEARER * level);
}

/**
 * The tops of the walls, golden around the wanted room.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number | null} wanted
 * @param {0 | 1} level A small box has walls without height.
 */
export function paintTops(context, layout, wanted, level) {
  /** @param {string} colour A narrower, lighter line along it rounds a top off. */
  const cap = (colour) => [
    section(layout, level, mix(colour, WOOD, 0.4 * level)),
    placed(-0.35, -0.45, [section(layout, level, colour, layout.wall * 0.68)]),
  ];
  paint(context, cap(wanted === null ? TOP : mix(TOP, NIGHT, 0.12)));
  if (wanted === null) return;
  const { x, y, size } = layout.rooms[wanted];
  const [half, nearer] = [size / 2 + layout.wall, 1 + NEARER * level];
  context.save();
  context.clip(new Path2D(slab((x - half) * nearer, (y - half) * nearer, 2 * half * nearer, 2 * half * nearer)));
  paint(context, cap(GOLD));
  context.restore();
}

/**
 * Each side of each room: the way it faces, its wallpaper from lit to dark, and the stretches that are not doorway.
 * @param {Layout} layout
 */
function sidesOf({ rooms, doorways, wall }) {
  return rooms.flatMap((room) => {
    const wallpaper = mix(room.colour, PAPER, 0.3);
    const shades = Array.from({ length: SHADES }, (_, shade) => mix(wallpaper, NIGHT, shade / SHADES));
    return INWARDS.map((inwards) => {
      const half = room.size / 2;
      const middle = { x: room.x - inwards.x * half, y: room.y - inwards.y * half };
      const doorway = doorways.find(({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < wall);
      const along = (/** @type {number} */ by) => ({ x: middle.x + inwards.y * by, y: middle.y + inwards.x * by });
      const stretches = doorway
        ? [-1, 1].map((end) => [(end * (doorway.width + wall)) / 2, end * half])
        : [[-half, half]];
      return { inwards, middle, shades, stretches: stretches.map((ends) => ends.map(along)) };
    });
  });
}

/**
 * @param {Layout} layout
 * @param {Surface} surface
 */
export function createWalls(layout, surface) {
  const sides = sidesOf(layout);
  const shadows = surface.layer((context) =>
    paint(context, [section(layout, 0, faint(NIGHT, 0.3), layout.wall * 1.7)]),
  );
  // Bare wood between floor and top, which shows as the doorposts and as the outside of the box.
  const bare = [0.1, 0.5, 0.9].map((level) => section(layout, level, mix(WOOD, NIGHT, 0.25)));
  const cores = surface.layer((context) => paint(context, bare));
  const tops = surface.layerByRoom((context, wanted) => paintTops(context, layout, wanted, 1));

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
