/** The game's view, as docs/protocol-deepwail.md describes it. */

/** @typedef {import("./card.js").Face} Face */

/**
 * @typedef {object} Deck
 * @property {string} name
 * @property {Face} entrance
 * @property {Face[]} cards
 * @property {Face[][]} characters Each is its calm side, then its terrified side.
 */

/**
 * @typedef {object} Board
 * @property {number} round
 * @property {number[]} scores
 * @property {"left" | "escaped" | "lost" | null} ending
 * @property {number} leaving
 * @property {number[]} deck The copies of each card.
 * @property {number | null} peeked
 * @property {boolean} hurried
 * @property {(number | null)[]} locations From the bottom up. Null is the Entrance.
 * @property {number[]} encounters
 * @property {number} reveals
 * @property {number | null} revealed
 * @property {{card: number, terrified: boolean, exhausted: boolean}[]} characters
 */

/** @typedef {{kind: string, target: number | null}} Action */
/** @typedef {{type: string, state: number, action?: Action, card?: number}} Move */
/** @typedef {{seat: number, move: Move, label: string, detail: string}} Offer */
/** @typedef {{move: number, round: number, kind: string, text: string}} Line */
/** @typedef {{signal: string | null, always_pass: boolean, take_over_in: number | null}} Partner */
/** @typedef {{total: number, rank: string | null, ranks: Record<string, number>, picture: string}} Result */

/**
 * @typedef {object} Game
 * @property {"choosing" | "playing" | "over"} phase
 * @property {number} state
 * @property {Deck} deck
 * @property {(string | null)[]} chosen
 * @property {number[]} controls
 * @property {boolean} advised
 * @property {string | null} no_coach
 * @property {string | null} unranked
 * @property {Partner[] | null} partners
 * @property {string} question
 * @property {Offer[]} offers
 * @property {Line[]} log
 * @property {Board} board This and the rest come once the characters are chosen.
 * @property {number} active
 * @property {boolean} by_hand
 * @property {boolean} retrying
 * @property {{text: string, about: string} | null} lesson
 * @property {Result | null} result
 */

/**
 * @typedef {Omit<import("../table/connection.js").View, "game"> & {game: Game}} View
 */

/** @typedef {(body: object, seat?: number) => Promise<boolean>} Send Resolves to whether the move was made. */

export {};
