/** One seat's place at the table: the box in its hands, under its name and points. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { createBoxView } from "./draw/box.js";
import { dial } from "./handset.js";
import { createStick } from "./input/pointer.js";
import { isYou, nameOf, refill, whose } from "./view.js";
import { capitalised, HELP } from "./words.js";

/** @typedef {import("./view.js").View} View */

const MOST_PIPS = 7;

/** @param {string} level */
export const portrait = (level) =>
  h("img", { class: "portrait", src: `/static/images/bot-${level}.svg`, alt: `${level} bot`, title: `${level} bot` });

/**
 * Points, as the cards that they are.
 * @param {number} points
 * @param {number} goal
 */
export function pips(points, goal) {
  const cards = Array.from({ length: goal }, (_, index) => h("i", { class: index < points && "is-won" }));
  const label = `${points} of ${goal} points`;
  return h("span", { class: "pips", role: "img", "aria-label": label }, goal <= MOST_PIPS && cards, h("b", {}, points));
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {boolean} isBorrowed Whether this seat's box stands where the reader's own usually does.
 */
function nameplate(view, seat, isBorrowed) {
  const { game, table } = view;
  const { bot } = table.seats[seat];
  const help = (game?.mode === "match" ? game.seats[seat].help : []).map((key) => HELP[key].name).join(", ");
  const name = [nameOf(view, seat), isBorrowed && h("span", { class: "borrowed" }, "’s box")];
  return [
    bot && portrait(bot),
    h("span", { class: "name", title: table.seats[seat].name }, name),
    isYou(view, seat) && table.seats.length > 1 && h("span", { class: "chip" }, "You"),
    help &&
      h(
        "button",
        {
          type: "button",
          class: "term mark help-mark",
          "data-term": "help",
          "aria-label": `Help: ${help}`,
          title: help,
        },
        icon("heart"),
        h("span", {}, help),
      ),
    game?.mode === "match" && pips(game.seats[seat].points, game.points_to_win),
  ];
}

/**
 * @param {import("./view.js").Plan} plan
 * @param {(() => void) | null} onAct Given for a box that is steered from this screen.
 */
export function createStation(plan, onAct) {
  const canvas = h("canvas", { role: "img" });
  const [plate, flag, ring] = [h("div", { class: "nameplate" }), h("div", { class: "flag" }), dial("ring")];
  const tray = h("div", { class: "tray" }, canvas);
  const surface = h("div", { class: "surface" }, tray, flag, onAct && ring);
  const caption = h("p", { class: "devices" });
  const element = h("div", { class: onAct ? "station is-steered" : "station" }, plate, surface, caption);
  const box = createBoxView(canvas, plan);
  let arrival = "";
  let lastPass = 0;

  return {
    element,
    stick: onAct && createStick(surface, ring, onAct),
    draw: box.draw,
    dispose: box.dispose,

    /**
     * @param {View} view
     * @param {number} seat
     * @param {number} shown The seat whose box is in view.
     * @param {string} devices What steers it, on a screen that is shared.
     */
    update(view, seat, shown, devices) {
      refill(caption, devices, () => devices);
      const named = isYou(view, seat) ? shown : seat;
      const subject = [named, view.table.seats, view.game?.seats[named].points];
      refill(plate, subject, () => nameplate(view, named, named !== seat));
      canvas.setAttribute("aria-label", `${capitalised(whose(view, shown))} box`);
      if (view.game?.phase === "passing") lastPass = view.game.step;
      const next = `${shown} ${lastPass}`;
      if (arrival && next !== arrival) {
        // Another box slides in. Measuring it in between makes the animation start again.
        tray.classList.remove("is-arriving");
        tray.getBoundingClientRect();
        tray.classList.add("is-arriving");
      }
      arrival = next;
    },

    /**
     * A word or two across the box.
     * @param {[words: string, tone: string] | null} notice
     */
    flag(notice) {
      refill(flag, notice, () => notice && h("span", { class: `chip ${notice[1]}` }, notice[0]));
    },
  };
}
