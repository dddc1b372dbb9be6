/** The design that is being edited: its changes, undoing them, keeping them, checking them and saving them. */

import { api, Refusal } from "../api.js";
import { findDraft, keepDraft, newAddress, newKey, watchDrafts } from "./drafts.js";

const PAUSE_MS = 120;
const RETRY_MS = 3000;
const MOST_UNDOS = 200;

/**
 * What the page is sent with. A new design has no id.
 * @template Design, Proof
 * @typedef {{page: string, api: string, id: string, revision: string, design: Design, proof: Proof}} Opening
 */

/**
 * A game's part of the state.
 * @template Design, Proof
 * @typedef {object} Format
 * @property {(design: Design) => string} content Equal for two designs that would be saved alike.
 * @property {(design: Design, notes?: any[]) => object} forServer `notes` come only with a check.
 * @property {Proof} unchecked Stands in until the server has seen a draft.
 */

/**
 * @template {{name: string}} Design
 * @template {{problems: unknown[]}} Proof
 */
export class EditorState {
  /**
   * @param {Opening<Design, Proof>} opening
   * @param {Format<Design, Proof>} format
   * @param {() => void} onProof Called when the server's verdict on the design arrives.
   */
  constructor({ page, api, id, revision, design, proof }, format, onProof) {
    const isDraft = new URLSearchParams(location.search).has("draft");
    this.page = page;
    this.api = api;
    this.format = format;
    this.id = id;
    this.address = isDraft ? location.pathname + location.search : id ? `${page}/${id}` : newAddress(`${page}/new`);
    const draft = findDraft(this.address);
    const { notes = [], revision: editedFrom = revision, key = "", ...drafted } = draft ?? {};
    this.saved = design;
    this.savedRevision = revision;
    /** The revision that the changes were made to. */
    this.revision = editedFrom;
    /** Set while a request to add the design has had no answer, so that trying again cannot add it twice. */
    this.key = key;
    this.design = draft ? /** @type {Design} */ (drafted) : design;
    this.notes = notes;
    /** The part that is being worked on. Undoing goes back to it. */
    this.selected = 0;
    this.proof = draft ? format.unchecked : proof;
    /** Why the last check could not be made. @type {Refusal | null} */
    this.refusal = null;
    this.isKept = true;
    this.onProof = onProof;
    /** @type {{design: Design, selected: number}[]} */
    this.past = [];
    this.lastField = "";
    this.timer = 0;
    this.checking = Promise.resolve();
    /** @type {Design | null} */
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
    return this.format.content(this.design) !== this.format.content(this.saved);
  }

  /**
   * @param {Partial<Design>} changes
   * @param {string} [field] Changes in a row to one field are undone as one.
   */
  change(changes, field = "") {
    if (!field || field !== this.lastField) {
      this.past = [...this.past.slice(-MOST_UNDOS), { design: this.design, selected: this.selected }];
    }
    this.lastField = field;
    this.replace({ ...this.design, ...changes });
  }

  undo() {
    const before = this.past.pop();
    if (!before) return;
    this.selected = before.selected;
    this.lastField = "";
    this.replace(before.design);
  }

  /** @param {Design} design */
  replace(design) {
    this.design = design;
    this.checked = null;
    this.keep();
    this.checkSoon(PAUSE_MS);
  }

  keep() {
    if (!this.isChanged) this.revision = this.savedRevision;
    const { notes, revision, key } = this;
    const draft = this.isChanged || (key && !this.id) ? { ...this.design, notes, revision, key } : null;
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
    const { design } = this;
    if (design === this.checked) return;
    const body = this.format.forServer(design, this.notes);
    const answer = await api("POST", `${this.api}/proof`, body).catch((refusal) => refusal);
    if (design !== this.design) return;
    this.refusal = answer instanceof Refusal ? answer : null;
    if (this.refusal) this.checkSoon(RETRY_MS);
    else Object.assign(this, { proof: answer, checked: design });
    this.onProof();
  }

  /**
   * Rejects as `stale` if the design was changed elsewhere meanwhile, and as `missing` if it was deleted.
   * @param {"copy" | "replace"} [way] To save it as a new design, or over whatever is there.
   */
  async save(way) {
    const { design } = this;
    const body = this.format.forServer(design);
    const isNew = !this.id || way === "copy";
    if (isNew) {
      this.key ||= newKey();
      this.keep();
    }
    const { id, revision } = await (isNew
      ? api("POST", `${this.api}?key=${this.key}`, body)
      : api("PUT", `${this.api}/${this.id}${way ? "" : `?revision=${this.revision}`}`, body));
    keepDraft(this.address, null);
    Object.assign(this, { id, address: `${this.page}/${id}`, saved: design, savedRevision: revision, revision });
    Object.assign(this, { key: "", notes: [] });
    this.keep();
  }
}
