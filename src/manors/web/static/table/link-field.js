/** The field that shows a private link, and its Copy button. */

import { byId } from "../dom.js";
import { msg } from "../ui/messages.js";
import { toast } from "../ui/toast.js";

const field = /** @type {HTMLInputElement} */ (byId("link"));

function select() {
  field.focus();
  field.select();
  field.scrollLeft = 0;
}

/** @param {string} url */
export function showLink(url) {
  field.value = url;
  select();
}

byId("copy").addEventListener("click", () => {
  select();
  // Plain HTTP, as on a home network, has no `navigator.clipboard`.
  if (document.execCommand("copy")) toast(msg("Link copied."), "good");
});
