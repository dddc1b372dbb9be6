/** A box at one size and turn: its layers, and the order in which they are drawn. */

import { paintFloor, paintNames, paintQuietFloor, paintWantedRoom } from "./floor.js";
import { createObjects } from "./objects.js";
import { paint, placed } from "./picture.js";
import { layOut } from "./plan.js";
import { createSurface } from "./surface.js";
import { createWalls, shadowOffset, shadowsPicture, topsPicture, wantedTopsPicture } from "./walls.js";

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
/**
 * @typedef {object} Look
 * @property {boolean} distant For a box that is watched and not steered: flat, with quiet floors and bold objects.
 * @property {number} turn
 * @property {number} ratio Canvas pixels to the CSS pixel.
 * @property {string} [rim] The colour of the outer wall.
 */

/** Millimetres around a box that is not distant, for its walls to lean into. */
export const MARGIN = 9.5;

const NAMED_FROM = 0.8; // CSS pixels to the millimetre, below which names cannot be read.

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./plan.js").Plan} plan
 * @param {Look} look
 */
export function createRenderer(context, plan, { distant, turn, ratio, rim }) {
  const layout = layOut(plan, turn);
  const { width, height } = context.canvas;
  const margin = distant ? 0 : MARGIN;
  const scale = Math.min(width / (layout.width + 2 * margin), height / (layout.height + 2 * margin));
  const surface = createSurface(context, scale);
  const objects = createObjects(plan, surface, distant);
  const walls = distant ? null : createWalls(layout, surface, rim);
  const floorFor = distant ? flatBox() : furnishedFloor();

  function furnishedFloor() {
    const plain = surface.layer((layer) => paintFloor(layer, layout));
    return surface.layerByRoom((layer, room) => {
      if (room !== null) paintWantedRoom(layer, layout, room);
      if (scale / ratio >= NAMED_FROM) paintNames(layer, layout, room);
    }, plain);
  }

  /** Its walls are printed on its floor, so that a frame costs one copy and the objects. */
  function flatBox() {
    const { x, y } = shadowOffset({ x: 0, y: 0 });
    return surface.layerByRoom((layer, room) => {
      paintQuietFloor(layer, layout, room);
      const tops = topsPicture(layout, 0, { rim, quiet: true });
      paint(layer, [placed(x, y, shadowsPicture(layout)), ...tops, ...wantedTopsPicture(layout, 0, room)]);
    });
  }

  /** @param {Snapshot} snapshot */
  function draw({ room, tilt, poses, ghost, gaits, marks }) {
    surface.start(floorFor(room));
    if (walls) {
      walls.drawBelow(tilt);
      objects.drawShadows(poses, gaits, tilt);
    }
    objects.drawGhostRun(ghost);
    objects.draw(poses, gaits, marks);
    walls?.drawTops(tilt, room);
    objects.drawBadges(poses, marks);
  }

  return { turn, rim, ratio, layout, draw };
}
