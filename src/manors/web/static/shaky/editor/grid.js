/** The grid: a picture of the manor, under a button for each square and for each wall between two rooms. */

import { asIs, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg } from "../../ui/messages.js";
import { planPicture } from "../draw/plan-picture.js";
import { roomName } from "../names.js";
import { floorOf, latticeSide, placeAt, placesOf, spotOf, wallOf } from "./manor.js";
import { FLOORS, PILLAR, WALLS, wallTitle } from "./words.js";

/** @typedef {import("./manor.js").Manor} Manor */
/** @typedef {import("./manor.js").Place} Place */
/** @typedef {import("./types.js").Parts} Parts */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * As the server would lay it out, were it sound. Drawing here shows each tap at once, and offline too.
 * @param {Manor} manor
 * @param {Parts} parts
 * @returns {import("../types.js").FloorPlan}
 */
export function floorPlan(manor, parts) {
  const { wall, room_size: size } = parts;
  const pitch = size + wall;
  const extent = parts.side * pitch + wall;
  /** @type {import("../types.js").FloorPlan} */
  const plan = { width: extent, height: extent, wall, rooms: [], walls: [], doorways: [], shut: [], solid: [] };
  const numbered = manor.rooms.flat().filter(Boolean);
  for (const { row, column, isWall, names } of placesOf(manor)) {
    const square = { x: wall + column * pitch, y: wall + row * pitch, size };
    const furnishing = parts.rooms.find(({ name }) => name === names[0]);
    if (!furnishing) {
      plan.solid.push(square);
    } else if (!isWall) {
      const pillar = manor.pillar.includes(names[0]) ? parts.pillar : 0;
      plan.rooms.push({ ...furnishing, ...square, floor: floorOf(manor, names[0]), pillar });
    } else {
      const [x, y, kind] = [square.x + size / 2, square.y + size / 2, wallOf(manor, names)];
      const rooms = /** @type {[number, number]} */ (names.map((name) => numbered.indexOf(name)));
      /** @param {number} distance @returns {[number, number]} */
      const along = (distance) => (row % 1 ? [x + distance, y] : [x, y + distance]);
      if (kind === "shut") {
        plan.shut.push({ rooms, x, y });
        plan.walls.push([...along(-pitch / 2), ...along(pitch / 2)]);
        continue;
      }
      const width = parts[kind];
      plan.doorways.push({ rooms, x, y, width, mousehole: kind === "mousehole" });
      for (const sign of [-1, 1])
        plan.walls.push([...along((sign * (width + wall)) / 2), ...along((sign * pitch) / 2)]);
    }
  }
  return plan;
}

/**
 * The nearest square or wall that an arrow key leads to, if there is one.
 * @param {Manor} manor
 * @param {number} spot
 * @param {string} key
 */
export function spotBeside(manor, spot, key) {
  if (!(key in ARROWS)) return undefined;
  const [[down, right], side] = [ARROWS[key], latticeSide(manor)];
  let [row, column] = [Math.floor(spot / side) + down, (spot % side) + right];
  for (; Math.min(row, column) >= 0 && Math.max(row, column) < side; row += down, column += right) {
    if (placeAt(manor, row * side + column)) return row * side + column;
  }
  return spot;
}

/**
 * @param {Manor} manor
 * @param {Place} place
 */
function describe(manor, { row, column, isWall, names }) {
  const [name] = names;
  if (isWall) return [wallTitle(names), WALLS[wallOf(manor, names)].name].join(", ");
  const square = msg("row {row}, column {column}", { row: row + 1, column: column + 1 });
  if (!name) return [msg("Add a room"), square].join(", ");
  const features = [FLOORS[floorOf(manor, name)], ...(manor.pillar.includes(name) ? [PILLAR] : [])];
  return [roomName({ name }), ...features, square].join(", ");
}

/**
 * @param {Parts} parts
 * @param {(spot: number) => void} tap
 */
export function createGrid(parts, tap) {
  /** The picture has hundreds of parts, so it is made again only when the plan has changed. */
  let drawn = { plan: "", picture: /** @type {Node} */ (new Text()) };

  /**
   * @param {Manor} manor
   * @param {number} selected
   * @param {import("./types.js").ShownProblem[]} problems
   */
  return (manor, selected, problems) => {
    const plan = floorPlan(manor, parts);
    if (JSON.stringify(plan) !== drawn.plan) {
      drawn = { plan: JSON.stringify(plan), picture: asIs(planPicture(plan, { detailed: true })) };
    }
    const faulty = problems.flatMap(({ cells, is_wall }) =>
      is_wall && cells.length ? spotOf(manor, cells) : cells.map((cell) => spotOf(manor, [cell])),
    );
    const pitch = parts.room_size + parts.wall;
    /** @param {number} index Of a row or a column. */
    const middle = (index) => `${(100 * ((index + 0.5) * pitch + parts.wall / 2)) / plan.width}%`;
    const buttons = placesOf(manor).map((place) => {
      const { spot, row, column, isWall, names } = place;
      const isFaulty = faulty.includes(spot);
      const attributes = {
        type: "button",
        class: isWall ? "wall" : names[0] ? "square" : "square vacant",
        "data-key": `spot ${spot}`,
        "aria-label": describe(manor, place),
        "aria-describedby": isFaulty && "faults",
        "aria-current": spot === selected && "true",
        tabindex: spot === selected ? 0 : -1,
        "--x": middle(column),
        "--y": middle(row),
        onclick: () => tap(spot),
      };
      return h(
        "button",
        attributes,
        !names[0] && icon("plus"),
        isFaulty && h("span", { class: "fault" }, icon("warning")),
      );
    });
    return [drawn.picture, ...buttons];
  };
}
