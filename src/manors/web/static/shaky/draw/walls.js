/** The walls of a box, seen from above its middle. Their tops, faces and shadows move as it tilts. */

import { CANDLE, faint, mix, NIGHT, PAPER, WOOD } from "./colours.js";
import { slab } from "./picture.js";

/** @typedef {import("./plan.js").Point} Point */
/** @typedef {import("./plan.js").Layout} Layout */

const NEARER = 1.04; // How much larger the top of the box looks than its floor.
const LEAN = 3.6; // How far the tops move downhill at full tilt, in millimetres.
const TOP = "#d9b584";
const INWARDS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/**
 * Where a point of the floor is seen once it is raised.
 * @param {Point} point
 * @param {Point} tilt
 * @param {number} [height] As a share of the walls' height.
 */
export function raise({ x, y }, tilt, height = 1) {
  return { x: x + (x * (NEARER - 1) + tilt.x * LEAN) * height, y: y + (y * (NEARER - 1) + tilt.y * LEAN) * height };
}

/**
 * Where the walls' shadows fall: away from a light at the top left, and further downhill.
 * @param {Point} tilt
 */
export function shadowOffset(tilt) {
  return { x: 2 + tilt.x * 7, y: 3 + tilt.y * 7 };
}

/**
 * Each side of each room: the way it faces, and the stretches of it that are not doorway.
 * @param {Layout} layout
 */
function sidesOf({ rooms, doorways, wall }) {
  return rooms.flatMap((room) =>
    INWARDS.map((inwards) => {
      const half = room.size / 2;
      const middle = { x: room.x - inwards.x * half, y: room.y - inwards.y * half };
      const doorway = doorways.find(({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < wall);
      const post = doorway ? (doorway.width + wall) / 2 : 0;
      const along = (/** @type {number} */ by) => ({ x: middle.x + inwards.y * by, y: middle.y + inwards.x * by });
      const stretches = doorway ? [-1, 1].map((end) => [end * post, end * half]) : [[-half, half]];
      const wallpaper = mix(room.colour, PAPER, 0.3);
      return { inwards, middle, wallpaper, stretches: stretches.map((ends) => ends.map(along)) };
    }),
  );
}

/** @param {Layout} layout */
export function createWalls(layout) {
  const { width, height, wall, walls, rooms } = layout;
  const outer = slab((wall - width) / 2, (wall - height) / 2, width - wall, height - wall, 0.5);
  const lines = new Path2D(outer + walls.map(([from, to]) => `M${from.x} ${from.y}L${to.x} ${to.y}`).join(""));
  const sides = sidesOf(layout);

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Point} origin
   * @param {number} scale
   * @param {string} colour
   * @param {number} [thickness]
   */
  function trace(pen, origin, scale, colour, thickness = wall) {
    pen.save();
    pen.transform(scale, 0, 0, scale, origin.x, origin.y);
    pen.strokeStyle = colour;
    pen.lineWidth = thickness;
    pen.stroke(lines);
    pen.restore();
  }

  return {
    /** @type {(pen: CanvasRenderingContext2D, tilt: Point) => void} */
    drawShadows(pen, tilt) {
      const { x, y } = shadowOffset(tilt);
      pen.save();
      pen.beginPath();
      pen.rect(-width / 2, -height / 2, width, height);
      pen.clip();
      trace(pen, { x: x * 0.6, y: y * 0.6 }, 1, faint(NIGHT, 0.3), wall + Math.hypot(x, y) * 0.6);
      pen.restore();
    },

    /** @type {(pen: CanvasRenderingContext2D, tilt: Point, detailed: boolean) => void} */
    drawFaces(pen, tilt, detailed) {
      const bare = mix(WOOD, NIGHT, 0.25);
      for (const level of [0, 0.5]) trace(pen, raise({ x: 0, y: 0 }, tilt, level), 1 + (NEARER - 1) * level, bare);
      if (!detailed) return;
      const light = shadowOffset(tilt);
      for (const { inwards, middle, wallpaper, stretches } of sides) {
        const top = raise(middle, tilt);
        if ((top.x - middle.x) * inwards.x + (top.y - middle.y) * inwards.y >= 0) continue; // It faces away.
        const shade = 0.34 + (light.x * inwards.x + light.y * inwards.y) * 0.04;
        pen.fillStyle = mix(wallpaper, NIGHT, Math.max(0, shade));
        pen.beginPath();
        for (const [from, to] of stretches) {
          pen.moveTo(from.x, from.y);
          for (const { x, y } of [to, raise(to, tilt), raise(from, tilt)]) pen.lineTo(x, y);
        }
        pen.fill();
      }
    },

    /** @type {(pen: CanvasRenderingContext2D, tilt: Point, wanted: number | null) => void} */
    drawTops(pen, tilt, wanted) {
      const origin = raise({ x: 0, y: 0 }, tilt);
      /** @param {string} colour A narrower, lighter line along it rounds the top off. */
      const cap = (colour) => {
        trace(pen, origin, NEARER, mix(colour, WOOD, 0.4));
        trace(pen, { x: origin.x - 0.35, y: origin.y - 0.45 }, NEARER, colour, wall * 0.68);
      };
      cap(wanted === null ? TOP : mix(TOP, WOOD, 0.45));
      if (wanted === null) return;
      const { x, y } = raise(rooms[wanted], tilt);
      const half = (rooms[wanted].size / 2 + wall) * NEARER;
      pen.save();
      pen.beginPath();
      pen.rect(x - half, y - half, 2 * half, 2 * half);
      pen.clip();
      cap(CANDLE);
      pen.restore();
    },
  };
}
