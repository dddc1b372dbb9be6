/** The box as the server describes it, and the same box turned on the screen. Lengths are millimetres, y is down. */

import { turned } from "../input/tilt.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{kind: string, x: number, y: number, angle: number}} Pose */
/** @typedef {import("../types.js").RoomJson} Room */
/** @typedef {import("../types.js").Plan} Plan */
/** @typedef {import("../types.js").FloorPlan} FloorPlan */

/**
 * The plan about its own centre, turned. Rooms and solid cells are placed by their centres, and still drawn upright.
 * @param {FloorPlan} plan
 * @param {number} quarters
 */
export function layOut(plan, quarters) {
  /** @type {(x: number, y: number) => Point} */
  const place = (x, y) => turned({ x: x - plan.width / 2, y: y - plan.height / 2 }, quarters);
  const half = plan.wall / 2;
  const [width, height] = quarters % 2 ? [plan.height, plan.width] : [plan.width, plan.height];
  const aroundSolids = plan.solid.flatMap(({ x, y, size }) => {
    const [left, top, right, bottom] = [x - half, y - half, x + size + half, y + size + half];
    return [
      [left, top, right, top],
      [right, top, right, bottom],
      [right, bottom, left, bottom],
      [left, bottom, left, top],
    ];
  });
  return {
    width,
    height,
    wall: plan.wall,
    rooms: plan.rooms.map((room) => ({ ...room, ...place(room.x + room.size / 2, room.y + room.size / 2) })),
    walls: [...plan.walls, ...aroundSolids].map(([x1, y1, x2, y2]) => [place(x1, y1), place(x2, y2)]),
    doorways: plan.doorways.map((doorway) => ({ ...doorway, ...place(doorway.x, doorway.y) })),
    shut: plan.shut.map((wall) => ({ ...wall, ...place(wall.x, wall.y) })),
    solid: plan.solid.map(({ x, y, size }) => ({ size, ...place(x + size / 2, y + size / 2) })),
    /** @type {(pose: Pose) => Pose} */
    pose: ({ kind, x, y, angle }) => ({ kind, ...place(x, y), angle: angle + (quarters * Math.PI) / 2 }),
  };
}

/** @typedef {ReturnType<typeof layOut>} Layout */
