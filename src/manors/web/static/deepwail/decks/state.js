/** The deck that is being edited. */

import { EditorState } from "../../designs/state.js";

/**
 * `putAside` holds, by column, the effect that a switch between menus and own words would otherwise erase.
 * @typedef {import("./types.js").EditorCard & {putAside?: Record<string, string | undefined>}} Card
 */
/** @typedef {{name: string, cards: Card[], look?: Record<string, string>}} Deck */
/** @typedef {import("./types.js").Proof} Proof */

/** @type {import("../../designs/state.js").Format<Deck, Proof>} */
const FORMAT = {
  content: ({ name, cards, look = {} }) =>
    JSON.stringify([
      name,
      Object.entries(look).sort(),
      cards.map(({ cells, doubts }) => [
        Object.entries(cells)
          .filter(([, cell]) => cell)
          .sort(),
        doubts?.length ?? 0,
      ]),
    ]),
  forServer: ({ name, cards, look }, notes) => ({
    name,
    look,
    cards: cards.map(({ cells, row, doubts }) => ({ cells, row, doubts })),
    notes: notes?.filter((note) => typeof note !== "string"),
  }),
  unchecked: { problems: [], notes: [], faces: [], ranks: [], left_out: [], size: 0 },
};

/** @extends {EditorState<Deck, Proof>} */
export class DeckState extends EditorState {
  /**
   * @param {import("../../designs/state.js").Opening<Deck, Proof>} opening
   * @param {() => void} onProof
   */
  constructor(opening, onProof) {
    super(opening, FORMAT, onProof);
  }

  get deck() {
    return this.design;
  }

  get card() {
    return this.deck.cards[this.selected];
  }

  /**
   * The notes on the uploaded file, as sentences. Drafts from the first release hold them so already.
   * @returns {string[]}
   */
  get noteSentences() {
    const coded = this.notes.some((note) => typeof note !== "string") ? this.proof.notes : [];
    return [...this.notes.filter((note) => typeof note === "string"), ...coded];
  }

  /**
   * Change the selected card's cells. One that is set to null goes. Changing a cell settles the doubts about it.
   * @param {Record<string, string | null>} changes
   * @param {{isTyped?: boolean, others?: Partial<Card>}} [options]
   */
  changeCard(changes, { isTyped = false, others = {} } = {}) {
    const merged = Object.entries({ ...this.card.cells, ...changes }).filter(([, cell]) => cell !== null);
    const cells = /** @type {Record<string, string>} */ (Object.fromEntries(merged));
    const doubts = this.card.doubts?.filter((doubt) => !(doubt.column in changes));
    const cards = this.deck.cards.map((card) => (card === this.card ? { ...card, cells, doubts, ...others } : card));
    this.change({ cards }, isTyped ? `${this.selected} ${Object.keys(changes)}` : "");
  }

  /** @param {Deck} deck */
  replace(deck) {
    // The last verdict names cards by their places, so it lapses when they move.
    const { notes, size } = this.proof;
    if (deck.cards.length !== this.deck.cards.length) this.proof = { ...FORMAT.unchecked, notes, size };
    super.replace(deck);
  }
}
