/** The box as the server describes it, and the same box turned on the screen. Lengths are millimetres, y is down. */

import { turned } from "../input/tilt.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{kind: string, x: number, y: number, angle: number}} Pose */
/** @typedef {import("../types.js").RoomJson} Room */
/** @typedef {import("../types.js").Plan} Plan */

/**
 * The plan about its own centre, turned. Rooms are placed by their centres, and still drawn upright.
 * @param {Plan} plan
 * @param {number} quarters
 */
export function layOut(plan, quarters) {
  /** @type {(x: number, y: number) => Point} */
  const place = (x, y) => turned({ x: x - plan.width / 2, y: y - plan.height / 2 }, quarters);
  const [width, height] = quarters % 2 ? [plan.height, plan.width] : [plan.width, plan.height];
  return {
    width,
    height,
    wall: plan.wall,
    rooms: plan.rooms.map((room) => ({ ...room, ...place(room.x + room.size / 2, room.y + room.size / 2) })),
    walls: plan.walls.map(([x1, y1, x2, y2]) => [place(x1, y1), place(x2, y2)]),
    doorways: plan.doorways.map((doorway) => ({ ...doorway, ...place(doorway.x, doorway.y) })),
    /** @type {(pose: Pose) => Pose} */
    pose: ({ kind, x, y, angle }) => ({ kind, ...place(x, y), angle: angle + (quarters * Math.PI) / 2 }),
  };
}

/** @typedef {ReturnType<typeof layOut>} Layout */
