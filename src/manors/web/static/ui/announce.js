import { byId, h } from "../dom.js";

const KEPT_FOR_MS = 10_000;

/**
 * Have a screen reader say something. Each message is a new node, so the same words are said again.
 * @param {string} words
 * @param {{urgent?: boolean}} [options] An urgent message interrupts.
 */
export function announce(words, { urgent = false } = {}) {
  const line = h("p", {}, words);
  byId(urgent ? "urgent-announcements" : "announcements").append(line);
  setTimeout(() => line.remove(), KEPT_FOR_MS);
}
