/** Everything that lies flat in a box. It changes only with the box's size and the wanted room. */

import { CANDLE, faint, NIGHT } from "./colours.js";
import { mouseholesPicture } from "./features.js";
import { disc, line, paint, slab, solid } from "./picture.js";
import { floorPicture, furniturePicture, namePicture, ROOM_UNITS } from "./rooms.js";

/** @typedef {import("./plan.js").Layout} Layout */
/** @typedef {import("./plan.js").Room} Room */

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
 * @param {boolean} detailed Whether there is room for furniture.
 */
export function paintFloor(context, layout, detailed) {
  const { width, height, wall, rooms } = layout;
  paint(context, [solid(NIGHT, slab(-width / 2, -height / 2, width, height, wall / 2))]);
  for (const room of rooms) {
    const details = detailed ? furniturePicture(room) : [];
    paintInRoom(context, room, wall, [...floorPicture(room), ...details]);
  }
  paint(context, mouseholesPicture(layout));
}

/**
 * Light the wanted room and dim the others. A row of dots in each of its doorways is the line to get past.
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number} wanted
 * @param {boolean} detailed
 */
export function paintWantedRoom(context, { rooms, doorways, wall }, wanted, detailed) {
  const room = rooms[wanted];
  const others = rooms.filter((other) => other !== room).map((other) => reach(other, wall));
  paint(context, [solid(faint(NIGHT, 0.25), others.join(""))]);

  const edge = slab(0, 0, ROOM_UNITS, ROOM_UNITS);
  context.globalCompositeOperation = "lighter";
  paintInRoom(context, room, 0, [
    solid(faint(room.colour, 0.16), edge),
    line(faint(CANDLE, detailed ? 0.18 : 0.6), 6, edge),
  ]);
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
