/** What the rooms, the objects and the kinds of help are called, and how a time is written. */

import { duration } from "../ui/duration.js";
import { listed, msg, pmsg } from "../ui/messages.js";

/** Each room's name, and the headline of a race into it. @type {Record<string, [string, string]>} */
const ROOMS = {
  Kitchen: [pmsg("room of a box", "Kitchen"), msg("Into the Kitchen!")],
  Library: [pmsg("room of a box", "Library"), msg("Into the Library!")],
  Ballroom: [pmsg("room of a box", "Ballroom"), msg("Into the Ballroom!")],
  Conservatory: [pmsg("room of a box", "Conservatory"), msg("Into the Conservatory!")],
  Cellar: [pmsg("room of a box", "Cellar"), msg("Into the Cellar!")],
  Bathroom: [pmsg("room of a box", "Bathroom"), msg("Into the Bathroom!")],
  Nursery: [pmsg("room of a box", "Nursery"), msg("Into the Nursery!")],
  Attic: [pmsg("room of a box", "Attic"), msg("Into the Attic!")],
  Observatory: [pmsg("room of a box", "Observatory"), msg("Into the Observatory!")],
  Laboratory: [pmsg("room of a box", "Laboratory"), msg("Into the Laboratory!")],
  Gallery: [pmsg("room of a box", "Gallery"), msg("Into the Gallery!")],
  Armoury: [pmsg("room of a box", "Armoury"), msg("Into the Armoury!")],
};

/** @param {{name: string}} room */
export const roomName = ({ name }) => ROOMS[name][0];

/** @param {{name: string}} room */
export const intoRoom = ({ name }) => ROOMS[name][1];

/**
 * Each kind's name, then one, two and three of it as items of a list. A list stands alone or after a colon,
 * never inside a sentence, so one grammatical case serves.
 * @type {Record<string, string[]>}
 */
const OBJECTS = {
  meeple: [pmsg("object", "meeple"), pmsg("in a list of objects", "the meeple")],
  ghost: [pmsg("object", "ghost"), pmsg("in a list of objects", "a ghost"), pmsg("in a list of objects", "two ghosts")],
  eye: [pmsg("object", "eye"), pmsg("in a list of objects", "an eye"), pmsg("in a list of objects", "two eyes")],
  spider: [
    pmsg("object", "spider"),
    pmsg("in a list of objects", "a spider"),
    pmsg("in a list of objects", "two spiders"),
  ],
  snake: [pmsg("object", "snake"), pmsg("in a list of objects", "a snake"), pmsg("in a list of objects", "two snakes")],
  chest: [
    pmsg("object", "chest"),
    pmsg("in a list of objects", "a chest"),
    pmsg("in a list of objects", "two chests"),
    pmsg("in a list of objects", "three chests"),
  ],
};

/** @param {string} kind */
export const objectName = (kind) => OBJECTS[kind][0];

/**
 * Such as "the meeple, two eyes and a chest".
 * @param {string[]} kinds
 */
export const describeObjects = (kinds) =>
  listed([...new Set(kinds)].map((kind) => OBJECTS[kind][kinds.filter((other) => other === kind).length]));

/** @type {Record<import("./types.js").Help, {name: string, gist: string}>} */
export const HELP = {
  auto_call: { name: pmsg("kind of help", "Calls itself"), gist: msg("“Done!” is called for them") },
  marked: { name: pmsg("kind of help", "Marked"), gist: msg("The wanted objects are marked") },
  no_added: { name: pmsg("kind of help", "No extras"), gist: msg("No objects are added to their box") },
  ignore_strays: { name: pmsg("kind of help", "Strays ignored"), gist: msg("Stray objects in the room spoil nothing") },
  lead: { name: pmsg("kind of help", "Head start"), gist: msg("They start ten seconds before the rest") },
};

/** @param {import("./types.js").Help[]} kinds */
export const describeHelp = (kinds) => msg("Help: {kinds}", { kinds: listed(kinds.map((kind) => HELP[kind].name)) });

/** @param {number} seconds */
export const formatTime = (seconds) => duration(seconds, 1);

/**
 * Such as "18 s" or "2:30", for a medal's time.
 * @param {number} seconds
 */
export const formatWholeTime = (seconds) =>
  seconds >= 60
    ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`
    : pmsg("a time in seconds", "{seconds}\u00a0s", { seconds });

/** @param {number} seconds Those of a trial's card that were spent before the game was left. */
export const carriedTime = (seconds) =>
  msg("That includes {time} from before the break.", { time: formatTime(seconds) });
