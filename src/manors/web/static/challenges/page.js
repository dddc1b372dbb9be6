/** A challenge's page: taking it, its board, and bringing others to it. */

import { api, openTable, secureLink } from "../api.js";
import { byId, h, patch } from "../dom.js";
import { invitationTo } from "../table/invitation.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { boardTable, nobodyYet, triesWords } from "./board.js";
import { follow } from "./following.js";
import { hostTools, strikeButton } from "./host.js";

/** @typedef {import("./types.js").ChallengeView} ChallengeView */

const { id = "", secureUrl } = byId("challenge").dataset;
const field = /** @type {HTMLInputElement | null} */ (document.getElementById("name"));
/** @type {ChallengeView} */
let view;
let saving = Promise.resolve();
let savedName = field?.value;

const { refresh, showMore } = follow(id, 3000, (news) => {
  view = news;
  const mayPlay = !view.closed || view.own?.ended === false;
  byId("challenge").toggleAttribute("data-board-first", Boolean(view.own?.ended) && !view.is_host);
  patch(byId("standing"), standing());
  patch(byId("actions"), mayPlay && playButtons(), dailyChoice());
  document.getElementById("naming")?.toggleAttribute("hidden", view.closed);
  document.getElementById("tilt-warning")?.toggleAttribute("hidden", !mayPlay);
  patch(byId("board"), board());
  patch(byId("invitation"), view.code && invitationTo(view.code, view.count > 1, false, view.url)).hidden = !view.code;
  patch(byId("host"), view.is_host && hostTools(view, refresh));
});

function standing() {
  const { own, closed, kind } = view;
  if (own?.hidden && kind !== "daily") return h("p", {}, msg("The host has struck your try from the board."));
  if (own && !own.ended) return h("p", {}, msg("Your first try is under way. It counts, so finish it."));
  if (closed) return h("p", { class: "banner" }, msg("This challenge is closed."));
  if (kind === "design") return h("p", {}, msg("Each try is shuffled afresh, and every one goes on the board."));
  if (own) return !own.hidden && h("p", {}, msg("Only your first try is on the board."));
  return h("p", {}, msg("Everyone gets the same cards, and only your first try goes on the board."));
}

function playButtons() {
  const { own } = view;
  const words = !own ? msg("Take the challenge") : own.ended ? msg("Play again") : msg("Carry on");
  const look = own?.ended ? "button" : "button primary large";
  const touch = { type: "button", class: "button", onclick: () => play(false) };
  return [
    h("button", { type: "submit", class: look }, icon(secureUrl ? "phone" : own?.ended ? "again" : "play"), words),
    secureUrl && h("button", touch, msg("Play by touch instead")),
  ];
}

function dailyChoice() {
  /** @param {Event & {target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    api("PUT", "/api/me/daily-boards", { listed: target.checked }).then(refresh, complain);
  const box = h("input", { type: "checkbox", checked: view.on_daily_boards, onchange });
  return view.kind === "daily" && h("label", { class: "check" }, box, msg("Show me on the daily boards"));
}

function board() {
  const { own } = view;
  const rows = own && !own.hidden && !view.board.some((row) => row.id === own.id) ? [...view.board, own] : view.board;
  const tool = view.is_host ? strikeButton(view, refresh) : undefined;
  return [
    rows.length ? boardTable(view, rows, tool) : nobodyYet(),
    view.next && h("button", { type: "button", class: "button", onclick: showMore }, pmsg("rows", "Show more")),
    own?.hidden &&
      view.kind === "daily" &&
      h("div", {}, h("h3", {}, msg("Only you see this")), boardTable(view, [own])),
    ...view.facts.map((fact) => h("p", {}, fact)),
    view.count > 0 && h("p", { class: "muted small" }, triesWords(view)),
    view.kind !== "design" &&
      h("p", { class: "muted small" }, msg("There are no accounts here, so a second browser is a second try.")),
  ];
}

/** Left empty, the name is a ready-made one. One save follows another, as leaving the field begins one too. */
function saveName() {
  const save = async () => {
    const name = field?.value;
    if (!name?.trim() || name === savedName) return;
    await api("PUT", `/api/challenges/${id}/name`, { name });
    savedName = name;
  };
  saving = saving.then(save, save).then(() => showProblem(null));
  return saving;
}

/** @param {Error | null} error */
function showProblem(error) {
  patch(byId("problem"), error?.message);
}

/** @param {boolean} tilting */
async function play(tilting) {
  const table = { game: view.game, challenge: id };
  try {
    await saveName();
    if (!tilting) return await openTable(table);
    location.assign(await secureLink(secureUrl, (await api("POST", "/api/tables", table)).url));
  } catch (error) {
    showProblem(/** @type {Error} */ (error));
  }
}

field?.addEventListener("change", () => saveName().then(refresh, showProblem));
field?.addEventListener("keydown", (event) => {
  // Someone who has played is only changing their name.
  if (event.key !== "Enter" || !view.own?.ended) return;
  event.preventDefault();
  saveName().then(refresh, showProblem);
});
byId("taking").addEventListener("submit", (event) => {
  event.preventDefault();
  play(Boolean(secureUrl));
});
