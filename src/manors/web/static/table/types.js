// Written by scripts/client_types.py from manors.tables.views. Do not edit.

/**
 * @typedef {object} SeatView
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} ready
 * @property {any} options
 * @property {boolean} here
 * @property {boolean} vacant
 */

/**
 * @typedef {object} TableView
 * @property {string} id
 * @property {string} game
 * @property {string} title
 * @property {string | null} code
 * @property {"lobby" | "playing" | "over"} status
 * @property {any} settings
 * @property {[number, number]} seat_range
 * @property {string[]} bot_levels
 * @property {number} spectators
 * @property {string | null} next
 * @property {SeatView[]} seats
 */

/**
 * @typedef {object} View
 * @property {"view"} type
 * @property {number} seq
 * @property {TableView} table
 * @property {You} you
 * @property {any} game
 */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {boolean} host
 */

export {};
