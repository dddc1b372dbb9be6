/** Unsaved work, kept in this browser under the address that reopens it. */

/**
 * `putAside` holds, by column, the effect that a switch between menus and own words would otherwise erase.
 * @typedef {import("./types.js").EditorCard & {putAside?: Record<string, string | undefined>}} Card
 *
 * @typedef {object} Draft
 * @property {string} name
 * @property {Card[]} cards
 * @property {Record<string, string>} [look]
 * @property {(import("./types.js").KeptRemark | string)[]} [notes] About the file that it came from.
 * @property {string} [revision] Of the saved deck that it was edited from.
 * @property {string} [key] Of a request to add it, which has had no answer.
 */

const PREFIX = "manors.draft.1:";

/** @param {string} id */
export const deckAddress = (id) => `/decks/${id}`;

export const NEW = deckAddress("new");

export const newKey = () => `${Date.now().toString(36)}${Math.floor(Math.random() * 1e6)}`;

/** An address that no other draft has. @param {string} [page] */
export const newAddress = (page = NEW) => `${page}?draft=${newKey()}`;

/**
 * Hear when another tab writes over a draft, or forgets it.
 * @param {(address: string) => void} onChange
 */
export function watchDrafts(onChange) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && onChange(key.slice(PREFIX.length)));
}

/**
 * @param {string} address
 * @param {Draft | null} draft Null forgets it.
 * @returns {boolean} False if the browser keeps nothing, or is full.
 */
export function keepDraft(address, draft) {
  try {
    if (draft) localStorage.setItem(PREFIX + address, JSON.stringify(draft));
    else localStorage.removeItem(PREFIX + address);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} address
 * @returns {Draft | null}
 */
export function findDraft(address) {
  try {
    const draft = JSON.parse(localStorage.getItem(PREFIX + address) ?? "null");
    return Array.isArray(draft?.cards) ? draft : null;
  } catch {
    return null;
  }
}

export function draftAddresses() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    return [];
  }
}
