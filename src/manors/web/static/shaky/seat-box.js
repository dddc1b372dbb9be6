/** One seat's place at the table: the box in its hands, under its name and points. */

import { h, patch } from "../dom.js";
import { badge, colourOf } from "../table/badge.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, pmsg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { createClosenessBar } from "./closeness.js";
import { dial } from "./control-bar.js";
import { createBoxView } from "./draw/box.js";
import { createStick } from "./input/pointer.js";
import { lagBadge } from "./lag.js";
import { describeHelp, HELP } from "./names.js";
import { changeDetector, isYou, nameOf } from "./view.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {{words: string, sign: string, tone?: string}} Notice A word or two across a box, after an icon. */

const MOST_CARDS_DRAWN = 7;

/** @type {Record<string, string>} */
const BOTS = { easy: msg("easy bot"), normal: msg("normal bot"), expert: msg("expert bot") };

/**
 * A seat's character, on its colour.
 * @param {View} view
 * @param {number} seat
 */
export function portrait(view, seat) {
  const { bot } = view.table.seats[seat];
  const meaning = bot ? { role: "img", "aria-label": BOTS[bot] } : {};
  return h("span", { class: "portrait", ...meaning }, badge(view.table.seats[seat]));
}

/**
 * Points, as the cards that they are.
 * @param {number} points
 * @param {number} goal
 */
export function pointCards(points, goal) {
  const cards = Array.from({ length: goal }, (_, index) => h("i", { class: index < points && "is-won" }));
  const label = nmsg("{points} of {n} point", "{points} of {n} points", goal, { points });
  const attributes = { class: "points", role: "img", "aria-label": label };
  return h("span", attributes, goal <= MOST_CARDS_DRAWN && cards, h("b", {}, points));
}

/**
 * @param {string} name
 * @param {import("./types.js").Help[]} help
 */
function helpButton(name, help) {
  const content = () => h("ul", {}, ...help.map((kind) => h("li", {}, HELP[kind].gist)));
  const onclick = () => openSheet({ title: msg("Help for {name}", { name }), content: content() });
  const label = { "aria-label": describeHelp(help), "aria-haspopup": "dialog" };
  return h("button", { type: "button", class: "term help-mark", "data-key": "help", ...label, onclick }, icon("heart"));
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {HTMLElement | null} closeness
 */
function nameplate(view, seat, closeness) {
  const { game, table } = view;
  const help = game?.mode === "match" ? game.seats[seat].help : [];
  const name = nameOf(view, seat);
  return [
    table.seats.length > 1 && portrait(view, seat),
    h("span", { class: "name", translate: "no" }, name),
    isYou(view, seat) && table.seats.length > 1 && h("span", { class: "chip" }, pmsg("beside one's own name", "You")),
    help.length > 0 && helpButton(name, help),
    lagBadge(seat),
    game?.mode === "match" && table.seats.length > 1 && closeness,
    game?.mode === "match" && pointCards(game.seats[seat].points, game.points_to_win),
  ];
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {(() => void) | null} onAct Given for a box that is steered from this screen.
 * @param {boolean} distant For a rival's box, and all on a big screen. Only these show how close they are: to see that
 *   of one's own box is the game.
 */
export function createSeatBox(plan, onAct, distant) {
  const canvas = h("canvas", { role: "img" });
  const [plate, notices, ring] = [h("div", { class: "nameplate" }), h("div", { class: "notice" }), dial("ring")];
  const frame = h("div", { class: "box-frame" }, canvas);
  const surface = h("div", { class: "surface" }, frame, notices, onAct && ring);
  const caption = h("p", { class: "devices" });
  const element = h("div", { class: onAct ? "seat-box is-steered" : "seat-box" }, plate, surface, caption);
  const box = createBoxView(canvas, plan, { distant });
  const closeness = distant ? createClosenessBar() : null;
  /** @type {string | undefined} */
  let rim;
  const hasNewNotice = changeDetector();
  let arrival = "";
  let lastPass = 0;

  return {
    element,
    stick: onAct && createStick(surface, ring, onAct),
    /** @param {import("./draw/box.js").Scene} scene */
    draw: (scene) => box.draw({ ...scene, rim }),
    showCloseness: closeness?.show,
    dispose: box.dispose,

    /**
     * @param {View} view
     * @param {number} seat
     * @param {number} shown The seat whose box is in view.
     * @param {string} devices What steers it, on a screen that is shared.
     */
    update(view, seat, shown, devices) {
      patch(caption, devices);
      const named = isYou(view, seat) ? shown : seat;
      patch(plate, nameplate(view, named, closeness?.element ?? null));
      const colour = colourOf(view.table.seats[named]);
      element.style.setProperty("--seat-colour", colour);
      rim = view.table.seats.length > 1 ? colour : undefined;
      const label = isYou(view, shown) ? msg("Your box") : msg("{name}’s box", { name: nameOf(view, shown) });
      canvas.setAttribute("aria-label", label);
      if (view.game?.phase === "passing") lastPass = view.game.step;
      const next = `${shown} ${lastPass}`;
      if (arrival && next !== arrival) {
        // Another box slides in. Measuring it in between makes the animation start again.
        frame.classList.remove("is-arriving");
        frame.getBoundingClientRect();
        frame.classList.add("is-arriving");
      }
      arrival = next;
    },

    /** @param {Notice | null} notice */
    showNotice(notice) {
      if (!hasNewNotice(notice)) return;
      patch(
        notices,
        notice &&
          h(
            "span",
            { class: `chip ${notice.tone ?? ""}` },
            icon(notice.sign),
            h("span", { class: "label" }, notice.words),
          ),
      );
    },
  };
}
