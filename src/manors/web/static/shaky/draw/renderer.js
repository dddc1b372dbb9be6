/** A box at one size and turn: its layers, and the order in which they are drawn. */

import { faint } from "./colours.js";
import { paintFloor, paintNames, paintWantedRoom } from "./floor.js";
import { createObjects } from "./objects.js";
import { paint } from "./picture.js";
import { layOut } from "./plan.js";
import { createSurface } from "./surface.js";
import { createWalls, topsPicture, wantedTopsPicture } from "./walls.js";

/** @typedef {import("./plan.js").Pose} Pose */
/** @typedef {import("./plan.js").Point} Point */
/**
 * @typedef {object} Snapshot One moment, about the box's centre and along the screen's axes.
 * @property {number | null} room
 * @property {Point} tilt
 * @property {Pose[]} poses
 * @property {Pose[]} ghost
 * @property {import("./objects.js").Gait[]} gaits
 * @property {import("./objects.js").Marks} marks
 */

/** Millimetres around the box, for its walls to lean into. */
export const MARGIN = 9.5;

const DETAILED_FROM = 0.95; // CSS pixels to the millimetre, below which names cannot be read.
const TINY_BELOW = 0.5; // Here objects are specks, and a pixel more all round tells them apart.
const LIGHT = faint("#ffe2a0", 0.09);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./plan.js").Plan} plan
 * @param {number} turn
 * @param {number} ratio Canvas pixels to the CSS pixel.
 */
export function createRenderer(context, plan, turn, ratio) {
  const layout = layOut(plan, turn);
  const { width, height } = context.canvas;
  const scale = Math.min(width / (layout.width + 2 * MARGIN), height / (layout.height + 2 * MARGIN));
  const detailed = scale / ratio >= DETAILED_FROM;
  const surface = createSurface(context, scale);
  const objects = createObjects(plan, surface, scale / ratio < TINY_BELOW ? 1.25 : 1);
  const walls = detailed ? createWalls(layout, surface) : null; // A small box has its walls printed on its floor.
  const plain = surface.layer((layerContext) => paintFloor(layerContext, layout, detailed));
  const floorFor = surface.layerByRoom((layerContext, room) => {
    if (room !== null) paintWantedRoom(layerContext, layout, room, detailed);
    if (detailed) paintNames(layerContext, layout, room);
    else paint(layerContext, [...topsPicture(layout, 0), ...wantedTopsPicture(layout, 0, room)]);
  }, plain);

  /** @param {Point} tilt A pool of candlelight in each room slides uphill. */
  function drawLight(tilt) {
    surface.inMillimetres().fillStyle = LIGHT;
    for (const { x, y, size } of layout.rooms) {
      context.beginPath();
      context.arc(x - tilt.x * size * 0.14, y - tilt.y * size * 0.14, size * 0.38, 0, 2 * Math.PI);
      context.fill();
    }
  }

  /** @param {Snapshot} snapshot */
  function draw({ room, tilt, poses, ghost, gaits, marks }) {
    surface.start(floorFor(room));
    if (walls) {
      drawLight(tilt);
      walls.drawBelow(tilt);
      objects.drawShadows(poses, gaits, tilt);
    }
    objects.drawGhostRun(ghost);
    objects.draw(poses, gaits, marks);
    walls?.drawTops(tilt, room);
    objects.drawBadges(poses, marks);
  }

  return { turn, layout, detailed, draw };
}
