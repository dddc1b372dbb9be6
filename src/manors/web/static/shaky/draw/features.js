/** What other manors have that the rulebook's has not. Each is known by its shape, without its colour. */

import { BERRY, CANDLE, faint, INK, mix, NIGHT, PAPER, ROSE, WOOD } from "./colours.js";
import { disc, line, placed, slab, solid } from "./picture.js";

/** @typedef {import("./picture.js").Picture} Picture */
/** @typedef {import("./plan.js").Layout} Layout */

const FROST = "#d8f3ff";
const STONE = "#ecd5a8";
const BRICK = "#b4553c";
const SLATE = "#39344f";
const MOUSE = "#cfc8dc";

/** @type {(count: number, part: (index: number) => string) => string} */
const repeated = (count, part) => Array.from({ length: count }, (_, index) => part(index)).join("");

/** @type {(x: number, y: number, from: number, to: number, count: number) => string} */
const spokes = (x, y, from, to, count) =>
  repeated(count, (spoke) => {
    const [sin, cos] = [Math.sin((2 * Math.PI * spoke) / count), Math.cos((2 * Math.PI * spoke) / count)];
    return `M${x + sin * from} ${y + cos * from}L${x + sin * to} ${y + cos * to}`;
  });

/** @type {(x: number, y: number, radius: number) => string} */
const snowflake = (x, y, radius) =>
  spokes(x, y, 0, radius, 6) +
  repeated(6, (arm) => {
    /** @type {(swing: number, reach: number) => string} */
    const at = (swing, reach) =>
      `${x + Math.sin((arm * Math.PI) / 3 + swing) * reach} ${y + Math.cos((arm * Math.PI) / 3 + swing) * reach}`;
    return `M${at(-0.33, radius * 0.85)}L${at(0, radius * 0.55)}L${at(0.33, radius * 0.85)}`;
  });

/**
 * What lies on a floor, over a room 64 units wide. Both are dark enough for a ghost to show on them.
 * @type {Record<string, (colour: string) => Picture>}
 */
export const COVERINGS = {
  plain: () => [],
  ice(colour) {
    const edge =
      "M2 5l3-3 11 1.5L27 1l12 2 11-2 12 2 1 12-2 11 2 13-1.5 10 1 11-4 3-12-2-11 2-13-1.5-10 1.5-10-2-1-12 2-11-2-12z";
    return [
      { d: edge, fill: mix(colour, "#7cc9f5", 0.68), stroke: FROST, width: 1.3 },
      solid(faint(FROST, 0.3), "M30 3h11L3 41V30zM45 3h3L3 48v-3zM61 30v7L37 61h-7z"),
      line(FROST, 1, snowflake(32, 13, 7) + snowflake(32, 52, 6) + snowflake(11, 32, 4) + snowflake(53, 32, 4)),
    ];
  },
  rug(colour) {
    const wool = mix(colour, "#5a1428", 0.42);
    const zigzag = repeated(10, () => "l2.4-3 2.4 3");
    return [
      line(
        mix(PAPER, colour, 0.15),
        1,
        repeated(19, (tassel) => `M${5 + tassel * 3} 1.5v61`),
      ),
      solid(wool, slab(3, 6, 58, 52, 1.5)),
      line(mix(wool, CANDLE, 0.65), 1.1, `${slab(5.5, 8.5, 53, 47, 1)}M8 14${zigzag}M8 53${zigzag}`),
      solid(mix(wool, NIGHT, 0.3), "M32 17l22 15-22 15-22-15z"),
      line(mix(wool, CANDLE, 0.45), 1, "M32 17l22 15-22 15-22-15z"),
    ];
  },
};

const mouse = () => [
  line(ROSE, 0.7, "M4 1q3.5 1.5 3.5-1.5t2-2"),
  solid(MOUSE, `M-6 2Q-3-3 1-3t4 5z${disc(-2.2, -2.6, 1.9)}`),
  solid(ROSE, disc(-2.2, -2.6, 1.1) + disc(-6, 1.7, 0.7)),
  solid(INK, disc(-3.7, 0.4, 0.45)),
];

/**
 * A dark arch on each side of each mousehole, and its mouse.
 * @param {Layout} layout
 * @param {boolean} [quiet] Dim and without the mouse, which from afar would pass for an object.
 * @returns {Picture}
 */
export function mouseholesPicture({ doorways, rooms, wall }, quiet = false) {
  return doorways
    .filter(({ mousehole }) => mousehole)
    .flatMap(({ x, y, width, rooms: [one, other] }) => {
      const isInUprightWall = rooms[one].y === rooms[other].y;
      const [across, down] = isInUprightWall ? [wall + 13, width] : [width, wall + 13];
      const arch = slab(x - across / 2, y - down / 2, across, down, width / 2);
      const [dx, dy] = isInUprightWall ? [-11, -11] : [0, 14];
      return [
        { d: arch, fill: NIGHT, stroke: faint(STONE, quiet ? 0.25 : 1), width: 1.4 },
        placed(x + dx, y + dy, quiet ? [] : mouse()),
      ];
    });
}

/**
 * The outlines of the pillars and the solid cells, which stand as high as the walls.
 * @param {Layout} layout
 */
export const blocksPath = ({ rooms, solid: cells }) =>
  [
    ...rooms.map(({ x, y, pillar }) => (pillar ? disc(x, y, pillar) : "")),
    ...cells.map(({ x, y, size }) => slab(x - size / 2, y - size / 2, size, size)),
  ].join("");

/**
 * From above, a solid cell is a slate roof, a pillar a fluted stone, and a shut wall a bricked-up doorway.
 * @param {Layout} layout
 * @returns {Picture}
 */
export function blockTopsPicture({ rooms, solid: cells, shut, wall }) {
  const roofs = cells.flatMap(({ x, y, size }) => {
    const slates = repeated(7, (row) => {
      const count = 7 - (row % 2);
      return `M${(row % 2) * 4.5 - 31.5} ${row * 9 - 30}${repeated(count, () => "a4.5 5.5 0 0 0 9 0")}`;
    });
    const roof = [solid(SLATE, slab(-32, -32, 64, 64)), line(mix(SLATE, NIGHT, 0.6), 1, slates)];
    return placed(x, y, roof, size / 64);
  });
  const pillars = rooms
    .filter(({ pillar }) => pillar)
    .flatMap(({ x, y, pillar }) => [
      solid(mix(STONE, WOOD, 0.55), disc(x, y, pillar)),
      line(STONE, pillar / 4, spokes(x, y, 0, pillar * 0.86, 12)),
      solid(STONE, disc(x, y, pillar * 0.6)),
    ]);
  const bricks = shut.flatMap(({ x, y, rooms: [one, other] }) => {
    const isUpright = rooms[one].y === rooms[other].y;
    /** @type {(along: number, aside: number, long: number, wide: number) => string} */
    const piece = (along, aside, long, wide) =>
      isUpright ? slab(x + aside, y + along, wide, long, 0.4) : slab(x + along, y + aside, long, wide, 0.4);
    const half = wall / 2 + 0.8;
    const courses =
      repeated(6, (brick) => piece(brick * 7 - 20.6, -half + 0.4, 6.2, half - 0.8)) +
      repeated(5, (brick) => piece(brick * 7 - 17.1, 0.4, 6.2, half - 0.8));
    return [solid(INK, piece(-21.2, -half, 42.4, 2 * half)), solid(mix(BRICK, BERRY, 0.2), courses)];
  });
  return [...roofs, ...pillars, ...bricks];
}
