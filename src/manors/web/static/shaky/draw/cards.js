/** The two sides of a card, and single objects. Each is a square that fills its parent's width. */

import { svg } from "../../dom.js";
import { describeObjects, objectName, roomName } from "../names.js";
import { CANDLE, faint, INK, PAPER } from "./colours.js";
import { disc, placed, slab, solid, toSvg } from "./picture.js";
import { GLINT, IRIS, piecePicture } from "./pieces.js";
import { emblems, floorPicture, ROOM_UNITS } from "./rooms.js";

/** @typedef {import("./plan.js").Plan} Plan */

const BACKDROP = "#56608f"; // Halfway between a spider and a ghost, so that both show.
const CARD = solid(PAPER, slab(0, 0, 100, 100, 8));

/**
 * @param {string} label
 * @param {SVGElement[]} content 100 units wide.
 */
function square(label, ...content) {
  const element = svg("svg", { viewBox: "0 0 100 100", width: "100%", role: "img", "aria-label": label }, content);
  element.style.display = "block";
  return element;
}

/**
 * An object in a cell, at a size that suits the cell more than the box.
 * @param {Plan} plan
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {number} cell
 */
function objectIn(plan, kind, x, y, cell) {
  const { width, height } = plan.kinds[kind];
  const long = width > 2 * height;
  const share = long ? 1.32 : ({ eye: 0.76, chest: 0.74, spider: 1 }[kind] ?? 0.92);
  const transform = `translate(${x} ${y}) rotate(${long ? -45 : 0}) scale(${(cell * share) / Math.max(width, height)})`;
  const picture = [...piecePicture(plan, kind), ...(kind === "eye" ? [...IRIS, ...GLINT] : [])];
  return svg("g", { transform }, toSvg(picture));
}

/**
 * @param {Plan} plan
 * @param {number} index
 */
export function roomFace(plan, index) {
  const room = plan.rooms[index];
  const [first, second] = emblems(room);
  const furniture = [
    solid(faint(CANDLE, 0.16), disc(32, 25, 22)),
    placed(4, 12, first, 1.55),
    placed(39, 7, second, 1.1),
  ];
  const text = roomName(room);
  const name = { text, fill: INK, size: Math.min(16, 152 / text.length) };
  const window = { x: 5, y: 5, width: 90, height: 69, viewBox: `0 0 ${ROOM_UNITS} 49` };
  const picture = svg("svg", window, toSvg([...floorPicture(room), ...furniture]));
  return square(text, toSvg([CARD, placed(50, 86, [name])]), picture);
}

/**
 * @param {Plan} plan
 * @param {string[]} kinds
 */
export function objectsFace(plan, kinds) {
  const columns = Math.max(2, Math.ceil(Math.sqrt(kinds.length)));
  const rows = Math.ceil(kinds.length / columns);
  const cell = 84 / columns;
  const order = Object.keys(plan.kinds);
  const ordered = [...kinds].sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const objects = Array.from({ length: rows }, (_, row) => {
    const inRow = ordered.slice(Math.round((kinds.length * row) / rows), Math.round((kinds.length * (row + 1)) / rows));
    const y = 50 + (row - (rows - 1) / 2) * (rows < columns ? cell * 1.2 : cell);
    return inRow.map((kind, column) =>
      objectIn(plan, kind, 50 + (column - (inRow.length - 1) / 2) * cell, y, cell * 0.94),
    );
  });
  const card = [CARD, solid(BACKDROP, slab(4, 4, 92, 92, 5)), solid(faint(PAPER, 0.12), disc(50, 50, 40))];
  return square(describeObjects(ordered), toSvg(card), ...objects.flat());
}

/**
 * @param {Plan} plan
 * @param {string} kind
 */
export function objectIcon(plan, kind) {
  return square(objectName(kind), objectIn(plan, kind, 50, 50, 100));
}
