/** The rules show the same box and cards as the table does. */

import { api } from "../../api.js";
import { byId } from "../../dom.js";
import { createBoxView } from "../draw/box.js";
import { objectIcon, objectsFace, roomFace } from "../draw/cards.js";

/** @type {import("../draw/plan.js").Plan} */
const plan = await api("GET", "/api/shaky/plan");

const BALLROOM = 2;

/** Kind, room, place across and down that room, and angle. @type {[string, number, number, number, number][]} */
const EXAMPLE = [
  ["meeple", BALLROOM, 0.5, 0.24, 0.2],
  ["chest", BALLROOM, 0.26, 0.76, -0.3],
  ["chest", BALLROOM, 0.76, 0.74, 0.4],
  ["chest", BALLROOM, 0.52, 0.78, 0],
  ["ghost", 0, 0.6, 0.76, -0.2],
  ["eye", 7, 0.5, 0.24, 0],
  ["spider", 5, 0.5, 0.78, 0.5],
  ["snake", 4, 0.5, 0.26, -0.2],
];

const objects = EXAMPLE.map(([kind, room, across, down, angle]) => {
  const { x, y, size } = plan.rooms[room];
  return { kind, x: x + across * size, y: y + down * size, angle };
});
createBoxView(/** @type {HTMLCanvasElement} */ (byId("example")), plan).draw({ objects, room: BALLROOM });

/** @type {Record<string, (value: string) => Element>} */
const PICTURES = {
  "data-object": (kind) => objectIcon(plan, kind),
  "data-objects": (kinds) => objectsFace(plan, kinds.split(" ")),
  "data-room": (room) => roomFace(plan, Number(room)),
};

for (const [attribute, draw] of Object.entries(PICTURES)) {
  for (const place of document.querySelectorAll(`[${attribute}]`))
    place.append(draw(place.getAttribute(attribute) ?? ""));
}
