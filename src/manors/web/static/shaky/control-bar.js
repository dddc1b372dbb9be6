/** A player's controls on the screen: Shake, a spirit level that also steers, and Done. */

import { h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { pmsg } from "../ui/messages.js";
import { createShaker, createStick, onPress, showTilt } from "./input/pointer.js";
import { combined } from "./input/tilt.js";
import { callsDone, changeDetector, liveCall, offers } from "./view.js";

export const DONE = pmsg("call of a finished race", "Done!");

/** A dial whose knob rolls downhill. The inner ring is the gentle tilt. */
export const dial = (look = "") => h("div", { class: `dial ${look}`, "aria-hidden": "true" }, h("span"));

/**
 * @param {number} seat
 * @param {() => void} onAct
 */
export function createControlBar(seat, onAct) {
  const shakeLabel = h("span", { class: "label" }, pmsg("button", "Shake"));
  const shake = h("button", { type: "button", class: "button large shake" }, icon("shake"), shakeLabel);
  const act = h("button", { type: "button", class: "button large primary act" });
  const level = dial("level");
  const devices = [createStick(level, level, onAct), createShaker(shake)];
  const hasChanged = changeDetector();
  onPress(act, onAct);

  return {
    element: h("div", { class: "control-bar", "data-instant": true }, shake, level, act),
    controls: () => combined(devices.map((device) => device.controls())),

    /**
     * @param {import("./view.js").View} view
     * @param {number} clock
     * @param {import("./input/tilt.js").Controls} controls As they are on the screen.
     */
    draw(view, clock, controls) {
      showTilt(level, controls.tilt);
      shake.classList.toggle("is-shaking", controls.shake > 0);
      const calls = callsDone(view, seat);
      const flips = offers(view, "flip").some((offer) => offer.seat === seat);
      const isLive = flips || Boolean(liveCall(view, seat, clock));
      if (!hasChanged([calls, flips, isLive])) return;
      act.setAttribute("aria-disabled", String(!isLive));
      // A seat that never calls flips by the card itself, so that Shake stays where it is.
      act.hidden = !calls;
      patch(
        act,
        icon(flips ? "cards" : "check"),
        h("span", { class: "label" }, flips ? pmsg("turn a card over", "Flip") : DONE),
      );
    },
  };
}
