/** Which objects to point out, and the signs that do it. Each sign has its own shape as well as its own colour. */

import { BERRY, CANDLE, INK, PAPER } from "./colours.js";
import { disc, line, solid, star } from "./picture.js";

/** @typedef {"wanted" | "missing" | "stray"} Mark */
/** @typedef {{missing: string[], strays: string[]}} Wrong */

/** @type {Record<Mark, {halo: string, badge: import("./picture.js").Picture}>} */
export const MARKS = {
  wanted: { halo: CANDLE, badge: [solid(INK, disc(0, 0, 3.6)), solid(CANDLE, star(0, 0.2, 3.1))] },
  missing: {
    halo: PAPER,
    badge: [solid(INK, disc(0, 0, 4.6)), solid(PAPER, disc(0, 0, 4)), line(INK, 1.4, "M-2.2 0h4.4M0-2.2v4.4")],
  },
  stray: {
    halo: BERRY,
    badge: [
      solid(PAPER, disc(0, 0, 4.6)),
      solid(BERRY, disc(0, 0, 4)),
      line(PAPER, 1.4, "M-1.7-1.7l3.4 3.4m0-3.4-3.4 3.4"),
    ],
  },
};

/**
 * The indices of the objects, those deepest in a room first.
 * @param {import("./plan.js").Pose[]} objects
 * @param {import("./plan.js").Point} centre
 */
function byNearness(objects, centre) {
  const distances = objects.map(({ x, y }) => Math.max(Math.abs(x - centre.x), Math.abs(y - centre.y)));
  return objects.map((_, index) => index).sort((a, b) => distances[a] - distances[b]);
}

/**
 * Objects of one kind are interchangeable, so each kind that is named takes the first of them that is still free.
 * @param {import("./plan.js").Pose[]} objects
 * @param {number[]} order
 * @param {string[]} kinds
 */
function pick(objects, order, kinds) {
  const left = [...kinds];
  return order.filter((index) => {
    const place = left.indexOf(objects[index].kind);
    return place >= 0 && left.splice(place, 1);
  });
}

/**
 * @param {import("./plan.js").Pose[]} objects
 * @param {import("./plan.js").Room} room Placed by its centre.
 * @param {string[]} wanted
 * @returns {[number, Mark][]}
 */
export function wantedMarks(objects, room, wanted) {
  return pick(objects, byNearness(objects, room), wanted).map((index) => [index, "wanted"]);
}

/**
 * The strays are the objects deepest in the room. The missing ones are the nearest that are not wholly in it.
 * @param {import("./plan.js").Pose[]} objects
 * @param {import("./plan.js").Room} room Placed by its centre.
 * @param {Wrong} wrong
 * @param {import("./plan.js").Plan["kinds"]} sizes
 * @returns {[number, Mark][]}
 */
export function wrongMarks(objects, room, { missing, strays }, sizes) {
  const order = byNearness(objects, room);
  const isInside = (/** @type {number} */ index) => {
    const { kind, x, y } = objects[index];
    const slack = (room.size - Math.min(sizes[kind].width, sizes[kind].height)) / 2 + 1;
    return Math.abs(x - room.x) < slack && Math.abs(y - room.y) < slack;
  };
  const outsideFirst = [...order.filter((index) => !isInside(index)), ...order.filter(isInside).reverse()];
  /** @type {(indices: number[], mark: Mark) => [number, Mark][]} */
  const marked = (indices, mark) => indices.map((index) => [index, mark]);
  return [...marked(pick(objects, order, strays), "stray"), ...marked(pick(objects, outsideFirst, missing), "missing")];
}
