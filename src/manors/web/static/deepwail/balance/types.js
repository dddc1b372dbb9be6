// Written by scripts/client_types.py from manors.adapters.deepwail.coaching.balance. Do not edit.

/**
 * @typedef {object} AbilityUses
 * @property {string} partner
 * @property {number} each_game
 */

/**
 * @typedef {object} Balance
 * @property {"solving" | "ready"} status
 * @property {number} progress
 * @property {number} ahead
 * @property {string} doing
 * @property {BalancePair[]} pairs
 * @property {BalanceRank[]} ranks
 * @property {number[]} suggested_ranks
 * @property {BalanceAbility[]} abilities
 * @property {string[]} warnings
 */

/**
 * @typedef {object} BalanceAbility
 * @property {import("../types.js").Face} face
 * @property {AbilityUses[]} uses
 */

/**
 * @typedef {object} BalancePair
 * @property {string} title
 * @property {boolean} exact
 * @property {number} expected
 * @property {number} games
 * @property {number[]} ranks
 * @property {number} lost_rounds
 */

/**
 * @typedef {object} BalanceRank
 * @property {string} name
 * @property {number} lowest
 * @property {PairChance[]} chances
 */

/**
 * @typedef {object} PairChance
 * @property {string} title
 * @property {boolean} exact
 * @property {number} chance
 */

export {};
