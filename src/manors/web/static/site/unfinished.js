/** The home page's list of games to carry on with. */

import { api } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { locale, msg, pmsg } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";

/** @typedef {{id: string, game: string, title: string, summary: string, url: string, updated_at: number}} Table */

/** @param {Table} table */
async function putAway({ id, title, summary }) {
  const text = msg("{title} ({summary}) will leave this list.", { title, summary });
  if (
    !(await confirmSheet({
      title: msg("Put this game away?"),
      text,
      yes: msg("Put it away"),
      no: pmsg("a game", "Keep it"),
    }))
  )
    return;
  await api("POST", `/api/tables/${id}/dismiss`);
  await listUnfinished();
  byId(byId("unfinished").hidden ? "main" : "unfinished").focus({ preventScroll: true });
}

/** @param {Table} table */
function entry(table) {
  const { game, title, summary, url, updated_at } = table;
  const when = new Date(updated_at * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const picture = h("img", { src: `/static/${game}/cover.svg`, alt: "" });
  const words = h("span", {}, h("b", {}, title), h("small", {}, summary), h("small", {}, h("time", {}, when)));
  const remover = {
    type: "button",
    class: "button quiet icon-only",
    "aria-label": msg("Put away {title}, {summary}", { title, summary }),
    onclick: () => putAway(table).catch(complain),
  };
  return h("li", {}, h("a", { class: "choice", href: url }, picture, words), h("button", remover, icon("close")));
}

export async function listUnfinished() {
  /** @type {{tables: Table[]}} */
  const { tables } = await api("GET", "/api/tables");
  const only = tables.length === 1 ? tables[0] : null;
  fill(byId("unfinished-games"), tables.map(entry));
  byId("unfinished").hidden = byId("resume").hidden = tables.length === 0;
  byId("resume").setAttribute("href", only?.url ?? "#unfinished");
  fill(byId("resume-words"), only ? msg("Carry on") : msg("Carry on ({count})", { count: tables.length }));
}
