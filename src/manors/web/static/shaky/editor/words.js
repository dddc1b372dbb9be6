/** What the editor calls walls and floors, in the order in which taps go through them. */

import { listed, msg, pmsg } from "../../ui/messages.js";
import { roomName } from "../names.js";

export const WALLS = {
  doorway: { name: pmsg("kind of wall", "Doorway"), gist: msg("Everything fits through.") },
  shut: { name: pmsg("kind of wall", "Shut"), gist: msg("Nothing gets through.") },
  mousehole: { name: pmsg("kind of wall", "Mousehole"), gist: msg("Only chests, eyes and snakes fit through.") },
};

export const FLOORS = {
  plain: pmsg("kind of floor", "Plain"),
  ice: pmsg("kind of floor", "Ice"),
  rug: pmsg("kind of floor", "Rug"),
};

export const PILLAR = pmsg("in a room", "Pillar");

/** @param {string[]} names Of the rooms on its two sides. */
export const wallTitle = (names) => msg("Wall: {rooms}", { rooms: listed(names.map((name) => roomName({ name }))) });
