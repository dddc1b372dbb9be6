/** The deck that is being edited: its changes, undoing them, keeping them, checking them and saving them. */

import { api, Refusal } from "../../api.js";
import { deckAddress, findDraft, keepDraft, newAddress, newKey, watchDrafts } from "./drafts.js";
import { DECKS } from "./exports.js";

/** @typedef {import("./drafts.js").Card} Card */
/** @typedef {{name: string, cards: Card[], look?: Record<string, string>}} Deck */
/** @typedef {import("./types.js").Proof} Proof */

const PAUSE_MS = 120;
const RETRY_MS = 3000;
const MOST_UNDOS = 200;

/** @type {Proof} */
const UNCHECKED = { problems: [], notes: [], faces: [], ranks: [], left_out: [], size: 0 };

/** @param {Deck} deck */
const content = ({ name, cards, look = {} }) =>
  JSON.stringify([
    name,
    Object.entries(look).sort(),
    cards.map(({ cells, doubts }) => [
      Object.entries(cells)
        .filter(([, cell]) => cell)
        .sort(),
      doubts?.length ?? 0,
    ]),
  ]);

/** @param {Deck} deck */
const forServer = ({ name, cards, look }) => ({
  name,
  look,
  cards: cards.map(({ cells, row, doubts }) => ({ cells, row, doubts })),
});

export class EditorState {
  /**
   * @param {{id: string, revision: string, deck: Deck, proof: Proof}} opening As the server has it. A new deck has no id.
   * @param {() => void} onProof Called when the server's verdict on the deck arrives.
   */
  constructor({ id, revision, deck, proof }, onProof) {
    const isDraft = new URLSearchParams(location.search).has("draft");
    this.id = id;
    this.address = isDraft ? location.pathname + location.search : id ? deckAddress(id) : newAddress();
    const draft = findDraft(this.address);
    this.saved = deck;
    this.savedRevision = revision;
    /** The revision that the changes were made to. */
    this.revision = draft?.revision ?? revision;
    /** Set while a request to add the deck has had no answer, so that trying again cannot add it twice. */
    this.key = draft?.key ?? "";
    /** @type {Deck} */
    this.deck = draft ? { name: draft.name, cards: draft.cards, look: draft.look } : deck;
    this.notes = draft?.notes ?? [];
    this.selected = 0;
    this.proof = draft ? UNCHECKED : proof;
    /** Why the last check could not be made. @type {Refusal | null} */
    this.refusal = null;
    this.isKept = true;
    this.onProof = onProof;
    /** @type {{deck: Deck, selected: number}[]} */
    this.past = [];
    this.lastField = "";
    this.timer = 0;
    this.checking = Promise.resolve();
    /** @type {Deck | null} */
    this.checked = null;
    this.keep();
    watchDrafts((address) => {
      if (address !== this.address || !this.isChanged) return;
      this.address = newAddress(location.pathname);
      this.key = "";
      this.keep();
    });
  }

  get isChanged() {
    return content(this.deck) !== content(this.saved);
  }

  get card() {
    return this.deck.cards[this.selected];
  }

  /** The notes on the uploaded file, as sentences. Drafts from the first release hold them so already. */
  get noteSentences() {
    const coded = this.notes.some((note) => typeof note !== "string") ? this.proof.notes : [];
    return [...this.notes.filter((note) => typeof note === "string"), ...coded];
  }

  /**
   * @param {Partial<Deck>} changes
   * @param {string} [field] Changes in a row to one field are undone as one.
   */
  change(changes, field = "") {
    if (!field || field !== this.lastField) {
      this.past = [...this.past.slice(-MOST_UNDOS), { deck: this.deck, selected: this.selected }];
    }
    this.lastField = field;
    this.replace({ ...this.deck, ...changes });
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

  undo() {
    const before = this.past.pop();
    if (!before) return;
    this.selected = before.selected;
    this.lastField = "";
    this.replace(before.deck);
  }

  /** @param {Deck} deck */
  replace(deck) {
    // The last verdict names cards by their places, so it lapses when they move.
    const { notes, size } = this.proof;
    if (deck.cards.length !== this.deck.cards.length) this.proof = { ...UNCHECKED, notes, size };
    this.deck = deck;
    this.checked = null;
    this.keep();
    this.checkSoon(PAUSE_MS);
  }

  keep() {
    if (!this.isChanged) this.revision = this.savedRevision;
    const { notes, revision, key } = this;
    const draft = this.isChanged || (key && !this.id) ? { ...this.deck, notes, revision, key } : null;
    this.isKept = keepDraft(this.address, draft) || !draft;
    if ((draft || this.id) && location.pathname + location.search !== this.address) {
      history.replaceState(null, "", this.address);
    }
  }

  /** @param {number} delay */
  checkSoon(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), delay);
  }

  /** One question is out at a time, however fast the typing. */
  check() {
    clearTimeout(this.timer);
    this.checking = this.checking.then(() => this.askForProof());
    return this.checking;
  }

  async askForProof() {
    const { deck } = this;
    if (deck === this.checked) return;
    const notes = this.notes.filter((note) => typeof note !== "string");
    const answer = await api("POST", `${DECKS}/proof`, { ...forServer(deck), notes }).catch((refusal) => refusal);
    if (deck !== this.deck) return;
    this.refusal = answer instanceof Refusal ? answer : null;
    if (this.refusal) this.checkSoon(RETRY_MS);
    else Object.assign(this, { proof: answer, checked: deck });
    this.onProof();
  }

  /**
   * Rejects as `stale` if the deck was changed elsewhere meanwhile, and as `missing` if it was deleted.
   * @param {"copy" | "replace"} [way] To save it as a new deck, or over whatever is there.
   */
  async save(way) {
    const { deck } = this;
    const isNew = !this.id || way === "copy";
    if (isNew) {
      this.key ||= newKey();
      this.keep();
    }
    const { id, revision } = await (isNew
      ? api("POST", `${DECKS}?key=${this.key}`, forServer(deck))
      : api("PUT", `${DECKS}/${this.id}${way ? "" : `?revision=${this.revision}`}`, forServer(deck)));
    keepDraft(this.address, null);
    Object.assign(this, { id, address: deckAddress(id), saved: deck, savedRevision: revision, revision });
    Object.assign(this, { key: "", notes: [] });
    this.keep();
  }
}
