/** A browser blocks a form in silence if it cannot show the field that is wrong. So show it, or else name it. */

import { msg } from "./messages.js";
import { toast } from "./toast.js";

document.addEventListener(
  "invalid",
  ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    for (let /** @type {HTMLElement | null} */ part = field; part; part = part.parentElement) {
      part.hidden = false;
      if (part instanceof HTMLDetailsElement) part.open = true;
    }
    if (field.getClientRects().length > 0) return;
    const label = field.labels?.[0]?.textContent?.trim() || field.getAttribute("aria-label") || field.name;
    // Translators: a form's field, and the browser's own sentence on what is wrong with it
    toast(msg("{field}: {problem}", { field: label, problem: field.validationMessage }), "warning");
  },
  true,
);
