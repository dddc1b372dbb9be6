/** What the player sees while the line is down, and when it has ended for good. */

import { byId, h } from "../dom.js";
import { openSheet } from "../ui/sheet.js";

// Loaded now, because it cannot be fetched once the line is down.
document.head.append(h("link", { rel: "stylesheet", href: "/static/table/table.css" }));

/** @type {HTMLElement | null} */
let banner = null;

/** @param {string | null} reason Null once the line is back. */
export function showReconnecting(reason) {
  if (banner?.dataset.reason === reason) return;
  banner?.remove();
  banner = null;
  if (reason === null) return;
  banner = h(
    "p",
    { class: "banner warning reconnecting", role: "alert", "data-reason": reason },
    h("span", { class: "spinner" }),
    h("span", {}, h("strong", {}, "Reconnecting… "), reason, " Your seat is kept."),
  );
  byId("main").append(banner);
}

/** @param {import("../api.js").Refusal} refusal */
export function showEnd({ code, message }) {
  showReconnecting(null);
  const isFinal = ["removed", "missing", "damaged"].includes(code);
  openSheet({
    title: code === "removed" ? "You have left the table" : "The table is closed to you",
    dismissible: false,
    content: h(
      "div",
      { class: "stack" },
      h("p", {}, message),
      h(
        "div",
        { class: "row" },
        !isFinal &&
          h("button", { type: "button", class: "button primary", onclick: () => location.reload() }, "Try again"),
        h("a", { class: isFinal ? "button primary" : "button", href: "/" }, "Back to the front door"),
      ),
    ),
  });
}
