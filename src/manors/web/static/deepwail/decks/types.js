// Written by scripts/client_types.py from manors.deepwail.decks.editing, manors.deepwail.decks.vocabulary. Do not edit.

/**
 * @typedef {object} ColumnQuestion
 * @property {WantedColumn[]} wanted
 * @property {SpareChoice[]} spare
 */

/**
 * @typedef {object} EditorCard
 * @property {Record<string, string>} cells
 * @property {number | null} row
 * @property {KeptRemark[]} [doubts]
 */

/**
 * @typedef {object} EditorDeck
 * @property {string} name
 * @property {EditorCard[]} cards
 * @property {Record<string, string>} [look]
 * @property {KeptRemark[]} [notes]
 */

/**
 * @typedef {object} EditorLimits
 * @property {number} steps
 * @property {number} name
 * @property {number} text
 * @property {number} cell
 * @property {number} entries
 */

/**
 * @typedef {object} EntryKind
 * @property {string} label
 * @property {string[]} columns
 * @property {string[]} words
 * @property {string[]} pictures
 * @property {string} fallback
 */

/**
 * @typedef {object} KeptRemark
 * @property {string} code
 * @property {number | null} row
 * @property {string} column
 * @property {Record<string, string>} values
 */

/**
 * @typedef {object} MenuAmount
 * @property {string} label
 * @property {number | null} usual
 */

/**
 * @typedef {object} MenuWord
 * @property {string} label
 * @property {string} meaning
 * @property {string} symbol
 * @property {MenuAmount | null} amount
 */

/**
 * @typedef {object} Proof
 * @property {ShownProblem[]} problems
 * @property {string[]} notes
 * @property {import("../types.js").Face[][]} faces
 * @property {ShownRank[]} ranks
 * @property {number[]} left_out
 * @property {number} size
 */

/**
 * @typedef {object} ShownProblem
 * @property {string} reason
 * @property {number | null} row
 * @property {string} column
 * @property {number | null} entry
 * @property {boolean} is_doubt
 */

/**
 * @typedef {object} ShownRank
 * @property {number} entry
 * @property {string} name
 * @property {number} ep
 * @property {string} picture
 */

/**
 * @typedef {object} SpareChoice
 * @property {string} letter
 * @property {string} title
 * @property {string[]} samples
 */

/**
 * @typedef {object} Vocabulary
 * @property {Record<string, EntryKind>} kinds
 * @property {Record<string, string>} columns
 * @property {Record<string, MenuWord>} words
 * @property {Record<string, string>} conditions
 * @property {Record<string, string>} pictures
 * @property {string[]} backs
 * @property {Record<string, string>} colours
 * @property {EditorLimits} most
 */

/**
 * @typedef {object} WantedColumn
 * @property {string} column
 * @property {string} label
 * @property {string} guess
 */

export {};
