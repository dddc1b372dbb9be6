/**
 * What `manors.deepwail.decks.editing` makes. Every cell is text, as in a spreadsheet.
 *
 * @typedef {{cells: Record<string, string>, row: number | null}} Entry `row` is where an upload had it.
 * @typedef {{name: string, cards: Entry[]}} Deck
 * @typedef {Deck & {notes?: string[], revision?: string}} Draft With notes on its file, and what it was edited from.
 * @typedef {{reason: string, row: number | null, column: string, entry: number | null}} Problem
 * @typedef {{problems: Problem[], faces: import("../card.js").Face[][], size: number}} Proof
 * @typedef {{columns: string[], words: string[], pictures: string[], fallback: string}} Kind
 *
 * @typedef {object} Vocabulary
 * @property {Record<string, Kind>} kinds
 * @property {Record<string, string>} meanings
 * @property {{steps: number, name: number, text: number, cell: number, cards: number}} most
 */

export {};
