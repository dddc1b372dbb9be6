/** The deck that is being edited: its changes, undoing them, keeping them, checking them and saving them. */

import { api, Refusal } from "../../api.js";
import { deckAddress, findDraft, keepDraft, newAddress, watchDrafts } from "./drafts.js";
import { DECKS } from "./exports.js";

/** @typedef {import("./types.js").Deck} Deck */
/** @typedef {import("./types.js").Proof} Proof */

const PAUSE_MS = 120;
const RETRY_MS = 3000;
const MOST_UNDOS = 200;

/** @param {Deck} deck */
const content = (deck) => JSON.stringify([deck.name, deck.cards.map((card) => Object.entries(card.cells).sort())]);

export class Work {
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
    /** @type {Deck} */
    this.deck = draft ? { name: draft.name, cards: draft.cards } : deck;
    this.notes = draft?.notes ?? [];
    this.selected = 0;
    /** @type {Proof} */
    this.proof = draft ? { problems: [], faces: [], size: 0 } : proof;
    this.offline = false;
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
      this.keep();
    });
  }

  get isChanged() {
    return content(this.deck) !== content(this.saved);
  }

  get card() {
    return this.deck.cards[this.selected];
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
   * Change the selected card. A cell that is set to null goes.
   * @param {Record<string, string | null>} changes
   * @param {boolean} [typed]
   */
  changeCard(changes, typed = false) {
    const merged = Object.entries({ ...this.card.cells, ...changes }).filter(([, cell]) => cell !== null);
    const changed = { ...this.card, cells: /** @type {Record<string, string>} */ (Object.fromEntries(merged)) };
    const cards = this.deck.cards.map((card) => (card === this.card ? changed : card));
    this.change({ cards }, typed ? `${this.selected} ${Object.keys(changes)}` : "");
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
    if (deck.cards.length !== this.deck.cards.length) this.proof = { ...this.proof, problems: [], faces: [] };
    this.deck = deck;
    this.checked = null;
    this.keep();
    this.checkSoon(PAUSE_MS);
  }

  keep() {
    if (!this.isChanged) this.revision = this.savedRevision;
    const draft = this.isChanged ? { ...this.deck, notes: this.notes, revision: this.revision } : null;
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
    const proof = await api("POST", `${DECKS}/proof`, deck).catch(() => null);
    if (deck !== this.deck) return;
    this.offline = !proof;
    if (proof) Object.assign(this, { proof, checked: deck });
    else this.checkSoon(RETRY_MS);
    this.onProof();
  }

  /**
   * Rejects as `stale` if the deck was changed elsewhere meanwhile. One that was deleted is saved as a new one.
   * @param {"copy" | "replace"} [despiteChanges]
   */
  async save(despiteChanges) {
    const { deck } = this;
    const add = () => api("POST", DECKS, deck);
    /** @param {unknown} error */
    const addIfMissing = (error) =>
      error instanceof Refusal && error.code === "missing" ? add() : Promise.reject(error);
    const replace = () => api("PUT", `${DECKS}/${this.id}${despiteChanges ? "" : `?revision=${this.revision}`}`, deck);
    const { id, revision } = await (this.id && despiteChanges !== "copy" ? replace().catch(addIfMissing) : add());
    keepDraft(this.address, null);
    Object.assign(this, { id, address: deckAddress(id), saved: deck, savedRevision: revision, revision, notes: [] });
    this.keep();
  }
}
