/** Showing the controls: a line under the box, and the phone's tilt button in the header. */

import { byId, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { hasCalls, IS_BIG_SCREEN, refill } from "./view.js";

/** @typedef {import("./input/sensors.js").Sensors} Sensors */

/** @param {string} names */
const keys = (names) => names.split(" ").map((name) => h("kbd", {}, name));

const CALL = 3; // Where calling comes in a device's list.

/** @type {Record<import("./words.js").Device, () => (string | Node)[][]>} */
const CONTROLS = {
  keys: () => [
    [...keys("← ↑ ↓ →"), " or drag to tilt"],
    [...keys("Shift"), " gently"],
    [...keys("Space"), " shake"],
    [...keys("Enter"), " Done!"],
  ],
  pad: () => [
    [...keys("Stick"), " tilt"],
    [...keys("Bumper"), " gently"],
    [...keys("Trigger"), " shake"],
    [...keys("A"), " Done!"],
  ],
  touch: () => [["Drag the box to tilt it, or tap “Phone tilt”."]],
  phone: () => [["Hold the phone flat. Tip it, and shake it."]],
};

/** @type {Partial<Record<import("./input/sensors.js").Status, string>>} */
export const NO_SENSORS = {
  insecure: "Phone tilt needs the https link. Drag the box instead.",
  denied: "Phone tilt was not allowed. Drag the box instead.",
  missing: "No tilt sensor was found. Drag the box instead.",
};

/** @param {Sensors} sensors */
export function levelHere(sensors) {
  sensors.levelHere();
  toast("The box is level as you hold it now.", "good");
}

/** @param {ReturnType<typeof import("./hands.js").createHands>} hands */
export function createLegend({ sensors, device }) {
  const [legend, button] = [byId("legend"), byId("phone-tilt")];
  button.addEventListener("click", () => (sensors.status() === "on" ? levelHere(sensors) : sensors.start()));

  /** @param {import("./view.js").View} view */
  return (view) => {
    const { you, game } = view;
    const status = sensors.status();
    const calls = hasCalls(view);
    const problem = NO_SENSORS[status];
    refill(legend, [you.seats.length, problem, device(), calls], () => {
      if (problem) return h("span", { class: "why", role: "alert" }, problem);
      if (!you.seats.length) return !IS_BIG_SCREEN && "You are watching.";
      const controls = CONTROLS[device()]().slice(0, calls ? undefined : CALL);
      return you.seats.length === 1 && controls.map((control) => h("span", {}, control));
    });
    const steers = you.seats.length === 1 && game?.phase !== "over";
    button.hidden = !steers || Boolean(problem) || !["phone", "touch"].includes(device());
    button.classList.toggle("good", status !== "on");
    button.setAttribute("aria-busy", String(status === "asking"));
    refill(button, status === "on", () => [icon("phone"), status === "on" ? "Level here" : "Phone tilt"]);
  };
}
