/** The sheet behind the header's button: the phone's settings, every control, and the rest of the table. */

import { byId, h } from "../dom.js";
import { invitation } from "../table/invitation.js";
import { freeableSeats, freeingButton } from "../table/seats.js";
import { icon } from "../ui/icons.js";
import { openSheet } from "../ui/sheet.js";
import { canFillScreen, toggleFullScreen } from "./device.js";
import { replayLinks } from "./ending.js";
import { dial } from "./handset.js";
import { showTilt } from "./input/pointer.js";
import { levelHere, NO_SENSORS } from "./legend.js";
import { IS_BIG_SCREEN, refill } from "./view.js";

/** @typedef {import("./input/sensors.js").Sensors} Sensors */

const CONTROLS = [
  [
    "Keyboard",
    "Arrows or WASD tilt, further the longer you hold. Shift tilts gently, Space shakes, Enter calls, P pauses.",
  ],
  ["Mouse", "Drag the box, or press on the dial. While you do, the right button shakes and the middle one calls."],
  ["Touch", "Drag the box, or press on the dial. Another finger presses Shake or Done."],
  ["Gamepad", "The stick tilts and a bumper makes it gentle. A trigger or B shakes, A calls, Start pauses."],
];

/**
 * @param {string} words
 * @param {() => unknown} onclick
 */
const button = (words, onclick) => h("button", { type: "button", class: "button", "data-key": words, onclick }, words);

/**
 * @param {Sensors} sensors
 * @param {HTMLElement} level
 */
function sensorSettings(sensors, level) {
  const status = sensors.status();
  if (status !== "on") {
    const why = NO_SENSORS[status] ?? "Tip and shake a phone or tablet as if it were the box.";
    return [h("p", { class: "muted" }, why), h("div", { class: "row" }, button("Use phone tilt", sensors.start))];
  }
  const slider = h("input", { type: "range", min: 0.6, max: 2.4, step: 0.2, value: sensors.choices.sensitivity });
  slider.addEventListener("input", () => sensors.setSensitivity(slider.valueAsNumber));
  return [
    h(
      "div",
      { class: "row" },
      level,
      button("Level here", () => levelHere(sensors)),
      button("Rotate", sensors.rotate),
    ),
    h("p", { class: "muted small" }, "The bead should roll towards the lower edge. If it does not, press Rotate."),
    h("label", { class: "field" }, h("span", {}, "Sensitivity"), slider),
    h("div", { class: "row" }, button("Stop using phone tilt", sensors.stop)),
  ];
}

/**
 * @param {Sensors} sensors
 * @returns {HTMLElement} It keeps itself up to date for as long as it is on the page.
 */
function sensorPanel(sensors) {
  const [panel, level] = [h("div", { class: "stack" }), dial()];
  const draw = () => {
    refill(panel, sensors.status(), () => sensorSettings(sensors, level));
    showTilt(level, sensors.grip().tilt);
    requestAnimationFrame(() => panel.isConnected && draw());
  };
  draw();
  return panel;
}

/**
 * @param {import("./view.js").View} view
 * @param {Sensors} sensors
 * @param {import("../table/connection.js").Link} link
 */
export function openMenu(view, sensors, link) {
  const bigScreen = { class: "button", href: `${location.pathname}?screen=big`, target: "_blank" };
  const controls = CONTROLS.flatMap(([device, how]) => [h("dt", {}, device), h("dd", {}, how)]);
  const replays = replayLinks(view);
  const freeing = freeableSeats(view).map((seat) => freeingButton(view, seat, link));
  openSheet({
    title: "Controls and table",
    content: [
      ...(view.you.seats.length ? [sensorPanel(sensors), h("dl", { class: "control-list" }, controls)] : []),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: "/rules/shaky", target: "_blank" }, icon("book"), "Rules"),
        canFillScreen() && button("Full screen", toggleFullScreen),
        !IS_BIG_SCREEN && h("a", bigScreen, icon("screen"), "Big screen"),
      ),
      view.game && view.table.code && invitation(view),
      freeing.length > 0 && h("div", { class: "row" }, freeing),
      replays && h("h3", {}, "Replays"),
      replays,
    ],
    // Space and Enter must go back to the game, and not to the button that opened the sheet.
    onClose: () => view.game && view.you.seats.length && byId("stage").focus({ preventScroll: true }),
  });
}
