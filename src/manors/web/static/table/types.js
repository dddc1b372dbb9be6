// Written by scripts/client_types.py from manors.tables.views. Do not edit.

/**
 * @typedef {object} AwardView
 * @property {string} icon
 * @property {string} title
 * @property {string} reason
 * @property {number[]} seats
 */

/**
 * @typedef {object} CupView
 * @property {number} game
 * @property {string[]} titles
 * @property {Place[]} places
 * @property {boolean} finished
 * @property {AwardView[]} awards
 */

/**
 * @typedef {object} Place
 * @property {number} seat
 * @property {number} place
 * @property {number} wins
 * @property {number} points
 */

/**
 * @typedef {object} SeatView
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} ready
 * @property {any} options
 * @property {boolean} here
 * @property {boolean} vacant
 * @property {"pumpkin" | "moon" | "mushroom" | "hat" | "star" | "teapot" | "candle" | "cloud" | "acorn" | "skull"} character
 * @property {"blue" | "pink" | "green" | "yellow" | "purple" | "orange" | "teal" | "red" | "white" | "brown"} colour
 * @property {number} wins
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
 * @property {boolean} locked
 * @property {"host" | "server" | null} ready_made_names
 * @property {number} kept_out
 * @property {number} games_played
 * @property {boolean} has_cup
 * @property {CupView | null} cup
 */

/**
 * @typedef {object} View
 * @property {"view"} type
 * @property {number} seq
 * @property {TableView} table
 * @property {You} you
 * @property {boolean} may_sit
 * @property {any} game
 */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {boolean} host
 */

export {};
