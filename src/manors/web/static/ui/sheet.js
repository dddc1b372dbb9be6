/** A modal dialog: a sheet from the bottom on a phone, and a card in the middle elsewhere. */

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { msg } from "./messages.js";
import { PAUSE_MS } from "./press-guard.js";

/** @typedef {import("../dom.js").Child} Child */

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";

/** The open sheets' backdrops, the topmost last. @type {HTMLElement[]} */
const open = [];

/** Whether a sheet is open, and so a game should leave the keys alone. */
export const isSheetOpen = () => open.length > 0;

/**
 * Open a sheet. The focus goes to its `[autofocus]`, if it has one, and comes back when it closes.
 * @param {object} options
 * @param {string} options.title
 * @param {Child | Child[]} options.content
 * @param {boolean} [options.wide]
 * @param {string} [options.look] One more class.
 * @param {boolean} [options.dismissible] Whether Escape, the backdrop and a button close it.
 * @param {() => void} [options.onClose]
 * @returns {{body: HTMLElement, close: () => void}}
 */
export function openSheet({ title, content, wide = false, look = "", dismissible = true, onClose }) {
  const opener = document.activeElement;
  const listening = new AbortController();
  const body = h("div", { class: "sheet-body stack" }, content);
  const closer = { type: "button", class: "button quiet icon-only", "aria-label": msg("Close"), onclick: close };
  const sheet = h(
    "div",
    {
      class: `sheet ${wide ? "wide" : look}`.trim(),
      role: "dialog",
      "aria-modal": "true",
      "aria-label": title,
      tabindex: -1,
    },
    h("div", { class: "sheet-top" }, h("h2", {}, title), dismissible && h("button", closer, icon("close"))),
    body,
  );
  const backdrop = h("div", { class: "backdrop" }, sheet);

  function close() {
    if (listening.signal.aborted) return;
    listening.abort();
    backdrop.remove();
    open.splice(open.indexOf(backdrop), 1);
    document.body.classList.toggle("has-sheet", isSheetOpen());
    refocus(opener);
    onClose?.();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (open[open.length - 1] !== backdrop) return;
    if (event.key === "Tab") keepFocusIn(sheet, event);
    if (event.key === "Escape" && dismissible) {
      event.stopImmediatePropagation();
      close();
    }
  }

  document.addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
  const openedAt = performance.now();
  backdrop.addEventListener("click", (event) => {
    // The second half of a double tap on the opener lands here.
    if (dismissible && event.target === backdrop && performance.now() - openedAt > PAUSE_MS) close();
  });
  // A press beside the sheet would take the focus out of it.
  backdrop.addEventListener("mousedown", (event) => event.target === backdrop && event.preventDefault());
  open.push(backdrop);
  document.body.append(backdrop);
  document.body.classList.add("has-sheet");
  if (body.scrollHeight > body.clientHeight) body.tabIndex = 0;
  /** @type {HTMLElement} */ (sheet.querySelector("[autofocus]") ?? sheet).focus();
  return { body, close };
}

/**
 * Ask before doing something. Closing the sheet is a no.
 * @param {{title: string, text: string, yes: string, no?: string, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function confirmSheet({ title, text, yes, no = msg("Cancel"), danger = false }) {
  return new Promise((resolve) => {
    /** @param {boolean} answer */
    const answering = (answer) => () => {
      resolve(answer);
      sheet.close();
    };
    const buttons = h(
      "div",
      { class: "row" },
      h("button", { type: "button", class: `button ${danger ? "danger" : "primary"}`, onclick: answering(true) }, yes),
      h("button", { type: "button", class: "button", autofocus: true, onclick: answering(false) }, no),
    );
    const sheet = openSheet({ title, content: [h("p", {}, text), buttons], onClose: () => resolve(false) });
  });
}

/**
 * Give the focus back, to the control with the opener's `data-key` if the page was redrawn meanwhile.
 * @param {Element | null} opener
 */
function refocus(opener) {
  const key = opener?.getAttribute("data-key");
  const target = key && !opener?.isConnected ? document.querySelector(`[data-key="${CSS.escape(key)}"]`) : opener;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} sheet
 * @param {KeyboardEvent} event A press of Tab.
 */
function keepFocusIn(sheet, event) {
  const stops = [.../** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll(FOCUSABLE))].filter(
    (stop) => stop.tabIndex >= 0 && !stop.matches(":disabled") && stop.getClientRects().length > 0,
  );
  if (event.shiftKey) stops.reverse();
  const focused = document.activeElement;
  if (focused === stops[stops.length - 1] || focused === sheet || !sheet.contains(focused)) {
    event.preventDefault();
    stops[0]?.focus();
  }
}
