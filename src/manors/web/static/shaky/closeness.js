/** How close a seat is to the card, as the server counts it. The bar never fills: nobody is told that they are done. */

import { asIs, h } from "../dom.js";
import { msg } from "../ui/messages.js";

const CLOSEST = 5;

export function createClosenessBar() {
  const element = asIs(h("span", { class: "closeness", role: "meter", "aria-valuemax": CLOSEST + 1 }, h("i")));
  // Translators: a bar that shows how much of the card a player has in the wanted room.
  element.setAttribute("aria-label", msg("Progress"));

  /** @param {number | null} steps Null outside a race. */
  function show(steps) {
    element.setAttribute("aria-valuenow", String(steps ?? 0));
    element.style.setProperty("--share", String((steps ?? 0) / (CLOSEST + 1)));
    element.classList.toggle("is-idle", steps === null);
    element.classList.toggle("is-close", steps === CLOSEST);
  }

  show(null);
  return { element, show };
}
