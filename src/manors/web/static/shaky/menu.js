/** The sheet behind the header's button: the phone's settings, every control, and the rest of the table. */

import { asIs, byId, h, patch } from "../dom.js";
import { invitation } from "../table/invitation.js";
import { freeableSeats, freeingButton, hostButton } from "../table/seats.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { dial } from "./control-bar.js";
import { replayLinks } from "./ending.js";
import { seatHelp } from "./house-rules.js";
import { showTilt } from "./input/pointer.js";
import { lagOffer } from "./lag.js";
import { LEVEL_HERE, levelHere, NO_SENSORS } from "./legend.js";
import { canFillScreen, toggleFullScreen } from "./platform.js";
import { changeDetector, IS_BIG_SCREEN } from "./view.js";

/** @typedef {import("./input/sensors.js").Sensors} Sensors */
/** @typedef {import("./view.js").View} View */

const CONTROLS = [
  [
    msg("Keyboard"),
    // Translators: keys go by position, so name those that your keyboard has there: WASD may be ZQSD, and Q is beside Tab.
    msg(
      "Arrows or WASD tilt, further the longer you hold. Shift or Q tilts gently, Space shakes, Enter calls, P pauses.",
    ),
  ],
  [
    pmsg("device", "Mouse"),
    msg("Drag the box, or press on the dial. While you do, the right button shakes and the middle one calls."),
  ],
  [pmsg("device", "Touch"), msg("Drag the box, or press on the dial. Another finger presses Shake or Done.")],
  [msg("Gamepad"), msg("The stick tilts and a bumper makes it gentle. A trigger or B shakes, A calls, Start pauses.")],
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
    const why = NO_SENSORS[status] ?? msg("Tip and shake a phone or tablet as if it were the box.");
    return [h("p", { class: "muted" }, why), h("div", { class: "row" }, button(msg("Use phone tilt"), sensors.start))];
  }
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    sensors.setSensitivity(target.valueAsNumber);
  const slider = h("input", {
    type: "range",
    min: 0.6,
    max: 2.4,
    step: 0.2,
    value: sensors.choices.sensitivity,
    oninput,
  });
  return [
    h(
      "div",
      { class: "row" },
      level,
      button(LEVEL_HERE, () => levelHere(sensors)),
      button(pmsg("turn the tilt sensor's axes", "Rotate"), sensors.rotate),
    ),
    h("p", { class: "muted small" }, msg("The bead should roll towards the lower edge. If it does not, press Rotate.")),
    h("label", { class: "field" }, h("span", {}, pmsg("of the tilt sensor", "Sensitivity")), slider),
    h("div", { class: "row" }, button(msg("Stop using phone tilt"), sensors.stop)),
  ];
}

/**
 * @param {Sensors} sensors
 * @returns {HTMLElement} It keeps itself up to date for as long as it is on the page.
 */
function sensorPanel(sensors) {
  const [panel, level] = [h("div", { class: "stack" }), asIs(dial())];
  const hasChanged = changeDetector();
  const draw = () => {
    if (hasChanged(sensors.status())) patch(panel, sensorSettings(sensors, level));
    showTilt(level, sensors.controls().tilt);
    requestAnimationFrame(() => panel.isConnected && draw());
  };
  draw();
  return panel;
}

/** Twins of the header's buttons that a phone has no room for there. */
function headerButtons() {
  return ["speech", "language"].map(byId).map((original) => {
    const pressed = () => original.getAttribute("aria-pressed");
    /** @param {{currentTarget: HTMLElement}} event */
    function onclick({ currentTarget }) {
      original.click();
      if (pressed()) currentTarget.setAttribute("aria-pressed", String(pressed()));
    }
    const attributes = { type: "button", class: "button", hidden: original.hidden, "aria-pressed": pressed(), onclick };
    return h("button", attributes, original.firstElementChild?.cloneNode(true), original.getAttribute("aria-label"));
  });
}

/**
 * Each seat's help: for the host to change, and for everyone to read.
 * @param {View} view
 * @param {(seat: number, options: object) => void} change
 */
function helpList(view, change) {
  if (view.game?.mode !== "match" || view.game.phase === "over") return null;
  const rows = view.table.seats.flatMap(({ name }, seat) => {
    const help = seatHelp(view, seat, (options) => change(seat, options));
    return help ? [h("li", { "data-key": `seat ${seat}` }, h("bdi", { class: "display" }, name), help)] : [];
  });
  return rows.length > 0 && h("ul", { class: "plain-list" }, rows);
}

/**
 * @param {Sensors} sensors
 * @param {import("../table/connection.js").Link} link
 */
export function createMenu(sensors, link) {
  /** @type {((view: View) => void) | null} Set while the sheet is open. */
  let redraw = null;

  /** @param {View} view */
  function open(view) {
    const panel = asIs(sensorPanel(sensors));
    /** @type {(seat: number, options: object) => void} */
    const changeHelp = (seat, options) =>
      link.command("seat_options", { seat, options, merge: true }).catch((refusal) => {
        complain(refusal);
        redraw?.(view);
      });

    function content() {
      const bigScreen = { class: "button", href: `${location.pathname}?screen=big`, target: "_blank" };
      const controls = CONTROLS.flatMap(([device, how]) => [h("dt", {}, device), h("dd", {}, how)]);
      const replays = replayLinks(view);
      const freeing = freeableSeats(view)
        .filter((seat) => view.you.seats.includes(seat))
        .map((seat) => freeingButton(view, seat, link));
      return [
        ...(view.you.seats.length ? [panel, h("dl", { class: "control-list" }, controls)] : []),
        h(
          "div",
          { class: "row" },
          h("a", { class: "button", href: "/rules/shaky", target: "_blank" }, icon("book"), msg("Rules")),
          canFillScreen() && button(msg("Full screen"), toggleFullScreen),
          !IS_BIG_SCREEN && h("a", bigScreen, icon("screen"), msg("Big screen")),
          hostButton(view, link),
          headerButtons(),
        ),
        lagOffer(),
        helpList(view, changeHelp),
        view.game && view.table.code && invitation(view),
        freeing.length > 0 && h("div", { class: "row", "data-key": "freeing" }, freeing),
        replays && h("h3", {}, msg("Replays")),
        replays,
      ];
    }

    function onClose() {
      redraw = null;
      // Space and Enter must go back to the game, and not to the button that opened the sheet.
      if (view.game && view.you.seats.length) byId("stage").focus({ preventScroll: true });
    }

    const { body } = openSheet({ title: msg("Controls and table"), content: content(), onClose });
    redraw = (next) => {
      view = next;
      patch(body, content());
    };
  }

  return { open, update: (/** @type {View} */ view) => redraw?.(view) };
}
