// Written by scripts/client_types.py from manors.adapters.shaky.editing. Do not edit.

/**
 * @typedef {object} Furnishing
 * @property {string} name
 * @property {string} colour
 * @property {string} pattern
 */

/**
 * @typedef {object} ManorJson
 * @property {string} name
 * @property {string[][]} rooms
 * @property {string[][]} shut
 * @property {string[][]} mousehole
 * @property {string[]} ice
 * @property {string[]} rug
 * @property {string[]} pillar
 */

/**
 * @typedef {object} ManorOpening
 * @property {ManorJson} design
 * @property {Proof} proof
 * @property {Parts} parts
 */

/**
 * @typedef {object} Parts
 * @property {Furnishing[]} rooms
 * @property {number} side
 * @property {number} room_size
 * @property {number} wall
 * @property {number} doorway
 * @property {number} mousehole
 * @property {number} pillar
 * @property {number} longest_name
 */

/**
 * @typedef {object} Proof
 * @property {ShownProblem[]} problems
 */

/**
 * @typedef {object} ShownProblem
 * @property {string} reason
 * @property {[number, number][]} cells
 * @property {boolean} is_wall
 */

/**
 * @typedef {object} Verdict
 * @property {"easy" | "medium" | "hard" | "fiendish"} rating
 * @property {number} seconds
 * @property {number} rulebook_seconds
 * @property {number} unfinished
 * @property {number} limit
 */

export {};
