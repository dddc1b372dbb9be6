/** Telling the server what the hands do. It lays a box level when it hears nothing, so a hidden page goes silent. */

import { encodeInput, encodeShownTick, TICKS_PER_SECOND } from "./frame.js";
import { steepness } from "./input/tilt.js";
import { isForAudience, phaseOf } from "./view.js";

/** @typedef {import("./input/tilt.js").Controls} Controls */

const STEERED_PHASES = ["lobby", "mixing", "countdown", "race", "practice"];
// Idle hands then go silent too, or a player's second window, such as the big screen, would keep levelling their box.
const IDLE_MS = 500;
// A change this large does not wait for the timer. The server takes 90 inputs a second, so it must wait a little.
const SUDDEN = 0.05;
const SHORTEST_GAP_MS = 25;
const HAND_EVENTS = ["keydown", "keyup", "pointerdown", "pointermove", "pointerup", "deviceorientation"];
const REPORT_MS = 237; // Out of step with the ticks, so that the reports' mean is finer than a tick.

/**
 * @param {Controls} a
 * @param {Controls} b
 */
const difference = (a, b) => Math.hypot(a.tilt.x - b.tilt.x, a.tilt.y - b.tilt.y, a.shake - b.shake);

/**
 * @param {import("../table/connection.js").Link} link
 * @param {(seat: number) => Controls} controlsOf
 * @param {ReturnType<typeof import("./playback.js").createPlayback>} playback
 */
export function createSteering(link, controlsOf, playback) {
  /** @type {import("./view.js").View | null} */
  let view = null;
  /** @type {Controls[]} What each seat last did. */
  const sent = [];
  /** @type {number[]} When each seat last tilted or shook. */
  const busyAt = [];
  let number = 0;
  let suddenAt = 0;

  const seats = () => (view && !document.hidden && !view.game?.paused ? view.you.seats : []);
  const steeredSeats = () => (view && STEERED_PHASES.includes(phaseOf(view)) ? seats() : []);

  function send() {
    const now = performance.now();
    number++;
    for (const seat of steeredSeats()) {
      const controls = controlsOf(seat);
      sent[seat] = controls;
      if (steepness(controls.tilt) || controls.shake) busyAt[seat] = now;
      if (now - (busyAt[seat] ?? -Infinity) <= IDLE_MS) link.steer(seat, encodeInput(number, controls));
    }
  }

  function sendIfSudden() {
    if (performance.now() - suddenAt < SHORTEST_GAP_MS) return;
    if (!steeredSeats().some((seat) => sent[seat] && difference(sent[seat], controlsOf(seat)) > SUDDEN)) return;
    suddenAt = performance.now();
    send();
  }

  /** The server tells each seat's lag from how old the tick on its screen is. */
  function reportShownTick() {
    const tick = playback.tick();
    if (tick === null || !view || view.table.status === "over" || isForAudience(view)) return;
    if (view.table.seats.filter(({ bot }) => !bot).length < 2) return;
    for (const seat of seats()) link.steer(seat, encodeShownTick(tick));
  }

  // Sensors report only changes, so a timer sends.
  setInterval(send, 1000 / TICKS_PER_SECOND);
  setInterval(reportShownTick, REPORT_MS);
  // In a task of its own, so that the devices have heard the event first.
  for (const type of HAND_EVENTS) addEventListener(type, () => setTimeout(sendIfSudden));

  /** @param {import("./view.js").View} next */
  function update(next) {
    view = next;
  }

  return { update };
}
