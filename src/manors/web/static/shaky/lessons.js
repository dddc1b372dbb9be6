/** The tutorial's lessons, in words and as moving pictures of the gesture, for each kind of control. */

import { byId, h, patch, svg } from "../dom.js";
import { msg } from "../ui/messages.js";
import { LEVEL } from "./input/tilt.js";
import { changeDetector, isForAudience } from "./view.js";

/** @typedef {import("./input/devices.js").Device} Device */
/** @typedef {import("./input/tilt.js").Tilt} Tilt */

/** @type {Record<string, {title: string} & Record<Device, string>>} */
const LESSONS = {
  tilt: {
    title: msg("Meeple to the Conservatory!"),
    keys: msg("Hold an arrow key to tilt the box."),
    touch: msg("Drag the box to tilt it."),
    phone: msg("Hold the phone flat, then tip it."),
    pad: msg("Push the stick to tilt the box."),
  },
  gentle: {
    title: msg("Roll only the eye out!"),
    keys: msg("Hold Shift or Q with an arrow key for a gentle tilt."),
    touch: msg("Drag only a little: eyes roll first."),
    phone: msg("Tip it only a little: eyes roll first."),
    pad: msg("Push only a little: eyes roll first."),
  },
  shake: {
    title: msg("Shake the spider loose!"),
    keys: msg("Hold Space while you tilt it through the door."),
    touch: msg("Hold Shake while you drag it through the door."),
    phone: msg("Jiggle the phone while you tip it through the door."),
    pad: msg("Hold a trigger while you tilt it through the door."),
  },
  done: {
    title: msg("Both to the Cellar!"),
    keys: msg("Then press Enter to call “Done!”."),
    touch: msg("Then tap “Done!”."),
    phone: msg("Then tap “Done!”."),
    pad: msg("Then press A to call “Done!”."),
  },
};

/**
 * @param {string} id
 * @param {Device} device
 */
export const lessonHeadline = (id, device) => ({ title: LESSONS[id].title, detail: [LESSONS[id][device]] });

// The pictures are 60 units square. lessons.css colours and moves their parts by class.

/** @type {(d: string, look?: string) => SVGElement} */
const path = (d, look) => svg("path", { d, class: look });
/** @type {(cx: number, cy: number, r: number, look: string) => SVGElement} */
const circle = (cx, cy, r, look) => svg("circle", { cx, cy, r, class: look });
/** @type {(x: number, y: number, width: number, height: number, look: string) => SVGElement} */
const rect = (x, y, width, height, look) => svg("rect", { x, y, width, height, rx: 4, class: look });
/** @type {(look: string, ...parts: SVGElement[]) => SVGElement} */
const group = (look, ...parts) => svg("g", { class: look }, parts);
/** @type {(x: number, y: number, part: SVGElement, degrees?: number) => SVGElement} */
const at = (x, y, part, degrees = 0) => svg("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, part);
/** @type {(look: string, ...parts: SVGElement[]) => HTMLElement} */
const picture = (look, ...parts) => h("span", { class: look }, svg("svg", { viewBox: "0 0 60 60" }, parts));

/** @param {Tilt} way */
const degreesOf = ({ x, y }) => (Math.atan2(y, x) * 180) / Math.PI;
/** @type {(way: Tilt, reach: number) => SVGElement} */
const arrow = (way, reach) => at(30, 30, path(`M${-reach} 0H${reach}m-6-6 6 6-6 6`, "is-arrow"), degreesOf(way));
/** Its fingertip is at the origin. */
const hand = () =>
  path("M-3 14V1a3 3 0 0 1 6 0v8l9 1.5q4 1 4 5l-1.5 8q-1 3-4 3H0q-2.5 0-4-2.5L-9.5 15c-1.5-3 2-5 4-2.5z", "is-hand");
/** @type {(x: number, width: number, sign: string) => HTMLElement} */
const wideKey = (x, width, sign) =>
  picture("", group("is-pressed", rect(x, 19, width, 22, "is-lit"), path(sign, "is-sign")));
/** @type {(sign: string) => HTMLElement} */
const tap = (sign) =>
  picture("", rect(6, 8, 48, 28, "is-lit"), path(sign, "is-sign"), at(43, 28, group("is-pressed", hand())));
const gamepad = () => path("M15 19h30c7 0 10 7 12 22 1 8-8 11-13 1H16c-5 10-14 7-13-1 2-15 5-22 12-22z", "is-body");
const phone = () => [rect(15, 3, 30, 54, "is-body"), path("M27 52h6")];

/** How each device tilts. `reach` is 1, or less for a gentle tilt. @type {Record<Device, (way: Tilt, reach: number) => HTMLElement>} */
const TILTS = {
  keys(way) {
    const keys = [-1, 1].flatMap((step) => [
      { x: step, y: 0 },
      { x: 0, y: step },
    ]);
    const caps = keys.map(({ x, y }) => {
      const isHeld = x === way.x && y === way.y;
      const sign = at(0, 0, path("M-4 0h8m-3.5-3.5L4 0 .5 3.5", isHeld ? "is-sign" : ""), degreesOf({ x, y }));
      const cap = group(isHeld ? "is-pressed" : "", rect(-8.5, -8.5, 17, 17, isHeld ? "is-lit" : "is-body"), sign);
      return at(30 + 19 * x, y < 0 ? 20 : 39, cap);
    });
    return picture("", ...caps);
  },
  touch: (way, reach) =>
    picture(
      "",
      rect(3, 3, 54, 54, "is-body"),
      at(way.y ? -16 : 0, way.x ? -14 : 0, arrow(way, 20 * reach)),
      at(32, 26, group("is-dragged", hand())),
    ),
  phone: (way, reach) => picture("is-tipped", ...phone(), arrow(way, 11 * Math.sqrt(reach))),
  pad: (way, reach) =>
    picture(
      "",
      gamepad(),
      circle(19, 30, 8, "is-well"),
      group("is-pushed", circle(19, 30, 5, "is-lit")),
      circle(44, 30, 3, "is-well"),
      at(0, -20, arrow(way, 9 * Math.sqrt(reach))),
    ),
};

const tapDone = () => tap("M19 22l6 6 11-12");

/** What a lesson needs besides the tilt. @type {Record<string, Partial<Record<Device, () => HTMLElement>>>} */
const EXTRAS = {
  gentle: { keys: () => wideKey(8, 44, "M30 23l-8 8h4.5v5h7v-5H38z") },
  shake: {
    keys: () => wideKey(2, 56, "M17 29v4h26v-4"),
    touch: () => tap("M25 13l8 2-4 16-8-2zM18 17l-2 8M38 17l-2 8"),
    phone: () => picture("is-shaken", ...phone(), path("M9 20v20M4 25v10M51 20v20M56 25v10", "is-arrow")),
    pad: () =>
      picture("", group("is-pressed", rect(10, 10, 14, 12, "is-lit"), rect(36, 10, 14, 12, "is-lit")), gamepad()),
  },
  done: {
    keys: () => wideKey(8, 44, "M39 25v7H21m5-4.5L21 32l5 4.5"),
    touch: tapDone,
    phone: tapDone,
    pad: () =>
      picture(
        "",
        gamepad(),
        circle(17, 30, 6, "is-well"),
        group("is-pressed", circle(42, 32, 8.5, "is-lit"), path("M38.5 36l3.5-9 3.5 9m-5.5-3h4", "is-sign")),
      ),
  },
};

/**
 * Shows the gesture over the end of the box that is not in use: all through a lesson, and in a small child's
 * match until they have first tilted. A child is also shown the shake while the boxes are mixed.
 * @param {ReturnType<typeof import("./boxes.js").createBoxes>} boxes
 */
export function createGesture(boxes) {
  const element = byId("gesture");
  const hasChanged = changeDetector();
  let hasTilted = false;

  /**
   * @param {import("./view.js").View} view
   * @param {Device} device
   */
  function gestureOf(view, device) {
    const { game, you } = view;
    if (!game || game.paused || you.seats.length !== 1 || isForAudience(view)) return null;
    const [seat] = you.seats;
    // After the ladder's first level, the way to tilt is the puzzle.
    const isMarked = game.seats[seat].help.includes("marked") && (game.level?.number ?? 1) === 1;
    if (isMarked && game.phase === "mixing") return { id: "shake", device, end: LEVEL, way: null };
    if (game.phase !== "race" || !game.challenge) return null;
    hasTilted ||= isMarked && boxes.isTilted(seat);
    if (!game.lesson && (hasTilted || !isMarked)) return null;
    const [id, end] = [game.lesson?.id ?? "tilt", boxes.endWith(game.challenge.room)];
    // The gentle lesson rolls the eye away from the wanted room, so the free end lies ahead of it.
    return { id, device, end, way: id === "gentle" ? { x: -end.x, y: -end.y } : end };
  }

  /**
   * @param {import("./view.js").View} view
   * @param {Device} device
   */
  return (view, device) => {
    const gesture = gestureOf(view, device);
    if (!hasChanged(gesture)) return;
    if (!gesture) return patch(element);
    const { id, end, way } = gesture;
    const reach = id === "gentle" ? 0.4 : 1;
    const look = { "--x": (way?.x ?? 0) * reach, "--y": (way?.y ?? 0) * reach, "--end-x": end.x, "--end-y": end.y };
    const attributes = { class: end.x ? "gesture is-column" : "gesture", "data-key": `${id} ${device}`, ...look };
    return patch(element, h("div", attributes, way && TILTS[device](way, reach), EXTRAS[id]?.[device]?.()));
  };
}
