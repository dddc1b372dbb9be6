/** The speech bubble of a first game. There is one at a time, and it never takes the focus. */

import { byId, h } from "../dom.js";
import { announce } from "./announce.js";

const GAP = 14;
const MARGIN = 8;

/** @type {{bubble: HTMLElement, text: string, aim: Element | string | null | undefined, pointed?: Element | null} | null} */
let shown = null;
let nextFrame = 0;

/**
 * Show a hint in place of the last. Showing the same words again only aims it anew.
 * @param {object} hint
 * @param {string} hint.text
 * @param {Element | string | null} [hint.target] What it points at. A selector follows redraws.
 * @param {string} [hint.next] The words on the button that calls `onNext`.
 * @param {() => void} [hint.onNext]
 * @param {() => void} [hint.onSkip]
 */
export function showHint({ text, target, next = "Next", onNext, onSkip }) {
  if (shown?.text === text) {
    shown.aim = target;
    return;
  }
  hideHint();
  const bubble = h(
    "div",
    { class: "hint on-paper", role: "group", "aria-label": "Hint" },
    h("p", { class: "hint-words" }, text),
    (onNext || onSkip) &&
      h(
        "div",
        { class: "row spread" },
        onSkip && h("button", { type: "button", class: "button quiet muted", onclick: onSkip }, "Skip the lesson"),
        onNext && h("button", { type: "button", class: "button primary", onclick: onNext }, next),
      ),
  );
  shown = { bubble, text, aim: target };
  byId("main").append(bubble);
  announce(text);
  follow();
}

export function hideHint() {
  cancelAnimationFrame(nextFrame);
  shown?.bubble.remove();
  shown?.pointed?.classList.remove("hinted");
  shown = null;
}

/** Keep the bubble beside its target, which may be moving. */
function follow() {
  if (!shown) return;
  const found = typeof shown.aim === "string" ? document.querySelector(shown.aim) : shown.aim;
  const target = found?.getClientRects().length ? found : null;
  if (target !== shown.pointed) shown.pointed?.classList.remove("hinted");
  target?.classList.toggle("hinted", true);
  shown.pointed = target;
  place(shown.bubble, target?.getBoundingClientRect());
  nextFrame = requestAnimationFrame(follow);
}

/**
 * Above the target, or below it, or else at the top of the screen.
 * @param {HTMLElement} bubble
 * @param {DOMRect} [target]
 */
function place(bubble, target) {
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const screenWidth = document.documentElement.clientWidth;
  const middle = target ? target.left + target.width / 2 : screenWidth / 2;
  const left = Math.max(MARGIN, Math.min(middle - width / 2, screenWidth - width - MARGIN));
  let top = MARGIN;
  let side = null;
  if (target && target.top - GAP - height >= MARGIN) [top, side] = [target.top - GAP - height, "above"];
  else if (target && target.bottom + GAP + height <= innerHeight) [top, side] = [target.bottom + GAP, "below"];
  if (side) bubble.dataset.side = side;
  else delete bubble.dataset.side;
  bubble.style.setProperty("--top", `${top}px`);
  bubble.style.setProperty("--left", `${left}px`);
  bubble.style.setProperty("--tip", `${Math.max(24, Math.min(middle - left, width - 24))}px`);
}
