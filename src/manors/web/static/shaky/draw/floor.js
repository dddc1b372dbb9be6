/** Everything that lies flat in a box. It changes only with the box's size and the wanted room. */

import { CANDLE, faint, mix, NIGHT, PAPER, WOOD } from "./colours.js";
import { line, paint, slab, solid } from "./picture.js";
import { floorPicture, furniturePicture, namePicture, ROOM_UNITS } from "./rooms.js";

/** @typedef {import("./plan.js").Layout} Layout */

const FURNITURE_STRENGTH = 0.48;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./plan.js").Room} room
 * @param {import("./picture.js").Picture} picture
 */
function paintInRoom(pen, { x, y, size }, picture) {
  pen.save();
  pen.transform(size / ROOM_UNITS, 0, 0, size / ROOM_UNITS, x - size / 2, y - size / 2);
  pen.clip(new Path2D(slab(0, 0, ROOM_UNITS, ROOM_UNITS)));
  paint(pen, picture);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {boolean} detailed Whether there is room for furniture and names.
 */
export function paintFloor(pen, { width, height, wall, rooms }, detailed) {
  // What stays bare is the sill of each doorway: an object that touches one is in no room.
  paint(pen, [solid(mix(WOOD, PAPER, 0.25), slab(-width / 2, -height / 2, width, height, wall / 2))]);
  for (const room of rooms) {
    const details = detailed ? [...furniturePicture(room, FURNITURE_STRENGTH), ...namePicture(room, false)] : [];
    paintInRoom(pen, room, [...floorPicture(room), ...details]);
  }
}

/**
 * Light the wanted room and frame it, and dim the others.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layout} layout
 * @param {number} wanted
 * @param {boolean} detailed
 */
export function paintWantedRoom(pen, { rooms }, wanted, detailed) {
  const whole = slab(0, 0, ROOM_UNITS, ROOM_UNITS);
  const lit = [
    solid(faint(CANDLE, 0.1), whole),
    line(faint(CANDLE, 0.25), 13, whole),
    line(CANDLE, detailed ? 4 : 10, whole),
    ...(detailed ? namePicture(rooms[wanted], true) : []),
  ];
  rooms.forEach((room, index) => {
    paintInRoom(pen, room, index === wanted ? lit : [solid(faint(NIGHT, 0.24), whole)]);
  });
}
