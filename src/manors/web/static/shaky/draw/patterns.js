/** Floor patterns, by the names that the plan gives them. Each is a path to fill, over a room 64 units wide. */

import { disc, slab, star } from "./picture.js";

/**
 * One motif in each cell of a grid that runs a little past the room.
 * @param {number} across
 * @param {number} down
 * @param {(x: number, y: number, row: number, column: number) => string} motif
 * @param {number} [stagger] How far each other row is shifted.
 */
function tiled(across, down, motif, stagger = across / 2) {
  let path = "";
  for (let row = 0; row * down < 64 + down; row++) {
    for (let column = 0; column * across < 64 + across; column++) {
      path += motif(column * across - (row % 2) * stagger, row * down, row, column);
    }
  }
  return path;
}

/** @type {Record<string, () => string>} */
export const PATTERNS = {
  checks: () => tiled(16, 8, (x, y) => slab(x, y, 8, 8)),
  herringbone: () => tiled(16, 8, (x, y) => `M${x} ${y - 6}l8 6 8-6v4l-8 6-8-6z`, 0),
  diamonds: () => tiled(64 / 6, 16, (x, y) => `M${x} ${y - 8}l5.33 8-5.33 8-5.33-8z`, 0),
  leaves: () =>
    tiled(64 / 6, 8, (x, y, row) =>
      row % 2 ? `M${x - 3} ${y + 3}q0-6 6-6 0 6-6 6z` : `M${x - 3} ${y - 3}q6 0 6 6-6 0-6-6z`,
    ),
  cobbles: () =>
    tiled(64 / 6, 8, (x, y, row, column) => {
      const worn = ((row * 5 + column * 3) % 4) * 0.3;
      return slab(x + 0.6, y + 0.6 + worn / 2, 9.5 - worn, 6.9 - worn, 2.4 + worn / 2);
    }),
  hexagons: () => tiled(64 / 7, 8, (x, y) => `M${x} ${y - 4.6}l4 2.3v4.6l-4 2.3-4-2.3v-4.6z`),
  stars: () => tiled(16, 8, (x, y) => star(x, y, 3.2) + disc(x + 8, y, 0.7)),
  planks: () =>
    tiled(
      8,
      64,
      (x, y, _row, column) => {
        const joint = 8 + ((column * 23) % 48);
        return slab(x + 0.5, y, 7, joint) + slab(x + 0.5, y + joint + 0.8, 7, 64);
      },
      0,
    ),
  // Each inner outline runs against the outer one, and so is a hole.
  rings: () =>
    tiled(16, 16, (x, y) => `${disc(x, y, 6.5)}M${x - 4} ${y}a4 4 0 1 0 8 0a4 4 0 1 0-8 0z${disc(x, y, 1.2)}`),
  triangles: () => tiled(64 / 6, 8, (x, y) => `M${x} ${y}l5.33 8h-10.66z`),
  frames: () => tiled(16, 64 / 5, (x, y) => `${slab(x + 1.5, y + 1.5, 13, 9.8)}M${x + 4} ${y + 4}v4.8h8v-4.8z`),
  scales: () => tiled(64 / 6, 64 / 10, (x, y) => `M${x} ${y}a5.33 6.4 0 0 0 10.66 0a5.33 3.8 0 0 1-10.66 0z`),
};
