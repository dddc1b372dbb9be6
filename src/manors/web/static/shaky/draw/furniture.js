/**
 * Four pieces of furniture for each room, each in a square 20 units wide.
 * `rods` are lines, and `body`, `trim` and `glow` are filled in that order, in tones of the room's own colour.
 * The two that are on the room's card have `colours` there, for their rods, body and trim.
 */

import { BERRY, DUSK, INK, MOON, PAPER } from "./colours.js";
import { disc, slab, star } from "./picture.js";

/** @typedef {{rods?: string, body?: string, trim?: string, glow?: string, colours?: string[]}} Furniture */

/** @type {(x: number, y: number) => string} */
const flame = (x, y) => `M${x} ${y - 3}c1.8 2 1.3 3 0 3s-1.8-1 0-3z`;
/** @type {(x: number, y: number) => string} */
const bottle = (x, y) => `M${x - 0.6} ${y - 7}h1.2v2.2q1.1.6 1.1 1.8v3h-3.4v-3q0-1.2 1.1-1.8z`;
/** @type {(x: number, floor: number, heights: number[]) => string} */
const books = (x, floor, heights) =>
  heights.map((tall, book) => slab(x + book * 2.2, floor - tall, 1.7, tall)).join("");

/** @type {Record<string, Record<string, Furniture>>} By the room's name, in reading order of its corners. */
export const FURNITURE = {
  Kitchen: {
    stove: {
      colours: [INK, DUSK, MOON],
      rods: "M3 18l-1 2M17 18l1 2M5 3q4.5-4 7 0",
      body: slab(0, 8, 20, 2, 1) + slab(1.5, 9, 17, 9.5, 1.5) + slab(14.5, 0, 3, 9) + slab(4, 3, 8.5, 4.5, 1.6),
      trim: slab(12.5, 11.5, 4, 2, 0.6) + slab(12.5, 14.5, 4, 2, 0.6),
      glow: "M3.5 16.5v-2.5a3.5 3 0 0 1 7 0v2.5z",
    },
    pans: {
      colours: [INK, "#f28c3b", "#ffb36b"],
      rods: "M0 1.5h20M4.5 1.5v8M11.5 1.5v5M17.5 1.5v10",
      body: `${disc(4.5, 13, 4.5)}${slab(9, 5, 5, 6, 1.2)}M15 11.5h5a2.5 3.2 0 0 1-5 0z`,
      trim: disc(4.5, 13, 3),
      glow: disc(4.5, 13, 1.3),
    },
    cauldron: {
      rods: "M5 17l-1.5 2.5M15 17l1.5 2.5M2.5 10q-3 1.5 0 3.5M17.5 10q3 1.5 0 3.5",
      body: `${slab(2, 6.5, 16, 2.2, 1.1)}M4 8h12c4 5 1 10-6 10S0 13 4 8z`,
      trim: "M5 11q-.5 3.5 3 4.7-4.7-.2-3-4.7z",
      glow: `M4 6.5q2-3 4.5-1.2 3.5-2.6 7.5 1.2z${disc(8, 2, 1.2)}${disc(12.5, 1, 0.9)}`,
    },
    table: {
      rods: "M3 13l-1 6.5M17 13l1 6.5M4.5 5.5q-3.5 1.2 0 3.2M10.5 8l2.3-3",
      body: slab(0, 10.5, 20, 2.4, 1) + disc(7.5, 7.3, 3.6, 3.2) + disc(7.5, 3.6, 0.9),
      trim: "M4.5 10.5h11v4l-1.8 1.4-1.9-1.4-1.8 1.4-1.8-1.4-1.9 1.4-1.8-1.4z",
      glow: "M14 7.5h4a2 3 0 0 1-4 0z",
    },
  },
  Library: {
    bookcase: {
      colours: [INK, "#d9a066", "#7d2238"],
      body: "M0 0h19v2h-1l-.5 18h-16L1 2H0z",
      trim: books(3, 7, [4, 4.5, 3.5, 4.5]) + books(7.5, 13, [4.5, 3.6, 4.5, 4]) + books(3, 18.6, [4.2, 3.5, 4.2]),
      glow: books(12, 7, [3.6, 4.4]) + books(3, 13, [3.6, 4.4]) + slab(10.5, 16.9, 5.5, 1.7),
    },
    armchair: {
      colours: ["#d9a066", "#5fa86b", "#8fe0c8"],
      rods: "M4 17l-.8 2.5M16 17l.8 2.5",
      body: `M3.5 12V5q0-4 6.5-4t6.5 4v7z${slab(0.5, 9, 4.5, 8, 2.2)}${slab(15, 9, 4.5, 8, 2.2)}${slab(3, 11, 14, 6.5)}`,
      trim: slab(5, 11.5, 10, 3.4, 1.4) + disc(7.5, 5, 0.7) + disc(12.5, 5, 0.7) + disc(10, 7.8, 0.7),
    },
    globe: {
      rods: "M13.5 1.2A7.6 7.6 0 0 1 4.5 13.5M9 15v4M5 19.4h8",
      body: disc(9, 7.3, 5.8),
      trim: "M5 4.5q3-3 4.5-1.5L8 6l1.5 2-2 3.5Q6 8 4.5 7.5zM11 5.5l2.5-.5q1.3 3-1 5.5z",
    },
    pile: {
      body: slab(1, 16, 18, 4, 1) + slab(3.5, 11.6, 15, 4, 1) + slab(2.5, 8, 13, 3.2, 1),
      trim: slab(3, 17.2, 16, 1.6) + slab(3.5, 12.8, 13, 1.6) + slab(8, 3.6, 2.2, 4.4, 0.4),
      glow: flame(9.1, 3.2),
    },
  },
  Ballroom: {
    piano: {
      colours: [INK, DUSK, PAPER],
      rods: "M2.5 14v5.5M17 14v5.5M10 14v4M15.5 9V3.5",
      body: "M4 8 18 0l1 1.6L7 8.5h10q3 0 3 3v3H0v-4h2.5V8z",
      trim: slab(1.2, 11.2, 10, 2),
    },
    chandelier: {
      colours: ["#7a3a12", "#7a3a12", PAPER],
      rods: "M10 0v15M2 9.5c0 6 8 6 8 1.5 0 4.5 8 4.5 8-1.5M6 7.5c0 4 4 4 4 1 0 3 4 3 4-1",
      body: `M10 14.5l1.6 2.5-1.6 3-1.6-3z${disc(10, 4, 1.5)}`,
      trim: slab(1.2, 6.5, 1.6, 3) + slab(5.2, 4.5, 1.6, 3) + slab(13.2, 4.5, 1.6, 3) + slab(17.2, 6.5, 1.6, 3),
      glow: flame(2, 6.2) + flame(6, 4.2) + flame(14, 4.2) + flame(18, 6.2),
    },
    gramophone: {
      rods: "M5 14c-3-3-1-6 2-6M15 17h2.5v-2",
      body: `${slab(2, 14, 13, 6, 1)}M5.5 7Q11 6 13 0l5 11Q12 7.5 5.5 9.5z${disc(15.5, 5.6, 3.4, 5.6)}`,
      trim: slab(4, 16, 9, 2, 0.6),
      glow: disc(15.8, 5.6, 2, 4),
    },
    harp: {
      rods: "M7.5 3v13M10.5 5v8.5M13.5 6v4.5",
      body: `M3 1.5C9-1.5 11 6 17 3l2 2L8 18.5h3V20H1.5v-1.5H3zM5 3.5v14.3L16 5.8C11 7 9 2 5 3.5z`,
      glow: disc(4, 1.6, 1.6),
    },
  },
  Conservatory: {
    palm: {
      colours: ["#123f33", "#123f33", "#f28c3b"],
      rods: "M10 14V7",
      body: "M10 8Q3 4 0 11-1 1 10 8 9 3 3 1q8-2 7 7-1-9 7-7-6 2-7 7 11-7 10 3-3-7-10-3zM5.5 13h9l-1.5 7H7z",
      trim: slab(5, 12.6, 10, 2, 0.8),
    },
    window: {
      colours: [PAPER, PAPER, DUSK],
      body: "M2.5 18V7.5a7.5 7.5 0 0 1 15 0V18H19v2H1v-2z",
      trim: `M4.2 8q0-5.5 5.2-6.2V8zM15.8 8q0-5.5-5.2-6.2V8z${slab(4.2, 9.2, 5.2, 8)}${slab(10.6, 9.2, 5.2, 8)}`,
      glow: "M13 3.5a2 2 0 1 0 2 3 2.4 2.4 0 0 1-2-3z",
    },
    can: {
      rods: "M4.5 11C-1 9-1 17 4 17M12 17l5.5-7M5.5 9.5c0-5 6-5 6 0",
      body: "M4.5 9.5h8l1 10.5h-10zM15 8.5l2.5-2L20 10l-2.5 1.5z",
      trim: slab(4.2, 12.5, 8.6, 1.6),
    },
    tulips: {
      rods: "M4 15V7M10 15V5M16 15V8M10 13l2.5-2.5M4 13l2.5-2",
      body: "M0 14h20l-1.8 6H1.8z",
      trim: slab(3, 16, 14, 1.4, 0.7),
      glow: ["M1.5 3", "M7.5 0", "M13.5 4"]
        .map((at) => `${at}l1.4 1.2 1.1-1.2 1.1 1.2 1.4-1.2c1 6.5-6 6.5-5 0z`)
        .join(""),
    },
  },
  Cellar: {
    stairs: {
      colours: [INK, "#5e3a26", "#d9a066"],
      rods: "M1 .6l17 11M3 2v5M9 6v5M15 10v6",
      body: "M0 6h5.5v4.5h5V15h5v4H20v1H0z",
      trim: slab(0, 6, 6, 1.2) + slab(5.5, 10.5, 5.5, 1.2) + slab(10.5, 15, 5.5, 1.2),
    },
    lantern: {
      colours: [INK, INK, "#b86a12"],
      rods: "M19.5 0v5M19.5 1.5H10V5",
      body: `M10 4l5.5 4h-11zM5.5 8h9l-1 10h-7z${slab(5.5, 17.5, 9, 1.8, 0.8)}`,
      trim: "M7 9.2h6l-.7 7.5H7.7z",
      glow: "M10 10.5c3 3.5 2 5.5 0 5.5s-3-2 0-5.5z",
    },
    barrel: {
      rods: "M16 13h3v2",
      body: "M4 2h10.5q4.5 9 0 18H4Q-.5 11 4 2z",
      trim: "M2.6 5.5h13.3l.4 1.5H2.2zM2.2 15h14.1l-.4 1.5H2.6z",
      glow: disc(19, 18, 0.8, 1.1),
    },
    bottles: {
      body:
        slab(0, 8, 20, 1.6, 0.6) +
        slab(0, 18.2, 20, 1.8, 0.6) +
        bottle(4, 8) +
        bottle(14, 8) +
        bottle(9.5, 18.2) +
        bottle(16, 18.2),
      trim: bottle(9, 8) + slab(1.5, 13, 5, 5.2, 1.3),
      glow: slab(2, 11.8, 4, 1.4, 0.5),
    },
  },
  Bathroom: {
    tub: {
      colours: ["#ffc857", PAPER, "#ffa3ad"],
      rods: "M4.5 17l-1 2.5M15.5 17l1 2.5M2 10V3c0-3.5 5-3.5 5 0",
      body: `${slab(0, 9.5, 20, 2, 1)}M1.2 11h17.6q0 7-6 7H7.2q-6 0-6-7zM4.5 4.5a2.5 2 0 0 1 5 0z`,
      trim: `M7 9.5a2 2 0 0 1 3-1.8 2.7 2.7 0 0 1 5-.2 2 2 0 0 1 3 2z${disc(14, 3.2, 1.2)}${disc(17.3, 4.8, 0.8)}`,
    },
    basin: {
      colours: [PAPER, PAPER, MOON],
      body: `${disc(10, 5, 4.4, 5)}M2.5 11h15q-.5 4-5.8 4.5l.8 4.5h-5l.8-4.5Q3 15 2.5 11z`,
      trim: disc(10, 5, 3.1, 3.7) + slab(2, 10.6, 16, 1.3, 0.6),
    },
    towels: {
      rods: "M.5 5.5h19M.5 4v15.5M19.5 4v15.5",
      body: slab(3, 4.2, 7.5, 13, 1.2) + slab(11.7, 4.2, 5.5, 9, 1.2),
      trim: slab(3, 12, 7.5, 1.1) + slab(3, 14.2, 7.5, 1.1),
      glow: slab(11.7, 10, 5.5, 1.3),
    },
    toilet: {
      rods: "M16.5 4v10M11 3v5",
      body: `${slab(10, 0, 9.5, 5, 1)}M4 13h14q0 3.5-3.5 4l1 3H8l1-2.5Q4 17 4 13z`,
      trim: slab(3.5, 11.5, 11.5, 1.6, 0.8),
      glow: disc(11, 8.6, 0.9, 1.3),
    },
  },
  Nursery: {
    horse: {
      colours: [BERRY, PAPER, INK],
      rods: "M.5 16q9.5 7 19 0M6 12l-2 5.5M13 12l2.5 5.5M4.5 9Q1 8 1.2 12.5",
      body: "M6 8h5l2-6 .5-2 1.5 1.5L19.5 5l-1.2 2-2.8-.8V10q0 3-3 3H6.5C3 13 3 8 6 8z",
      trim: disc(15.6, 3.6, 0.6),
      glow: "M7 7.8h4.2c0 4-4.2 4-4.2 0z",
    },
    mobile: {
      colours: [PAPER, PAPER, PAPER],
      rods: "M10 0v3M2 5q8-4.5 16 0M3 4.5V9M10 3v9M17 4.5V8",
      glow: `${star(3, 11, 3)}${star(17, 10, 3)}M10.5 12a4 4 0 1 0 3.3 6 4.2 4.2 0 0 1-3.3-6z`,
    },
    cradle: {
      rods: "M1.5 17.5q8.5 4 17 0M6 15l-1 3.5M14 15l1 3.5",
      body: "M1 10Q1 2 9.5 2L8 9.5h11q0 6.5-6 6.5H7q-6 0-6-6z",
      trim: "M9 9.5q5-4.5 9 0z",
      glow: star(10, 12.8, 2),
    },
    train: {
      body: `M11 5h8.5v2h-1v9H2V10h1.5L2.8 6h4.4l-.7 4H12V7h-1z${disc(5, 17.5, 2.4)}${disc(14.5, 16.5, 3.4)}`,
      trim: disc(5, 17.5, 1) + disc(14.5, 16.5, 1.6) + disc(5.5, 3.6, 1.4) + disc(8.8, 1.8, 1.8),
      glow: slab(13.5, 8, 3.5, 3.4, 0.6),
    },
  },
  Attic: {
    cobweb: {
      colours: [PAPER, PAPER, PAPER],
      rods: "M0 0l18 2M0 0l16 11M0 0l9 17M0 0l1 19M15 1.7q-4 3-2.5 6.9-5.5.4-5.3 5Q4 12 .8 15.5M8.5 1q-2.3 1.7-1.3 4-3 .2-3.1 2.8Q2 7 .5 9",
    },
    window: {
      colours: [INK, "#5e3a26", DUSK],
      body: "M10 0l10 9-1.2 1.4L17 9v10H3V9l-1.8 1.4L0 9z",
      trim: `M9.4 4 5 8v2.5h4.4zM10.6 4 15 8v2.5h-4.4z${slab(5, 11.7, 4.4, 5.3)}${slab(10.6, 11.7, 4.4, 5.3)}`,
      glow: star(12.6, 8.4, 1.6),
    },
    clock: {
      body: `M3.5 4a4.5 4 0 0 1 9 0v4.5h-1.2V17H13v3H3v-3h1.7V8.5H3.5z`,
      trim: `${slab(6.3, 9.5, 3.4, 7, 1)}${disc(8, 4.5, 3)}`,
      glow: disc(8, 14.5, 1.2),
    },
    rocker: {
      rods: "M2 17.5q8 4.5 17-.5M6 13l-1 5.5M13 13l2.5 5M5 13l.5-4.5H14",
      body: `M14.5 1q2-1.5 3.2.5L15 14H4.5v-2.2h8z`,
      glow: slab(5.5, 10, 7, 2, 1),
    },
  },
  Observatory: {
    telescope: {
      colours: [PAPER, "#d9a066", PAPER],
      rods: "M9.5 10l-4.5 9.5M9.5 10l4.5 9.5M9.5 10v9",
      body: `M.5 11.5 5 8.8 4.7 8 15 1.6l3.2 5.6L7 12.2l-.4-.7-5 2.2z${disc(9.5, 10.3, 1.6)}`,
      trim: "M13.8 1.6 16.4 0 20 6.6l-2.8 1.3z",
      glow: star(4, 3, 2.6),
    },
    planet: {
      colours: [PAPER, "#f28c3b", "#ffb36b"],
      rods: "M4.5 9.5C-4 16 4 17 11 13s13-10 4-7",
      body: disc(10, 10, 6),
      trim: "M4.6 7.5Q9 7 12.5 4.6l2 1.5Q10 9.5 4 9.8z",
      glow: star(17, 16.5, 2.2) + star(3, 3, 1.7),
    },
    orrery: {
      rods: "M10 6v12M10 15H2.5v-4M10 12.5h7.5V8",
      body: `M5 20q0-3 5-3t5 3z${disc(2.5, 9.5, 2.2)}`,
      trim: disc(17.5, 6.5, 1.8),
      glow: disc(10, 4, 3.6),
    },
    chart: {
      body: slab(1, 2, 18, 15) + slab(0, 0.5, 20, 2.4, 1.2) + slab(0, 16.5, 20, 2.4, 1.2),
      trim: "M15 4.5a3 3 0 1 0 2.2 5 3.3 3.3 0 0 1-2.2-5z",
      glow: star(4.5, 7, 1.7) + star(8.5, 10, 1.7) + star(5.5, 13.5, 1.4) + star(13, 13.5, 1.7),
    },
  },
  Laboratory: {
    flask: {
      colours: [INK, PAPER, BERRY],
      body: `M7.5 5h5v5l5.5 7.5q1 2.5-2 2.5H4q-3 0-2-2.5L7.5 10z${slab(6.5, 4, 7, 1.8, 0.9)}`,
      trim: `M6.3 13.5h7.4l3 4.3q.3 1-1 1H4.3q-1.3 0-1-1z${disc(9, 1.8, 1.3)}${disc(13, 1, 0.9)}`,
      glow: disc(8.5, 16.5, 1) + disc(12, 15.5, 0.7),
    },
    tubes: {
      colours: [INK, PAPER, "#9a4fd6"],
      rods: "M.5 7h19M1 7v12.5h18V7",
      body: slab(3, 1, 3.6, 16.5, 1.8) + slab(8.2, 3, 3.6, 14.5, 1.8) + slab(13.4, 1, 3.6, 16.5, 1.8),
      trim: slab(3.7, 9, 2.2, 7.8, 1.1) + slab(14.1, 6, 2.2, 10.8, 1.1),
      glow: slab(8.9, 11, 2.2, 5.8, 1.1),
    },
    microscope: {
      rods: "M11 6c7 1 7 10 1 12M3 14h9",
      body: `M9.5 0l3.5 1.5-4 9.5-3.5-1.5z${slab(2, 17.5, 15, 2.5, 1)}`,
      trim: disc(11, 6, 1.7),
      glow: slab(4.5, 12, 4, 1.3, 0.5),
    },
    coil: {
      rods: "M3 8v9M17 8v9M1 11h4M1 14h4M15 11h4M15 14h4",
      body: slab(0, 17, 20, 3, 1),
      trim: disc(3, 6, 2.8) + disc(17, 6, 2.8),
      glow: "M11.5 0 7 7h2.7l-1.2 6L13 5h-2.7z",
    },
  },
  Gallery: {
    portrait: {
      colours: [INK, "#d9a066", DUSK],
      rods: "M5 3.5l5-3 5 3",
      body: slab(2, 3, 16, 17, 1),
      trim: slab(4, 5, 12, 13),
      glow: `${disc(10, 9.8, 2.7, 3)}M5.5 18q0-4.8 4.5-4.8t4.5 4.8z`,
    },
    bust: {
      colours: [INK, PAPER, MOON],
      body: `${disc(10, 3.8, 3.2, 3.8)}M8.5 7h3v1.5q4.5.5 4.5 2.5l-3.5 2.5h-5L4 11q0-2 4.5-2.5z`,
      trim: slab(5.5, 13.5, 9, 1.5, 0.6) + slab(7, 14.5, 6, 4.5) + slab(5, 18.4, 10, 1.6, 0.6),
    },
    easel: {
      rods: "M10 0 4 19.5M10 0l6 19.5M1.5 14h17",
      body: slab(2.5, 3, 15, 10.5, 0.6),
      trim: "M4 12l4-6 3 4 2-2 3 4z",
      glow: disc(14, 5.8, 1.4),
    },
    vase: {
      rods: "M7 3C1 1 1 8 5 8M13 3c6-2 6 5 2 5",
      body: "M6 0h8l-1.5 4c6 3 4 10-.5 13.5l2 2.5H6l2-2.5C3.5 14 1.5 7 7.5 4z",
      trim: slab(4.3, 8.5, 11.4, 2.6),
      glow: disc(10, 13.8, 1.2),
    },
  },
  Armoury: {
    helmet: {
      colours: [INK, "#d5d3f0", INK],
      body: "M3.5 12a6.5 7 0 0 1 13 0v5l1.5 3H2l1.5-3z",
      trim: slab(5, 10.5, 10, 1.8, 0.9) + [6.8, 9.5, 12.2].map((x) => slab(x, 14, 1, 3.6, 0.5)).join(""),
      glow: "M9 5.5C8 0 15-1.5 19 3.5c-4-1.5-7-1-8 2z",
    },
    shield: {
      colours: [INK, PAPER, BERRY],
      body: "M10 0q4 2.5 8.5 2.5Q19 15 10 20 1 15 1.5 2.5 6 2.5 10 0z",
      trim: "M10 1.8q3.5 2 7 2.2 0 9.8-7 14.2Q3 13.8 3 4q3.5-.2 7-2.2z",
      glow: star(10, 9.3, 4.2),
    },
    swords: {
      rods: "M2 13l5 5M18 13l-5 5M5 15l-3.5 3.5M15 15l3.5 3.5",
      body: "M19.5.5l-.8 3.3L6 16l-2-2L16.2 1.3z",
      trim: "M.5.5l.8 3.3L14 16l2-2L3.8 1.3z",
      glow: disc(1.3, 18.7, 1.3) + disc(18.7, 18.7, 1.3),
    },
    cannon: {
      body: `M1 11.5q-1-3.5 2.5-4.5L17 3l1.5 4.5L5.5 14Q2 15 1 11.5z${disc(8, 15, 5)}`,
      trim: disc(8, 15, 3.4) + disc(16, 18.2, 1.7) + disc(18.3, 15.6, 1.7),
      glow: disc(8, 15, 1.2),
    },
  },
};
