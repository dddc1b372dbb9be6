/** Everything that lies flat in a box. It changes only with the box's size and the wanted room. */

import { CANDLE, faint, MOON, NIGHT } from "./colours.js";
import { mouseholesPicture } from "./features.js";
import { disc, line, paint, slab, solid } from "./picture.js";
import { floorPicture, furniturePicture, namePicture, ROOM_UNITS } from "./rooms.js";

/** @typedef {import("./plan.js").Layout} Layout */
/** @typedef {import("./plan.js").Room} Room */

const CANDLELIGHT = solid(faint("#ffe2a0", 0.09), disc(ROOM_UNITS / 2, ROOM_UNITS / 2, ROOM_UNITS * 0.38));

/**
 * A room and its half of the walls around it. Floors meet in the doorways, so that those look open.
 * @type {(room: Room, wall: number) => string}
 */
const reach = ({ x, y, size }, wall) => slab(x - (size + wall) / 2, y - (size + wall) / 2, size + wall, size + wall);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Room} room
 * @param {number} overlap How much wider than the room it may paint.
 * @param {import("./picture.js").Picture} picture
 */
function paintInRoom(context, room, overlap, picture) {
  const { x, y, size } = room;
  context.save();
  context.clip(new Path2D(reach(room, overlap)));
  context.transform(size / ROOM_UNITS, 0, 0, size / ROOM_UNITS, x - size / 2, y - size / 2);
  paint(context, picture);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 */
export function paintFloor(context, layout) {
  const { width, height, wall, rooms } = layout;
  paint(context, [solid(NIGHT, slab(-width / 2, -height / 2, width, height, wall / 2))]);
  for (const room of rooms)
    paintInRoom(context, room, wall, [...floorPicture(room), ...furniturePicture(room), CANDLELIGHT]);
  paint(context, mouseholesPicture(layout));
}

/**
 * Floors to be seen from afar: bare and dark, so that only the objects and the wanted room catch the eye.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number | null} wanted
 */
export function paintQuietFloor(context, layout, wanted) {
  // Moonlight lifts the darkest floor clear of the others, and cools the warm ones, on which a chest would be lost.
  const [moonlight, shade] = [faint(MOON, 0.38), faint(NIGHT, wanted === null ? 0.35 : 0.62)];
  for (const [index, room] of layout.rooms.entries()) {
    const wash = solid(index === wanted ? moonlight : shade, slab(-4, -4, ROOM_UNITS + 8, ROOM_UNITS + 8));
    paintInRoom(context, room, layout.wall, [...floorPicture(room, true), wash]);
  }
  paint(context, mouseholesPicture(layout, true));
}

/**
 * Light the wanted room and dim the others. A row of dots in each of its doorways is the line to get past.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number} wanted
 */
export function paintWantedRoom(context, { rooms, doorways, wall }, wanted) {
  const room = rooms[wanted];
  const others = rooms.filter((other) => other !== room).map((other) => reach(other, wall));
  paint(context, [solid(faint(NIGHT, 0.25), others.join(""))]);

  const edge = slab(0, 0, ROOM_UNITS, ROOM_UNITS);
  context.globalCompositeOperation = "lighter";
  paintInRoom(context, room, 0, [solid(faint(room.colour, 0.16), edge), line(faint(CANDLE, 0.18), 6, edge)]);
  context.globalCompositeOperation = "source-over";

  const dots = doorways
    .filter((doorway) => doorway.rooms.includes(wanted))
    .flatMap(({ x, y, width }) => {
      const away = Math.hypot(x - room.x, y - room.y);
      const [outX, outY] = [(x - room.x) / away, (y - room.y) / away];
      const [lineX, lineY] = [room.x + (outX * room.size) / 2, room.y + (outY * room.size) / 2];
      return [-2, -1, 0, 1, 2].map((dot) =>
        disc(lineX + (outY * dot * width) / 6, lineY + (outX * dot * width) / 6, 0.8),
      );
    });
  paint(context, [solid(CANDLE, dots.join(""))]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number | null} wanted
 */
export function paintNames(context, { rooms }, wanted) {
  for (const [index, room] of rooms.entries()) paintInRoom(context, room, 0, namePicture(room, index === wanted));
}
