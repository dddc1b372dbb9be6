/** The choices for the selected square or wall. */

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, pmsg } from "../../ui/messages.js";
import { roomName } from "../names.js";
import { floorOf, wallOf, withFloor, withRoom, withWall } from "./manor.js";
import { FLOORS, PILLAR, WALLS, wallTitle } from "./words.js";

/** @typedef {import("./manor.js").Manor} Manor */

/**
 * @param {string} label
 * @param {[string, string][]} options Each is a value and its words.
 * @param {string} chosen
 * @param {(value: any) => void} choose
 */
const segmented = (label, options, chosen, choose) =>
  h(
    "div",
    { class: "segmented", role: "radiogroup", "aria-label": label },
    options.map(([value, words]) => {
      const input = { type: "radio", name: "kind", "data-key": value, checked: value === chosen };
      return h("label", {}, h("input", { ...input, onchange: () => choose(value) }), h("span", {}, words));
    }),
  );

/**
 * @param {Manor} manor
 * @param {import("./manor.js").Place} place
 * @param {import("./types.js").Parts} parts
 * @param {(manor: Manor) => void} change
 */
export function choicesFor(manor, place, parts, change) {
  const { isWall, names } = place;
  const [name] = names;
  if (isWall) {
    const wall = wallOf(manor, names);
    const kinds = Object.entries(WALLS).map(([key, words]) => /** @type {[string, string]} */ ([key, words.name]));
    return [
      h(
        "p",
        { class: "wall-title" },
        h("strong", {}, wallTitle(names)),
        h("small", { class: "muted" }, WALLS[wall].gist),
      ),
      segmented(wallTitle(names), kinds, wall, (chosen) => change(withWall(manor, names, chosen))),
    ];
  }
  if (!name) return [h("p", { class: "muted" }, msg("Tap an empty square to add a room."))];
  const [floor, hasPillar] = [floorOf(manor, name), manor.pillar.includes(name)];
  const menu = h(
    "select",
    {
      "aria-label": pmsg("in a manor", "Room"),
      onchange: (/** @type {any} */ event) => change(withRoom(manor, place, event.target.value)),
    },
    parts.rooms.map((room) => h("option", { value: room.name, selected: room.name === name }, roomName(room))),
  );
  const remover = { type: "button", class: "button icon-only", "aria-label": msg("Remove this room") };
  const pillar = { type: "checkbox", checked: hasPillar };
  return [
    h(
      "div",
      { class: "room-choice" },
      menu,
      h(
        "label",
        { class: "check" },
        h("input", { ...pillar, onchange: () => change(withFloor(manor, name, floor, !hasPillar)) }),
        PILLAR,
      ),
      h("button", { ...remover, onclick: () => change(withRoom(manor, place, "")) }, icon("trash")),
    ),
    segmented(pmsg("of a room", "Floor"), Object.entries(FLOORS), floor, (chosen) =>
      change(withFloor(manor, name, chosen, hasPillar)),
    ),
  ];
}
