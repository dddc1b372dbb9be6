/** What every game's page shows of its table: a lost connection, a free seat, the next game, and the end. */

import { byId, h, patch } from "../dom.js";
import { announce } from "../ui/announce.js";
import { msg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";

// Loaded now, because it cannot be fetched once the connection is lost.
document.head.append(h("link", { rel: "stylesheet", href: "/static/table/table.css" }));

const place = h("div", { class: "table-notices" });
byId("main").append(place);

/** @typedef {{text: string, action: string, onclick: () => unknown, isAtBottom?: boolean}} Notice */

/** @type {string | null} */
let lostBecause = null;
/** @type {Notice | null} */
let notice = null;

function draw() {
  place.toggleAttribute("data-lost", lostBecause !== null);
  place.toggleAttribute("data-bottom", lostBecause === null && Boolean(notice?.isAtBottom));
  if (lostBecause !== null) {
    const words = h(
      "span",
      {},
      h("strong", {}, msg("Reconnecting…")),
      " ",
      lostBecause,
      " ",
      msg("Your seat is kept."),
    );
    const banner = { class: "banner warning reconnecting", role: "alert", "data-key": "lost" };
    patch(place, h("p", banner, h("span", { class: "spinner" }), words));
  } else if (notice) {
    const { text, action, onclick } = notice;
    const button = h("button", { type: "button", class: "button good", "data-key": action, onclick }, action);
    patch(place, h("p", { class: "banner table-notice", "data-key": "notice" }, h("span", {}, text), button));
  } else patch(place);
}

/** @param {string | null} reason Null once the connection is back. */
export function showReconnecting(reason) {
  lostBecause = reason;
  draw();
}

/** @param {Notice | null} latest */
export function showNotice(latest) {
  if (latest && latest.text !== notice?.text) announce(latest.text);
  notice = latest;
  draw();
}

/**
 * @param {import("../api.js").Refusal} refusal
 * @param {import("./types.js").TableView} [table] As it was last seen.
 */
export function showEnd({ code, message }, table) {
  lostBecause = notice = null;
  draw();
  const isFinal = ["removed", "forbidden", "missing", "damaged"].includes(code);
  const mayReturn = code === "removed" && table?.status === "playing" && !table.locked && table.code;
  const retry = { type: "button", class: "button primary", onclick: () => location.reload() };
  openSheet({
    title: code === "removed" ? msg("You no longer have a seat") : msg("The table is closed to you"),
    dismissible: false,
    content: [
      h("p", {}, message),
      h(
        "div",
        { class: "row" },
        !isFinal && h("button", retry, msg("Try again")),
        mayReturn && h("a", { class: "button", href: `/j/${table.code}` }, msg("Back to the table")),
        h("a", { class: isFinal ? "button primary" : "button", href: "/" }, msg("Back to the front door")),
      ),
    ],
  });
}
