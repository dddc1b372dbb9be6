/** The ladder's map: each level as a picture, with its medal or its lock. */

import { api, openTable } from "../../api.js";
import { byId, fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg } from "../../ui/messages.js";
import { complain } from "../../ui/toast.js";
import { objectIcon } from "../draw/cards.js";
import { planPicture } from "../draw/plan-picture.js";
import { MEDALS, medalPicture } from "../medals.js";
import { formatTime } from "../names.js";

/** @typedef {import("../types.js").MapLevel} MapLevel */

/**
 * @param {MapLevel} level
 * @param {boolean} isNext
 */
function sign({ open, medal, best }, isNext) {
  if (medal) return medalPicture(medal);
  if (!open)
    return h("span", { class: "level-sign" }, icon("lock"), h("span", { class: "visually-hidden" }, msg("Locked")));
  return h("span", { class: "level-sign" }, icon(isNext || best === null ? "play" : "check"));
}

/**
 * @param {import("../types.js").Plan} shapes
 * @param {MapLevel} level
 * @param {boolean} isNext
 */
function tile(shapes, level, isNext) {
  const { id, number, name, open, best, plan, room, wanted } = level;
  const onclick = () =>
    openTable({ game: "shaky", settings: { mode: "level", level: id }, start: true }).catch(complain);
  const objects = wanted.map((kind) => objectIcon(shapes, kind));
  const button = h(
    "button",
    { type: "button", class: "level", "data-level": id, "aria-current": isNext && "step", disabled: !open, onclick },
    h("span", { class: "level-number" }, number),
    h("span", { class: "level-picture" }, planPicture(plan, { room })),
    h("span", { class: "level-objects", "aria-hidden": "true" }, objects),
    h("b", {}, name),
    h("small", {}, best === null ? "" : formatTime(best)),
    sign(level, isNext),
  );
  return h("li", {}, button);
}

/**
 * @param {import("../types.js").Plan} shapes
 * @param {import("../types.js").LadderMap} ladder
 */
function show(shapes, { groups }) {
  const levels = groups.flatMap((group) => group.levels);
  const next = levels.find(({ open, best }) => open && best === null);
  const counts = /** @type {import("../types.js").Medal[]} */ (Object.keys(MEDALS)).map((medal) =>
    h("li", {}, medalPicture(medal), levels.filter((level) => level.medal === medal).length),
  );
  fill(byId("medal-counts"), counts);
  const sections = groups.map(({ name, levels }) => {
    const tiles = levels.map((level) => tile(shapes, level, level === next));
    return h("section", {}, h("h2", {}, name), h("ol", { class: "plain-list levels" }, tiles));
  });
  const current = fill(byId("ladder"), sections).querySelector("[aria-current]");
  if (current instanceof HTMLElement) current.focus();
}

/** @param {Error} refusal */
function fail({ message }) {
  const again = h("a", { class: "button primary", href: "" }, msg("Try again"));
  fill(byId("ladder"), h("p", { class: "empty" }, message, again));
}

// The Back button may bring the page back as it was, before the latest medal.
addEventListener("pageshow", () =>
  Promise.all([api("GET", "/api/shaky/plan"), api("GET", "/api/shaky/ladder")]).then((both) => show(...both), fail),
);
