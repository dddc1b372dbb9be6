/** Unsaved work, kept in this browser under the address that reopens it. */

/**
 * A design as its editor holds it, and beside its keys:
 * @typedef {object} Draft
 * @property {string} name
 * @property {any[]} [notes] About the file that it came from.
 * @property {string} [revision] Of the saved design that it was edited from.
 * @property {string} [key] Of a request to add it, which has had no answer.
 */

const PREFIX = "manors.draft.1:";

export const newKey = () => `${Date.now().toString(36)}${Math.floor(Math.random() * 1e6)}`;

/** An address that no other draft has. @param {string} page */
export const newAddress = (page) => `${page}?draft=${newKey()}`;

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
    return typeof draft?.name === "string" ? draft : null;
  } catch {
    return null;
  }
}

/** @param {string} page Of the list that they belong to. */
export function draftAddresses(page) {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`${PREFIX}${page}/`))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
