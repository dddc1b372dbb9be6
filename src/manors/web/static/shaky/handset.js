/** A player's controls on the screen: Shake, a spirit level that also steers, and Done. */

import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { createShaker, createStick, onPress, showTilt } from "./input/pointer.js";
import { combined } from "./input/tilt.js";
import { hasCalls, offers, refill } from "./view.js";

/** A dial whose knob rolls downhill. The inner ring is the gentle tilt. */
export const dial = (look = "") => h("div", { class: `dial ${look}`, "aria-hidden": "true" }, h("span"));

/**
 * @param {number} seat
 * @param {() => void} onAct
 */
export function createHandset(seat, onAct) {
  const shake = h("button", { type: "button", class: "button large shake" }, icon("shake"), "Shake");
  const act = h("button", { type: "button", class: "button large primary act" });
  const level = dial("level");
  const devices = [createStick(level, level, onAct), createShaker(shake)];
  onPress(act, onAct);

  return {
    element: h("div", { class: "handset" }, shake, level, act),
    grip: () => combined(devices.map((device) => device.grip())),

    /**
     * @param {import("./view.js").View} view
     * @param {number} clock
     * @param {import("./input/tilt.js").Grip} grip As it is on the screen.
     */
    draw(view, clock, grip) {
      showTilt(level, grip.tilt);
      shake.classList.toggle("is-shaking", grip.shake > 0);
      const may = (/** @type {string} */ type) => offers(view, type).some((offer) => offer.seat === seat);
      const label = may("flip") ? "Flip" : "Done!";
      const isLive = may("flip") || (may("call") && clock >= (view.game?.seats[seat].wrong?.until ?? 0));
      const hasUse = hasCalls(view);
      refill(act, [label, isLive, hasUse], () => {
        act.setAttribute("aria-disabled", String(!isLive));
        act.hidden = !hasUse;
        return label;
      });
    },
  };
}
