/** How cards move. With reduced motion they are simply there. */

import { reducedMotion } from "../dom.js";

export const DEAL_MS = 620;

/**
 * The transform that puts an element where another is.
 * @param {Element} element
 * @param {Element} other
 */
function offset(element, other) {
  const [here, there] = [element.getBoundingClientRect(), other.getBoundingClientRect()];
  const x = there.left + there.width / 2 - here.left - here.width / 2;
  const y = there.top + there.height / 2 - here.top - here.height / 2;
  return { x, y, scale: there.width / (here.width || 1) };
}

/**
 * Lift a two-sided card off the deck, turn it over in the air and lay it down.
 * @param {HTMLElement} card
 * @param {Element} deck
 * @param {boolean} faceUp It was peeked at, and so lay face up already.
 */
export function deal(card, deck, faceUp) {
  if (reducedMotion.matches) return;
  const { x, y, scale } = offset(card, deck);
  card.animate(
    [
      { transform: `translate(${x}px, ${y}px) scale(${scale}) rotateY(${faceUp ? 0 : -180}deg)` },
      { transform: `translate(${x * 0.25}px, ${y * 0.25 - 8}px) scale(1.22) rotateY(0deg)`, offset: 0.6 },
      { transform: "translate(0, 0) scale(1) rotateY(0deg)" },
    ],
    { duration: DEAL_MS, easing: "ease-in-out" },
  );
}

/**
 * Slide a card into the deck, and take it off the page.
 * @param {HTMLElement} card
 * @param {Element} deck
 */
export function gather(card, deck) {
  if (reducedMotion.matches) return card.remove();
  const { x, y, scale } = offset(card, deck);
  const lying = new DOMMatrix(getComputedStyle(card).transform);
  const gone = { transform: `translate(${x + lying.e}px, ${y + lying.f}px) scale(${scale})`, opacity: 0 };
  card.animate([gone], { duration: 380, easing: "ease-in" }).onfinish = () => card.remove();
}

/** @param {Element} deck */
export function riffle(deck) {
  if (reducedMotion.matches) return;
  deck.animate(
    [0, -7, 6, -5, 4, 0].map((angle) => ({ transform: `rotate(${angle}deg)` })),
    { duration: 450 },
  );
}

/** @param {Element} element */
export function pulse(element) {
  if (reducedMotion.matches) return;
  element.animate({ transform: ["scale(1)", "scale(1.25)", "scale(1)"] }, { duration: 380, easing: "ease-out" });
}
