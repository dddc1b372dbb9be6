/**
 * Reading and changing a manor in its file's keys. Every change gives a new manor.
 *
 * A spot is a square of the grid, or the wall between two. Spots are numbered in reading order, on a lattice in which
 * squares stand at even rows and columns.
 */

/** @typedef {import("./types.js").ManorJson} Manor */
/** @typedef {"doorway" | "shut" | "mousehole"} Wall */
/** @typedef {"plain" | "ice" | "rug"} Floor */

/** @param {Manor} manor */
export const latticeSide = (manor) => 2 * manor.rooms.length - 1;

/**
 * @param {Manor} manor
 * @param {number[][]} cells One square, or the two beside a wall, each as a row and a column.
 */
export function spotOf(manor, [one, other = one]) {
  return (one[0] + other[0]) * latticeSide(manor) + one[1] + other[1];
}

/**
 * A square, or a wall that has a room on both sides. Any other spot gives null.
 * @param {Manor} manor
 * @param {number} spot
 */
export function placeAt(manor, spot) {
  const side = latticeSide(manor);
  const [row, column] = [Math.floor(spot / side) / 2, (spot % side) / 2];
  const [isBetweenRows, isBetweenColumns] = [row % 1 > 0, column % 1 > 0];
  const isWall = isBetweenRows || isBetweenColumns;
  const names = (isWall ? [Math.floor, Math.ceil] : [Math.floor]).map((to) => manor.rooms[to(row)][to(column)]);
  if ((isBetweenRows && isBetweenColumns) || (isWall && names.includes(""))) return null;
  return { spot, row, column, isWall, names };
}

/** @typedef {NonNullable<ReturnType<typeof placeAt>>} Place */

/** @param {Manor} manor */
export const placesOf = (manor) =>
  Array.from({ length: latticeSide(manor) ** 2 }, (_, spot) => placeAt(manor, spot) ?? []).flat();

/** @type {(pair: string[], names: string[]) => boolean} */
const isPair = (pair, names) => names.every((name) => pair.includes(name));

/** @type {(manor: Manor, names: string[]) => Wall} */
export const wallOf = (manor, names) =>
  /** @type {const} */ (["shut", "mousehole"]).find((key) => manor[key].some((pair) => isPair(pair, names))) ??
  "doorway";

/** @type {(manor: Manor, name: string) => Floor} */
export const floorOf = (manor, name) =>
  /** @type {const} */ (["ice", "rug"]).find((key) => manor[key].includes(name)) ?? "plain";

/** @type {(manor: Manor, names: string[], wall: Wall) => Manor} */
export function withWall(manor, names, wall) {
  /** @param {"shut" | "mousehole"} key */
  const pairs = (key) => [...manor[key].filter((pair) => !isPair(pair, names)), ...(key === wall ? [names] : [])];
  return { ...manor, shut: pairs("shut"), mousehole: pairs("mousehole") };
}

/** @type {(manor: Manor, name: string, floor: Floor, hasPillar: boolean) => Manor} */
export function withFloor(manor, name, floor, hasPillar) {
  /** @type {(names: string[], isIn: boolean) => string[]} */
  const listed = (names, isIn) => [...names.filter((each) => each !== name), ...(isIn ? [name] : [])];
  return {
    ...manor,
    ice: listed(manor.ice, floor === "ice"),
    rug: listed(manor.rug, floor === "rug"),
    pillar: listed(manor.pillar, hasPillar),
  };
}

/**
 * Put a room on a square, or with "" clear it. One that stands elsewhere changes places with the room that is here.
 * Walls and floors stay where they are.
 * @type {(manor: Manor, square: Place, name: string) => Manor}
 */
export function withRoom(manor, { row, column, names: [old] }, name) {
  /** @param {string} each */
  const renamed = (each) => (!old || !each ? each : each === old ? name : each === name ? old : each);
  /** @param {string[][]} pairs */
  const walls = (pairs) => pairs.map((pair) => pair.map(renamed)).filter((pair) => !pair.includes(""));
  /** @param {string[]} names */
  const floors = (names) => names.map(renamed).filter(Boolean);
  const rooms = manor.rooms.map((names) => names.map(renamed));
  rooms[row][column] = name;
  const { shut, mousehole, ice, rug, pillar } = manor;
  return {
    name: manor.name,
    rooms,
    shut: walls(shut),
    mousehole: walls(mousehole),
    ice: floors(ice),
    rug: floors(rug),
    pillar: floors(pillar),
  };
}

/** Equal for two manors that differ only in the order of their lists. @param {Manor} manor */
export const content = ({ name, rooms, shut, mousehole, ice, rug, pillar }) =>
  JSON.stringify([
    name,
    rooms,
    [shut, mousehole].map((pairs) => pairs.map((pair) => [...pair].sort()).sort()),
    [ice, rug, pillar].map((names) => [...names].sort()),
  ]);
