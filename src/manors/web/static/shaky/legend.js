/** Showing the controls: a line under the box, and the phone's tilt button in the header. */

import { byId, h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg, rich } from "../ui/messages.js";
import { toast } from "../ui/toast.js";
import { callsDone, IS_BIG_SCREEN } from "./view.js";

/** @typedef {import("./input/sensors.js").Sensors} Sensors */

const CALL = 3; // Where calling comes in a device's list.

/** @type {Record<import("./input/devices.js").Device, string[]>} */
const CONTROLS = {
  keys: [
    msg("{arrows} or drag to tilt"),
    // Translators: keys go by position. Q is the key beside Tab, whatever your keyboard calls it.
    msg("<kbd>Shift</kbd> or <kbd>Q</kbd> gently"),
    msg("<kbd>Space</kbd> shake"),
    msg("<kbd>Enter</kbd> Done!"),
  ],
  pad: [
    msg("<kbd>Stick</kbd> tilt"),
    msg("<kbd>Bumper</kbd> gently"),
    msg("<kbd>Trigger</kbd> shake"),
    msg("<kbd>A</kbd> Done!"),
  ],
  touch: [msg("Drag the box to tilt it, or tap {icon} “Phone tilt”.")],
  phone: [msg("Hold the phone flat. Tip it, and shake it.")],
};

/** @type {Partial<Record<import("./input/sensors.js").Status, string>>} */
export const NO_SENSORS = {
  insecure: msg("Phone tilt needs the https link. Drag the box instead."),
  denied: msg("Phone tilt was not allowed. Drag the box instead."),
  missing: msg("No tilt sensor was found. Drag the box instead."),
};

// Translators: a short button. It takes the way that the phone is held now as flat.
export const LEVEL_HERE = msg("Level here");

/** @param {Sensors} sensors */
export function levelHere(sensors) {
  sensors.levelHere();
  toast(msg("The box is level as you hold it now."), "good");
}

/**
 * @param {import("./view.js").View} view
 * @param {import("./input/devices.js").Device} device
 */
function controlsLine(view, device) {
  const { seats } = view.you;
  if (!seats.length) return !IS_BIG_SCREEN && msg("You are watching.");
  const arrows = h("span", {}, ...[..."←↑↓→"].map((sign) => h("kbd", {}, sign)));
  const controls = CONTROLS[device].slice(0, callsDone(view, seats[0]) ? undefined : CALL);
  return seats.length === 1 && controls.map((control) => h("span", {}, rich(control, { arrows, icon: icon("phone") })));
}

/** @param {ReturnType<typeof import("./input/devices.js").createDevices>} devices */
export function createLegend({ sensors, device }) {
  const [legend, button] = [byId("legend"), byId("phone-tilt")];
  button.addEventListener("click", () => (sensors.status() === "on" ? levelHere(sensors) : sensors.start()));

  /** @param {import("./view.js").View} view */
  return (view) => {
    const status = sensors.status();
    const problem = NO_SENSORS[status];
    const why = problem && h("span", { class: "why", role: "alert", "data-key": status }, problem);
    patch(legend, why || controlsLine(view, device()));
    const steers = view.you.seats.length === 1 && view.game?.phase !== "over";
    button.hidden = !steers || Boolean(problem) || !["phone", "touch"].includes(device());
    button.classList.toggle("good", status !== "on");
    button.setAttribute("aria-busy", String(status === "asking"));
    patch(
      button,
      icon("phone"),
      h("span", { class: "label" }, status === "on" ? LEVEL_HERE : pmsg("short button", "Phone tilt")),
    );
  };
}
