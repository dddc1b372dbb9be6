/** Text for the player to send to someone. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { toast } from "../ui/toast.js";

/**
 * The text in a field, where it can also be selected by hand, and a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const field = h("textarea", { readonly: true, rows: text.split("\n").length + 2 }, text);
  const copy = () => {
    field.focus();
    field.select();
    // Plain HTTP, as on a home network, has no `navigator.clipboard`.
    if (document.execCommand("copy")) toast(msg("Copied."), "good");
  };
  return [
    h("label", { class: "field" }, h("span", {}, label), field),
    h(
      "button",
      { type: "button", class: "button primary", onclick: copy },
      icon("link"),
      pmsg("to the clipboard", "Copy"),
    ),
  ];
}
