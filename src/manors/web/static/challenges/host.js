/** What the host of a challenge can do. */

import { api } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { boardTable } from "./board.js";

/** @typedef {import("./types.js").ChallengeView} ChallengeView */

/**
 * Makes each row's button, which strikes it or puts it back.
 * @param {ChallengeView} view
 * @param {() => void} refresh
 */
export const strikeButton = (view, refresh) => (/** @type {import("./types.js").RowView} */ row) => {
  const { id, name, hidden } = row;
  const label = hidden
    ? msg("Put back on the board: {name}", { name })
    : msg("Strike from the board: {name}", { name });
  const onclick = () =>
    api("PUT", `/api/challenges/${view.id}/board/${id}/struck`, { struck: !hidden }).then(refresh, complain);
  const look = { type: "button", class: "button quiet icon-only", "aria-label": label, title: label };
  return h(
    "button",
    { ...look, "data-key": `${hidden ? "restore" : "strike"}-${id}`, onclick },
    icon(hidden ? "again" : "close"),
  );
};

/**
 * @param {ChallengeView} view
 * @param {() => void} refresh
 */
export function hostTools(view, refresh) {
  const path = `/api/challenges/${view.id}`;
  const close = () => api("PUT", `${path}/closed`, { closed: !view.closed }).then(refresh, complain);
  async function remove() {
    const isSure = await confirmSheet({
      title: msg("Delete the challenge"),
      text: msg("Its link and its board are lost for good. Players keep their own games."),
      yes: msg("Delete the challenge"),
      danger: true,
    });
    if (isSure) api("DELETE", path).then(() => location.replace("/records"), complain);
  }
  return h(
    "section",
    { class: "panel stack challenge-host" },
    h(
      "button",
      { type: "button", class: "button", "data-key": view.closed ? "reopen" : "close", onclick: close },
      icon(view.closed ? "play" : "lock"),
      view.closed ? msg("Open the challenge again") : msg("Close the challenge"),
    ),
    h(
      "a",
      { class: "button", href: `${path}/results.csv`, download: "" },
      icon("download"),
      msg("Download the results"),
    ),
    h("button", { type: "button", class: "button quiet", onclick: remove }, icon("trash"), msg("Delete the challenge")),
    view.struck.length > 0 && [
      // Translators: a heading over the tries that the host has taken off the board.
      h("h2", {}, pmsg("tries", "Struck")),
      boardTable(view, view.struck, strikeButton(view, refresh)),
    ],
  );
}
