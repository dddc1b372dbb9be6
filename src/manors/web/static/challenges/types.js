// Written by scripts/client_types.py from manors.tables.board. Do not edit.

/**
 * @typedef {object} ChallengeView
 * @property {string} id
 * @property {string} url
 * @property {string} game
 * @property {string} kind
 * @property {string} title
 * @property {string} description
 * @property {boolean} closed
 * @property {number} count
 * @property {boolean} count_is_exact
 * @property {boolean} is_host
 * @property {string} made
 * @property {string | null} code
 * @property {"points" | "seconds"} unit
 * @property {number} round_count
 * @property {ColumnView[]} columns
 * @property {string[]} facts
 * @property {RowView[]} board
 * @property {string | null} next
 * @property {RowView[]} struck
 * @property {RowView | null} own
 * @property {boolean | null} on_daily_boards
 */

/**
 * @typedef {object} ColumnView
 * @property {string} key
 * @property {string} title
 * @property {"points" | "seconds"} unit
 */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} url
 * @property {string} game
 * @property {string} kind
 * @property {string} title
 * @property {string} description
 * @property {boolean} closed
 * @property {number} count
 * @property {boolean} count_is_exact
 * @property {boolean} is_host
 * @property {string} made
 */

/**
 * @typedef {object} RowView
 * @property {string} id
 * @property {string} name
 * @property {number | null} place
 * @property {number | null} score
 * @property {number[]} rounds
 * @property {boolean} ended
 * @property {string | null} unranked
 * @property {string | null} mark
 * @property {Record<string, number | null>} detail
 * @property {boolean} is_you
 * @property {boolean} hidden
 * @property {string | null} beside_url
 */

export {};
