/** Telling the server what the hands do. It lays a box level when it hears nothing, so a hidden page goes silent. */

import { encodeInput, TICKS_PER_SECOND } from "./frame.js";
import { steepness } from "./input/tilt.js";
import { phaseOf } from "./view.js";

const STEERED_PHASES = ["lobby", "mixing", "countdown", "race", "practice"];
// Idle hands then go silent too, or a player's second window, such as the big screen, would keep levelling their box.
const IDLE_INPUTS = TICKS_PER_SECOND / 2;

/**
 * @param {import("../table/connection.js").Link} link
 * @param {(seat: number) => import("./input/tilt.js").Controls} controlsOf
 */
export function createSteering(link, controlsOf) {
  /** @type {number[]} For each seat, the number of the last input that tilted or shook. */
  const lastBusy = [];
  let number = 0;

  /** @param {import("./view.js").View} view */
  return (view) => {
    if (document.hidden || view.game?.paused || !STEERED_PHASES.includes(phaseOf(view))) return;
    number++;
    for (const seat of view.you.seats) {
      const controls = controlsOf(seat);
      if (steepness(controls.tilt) || controls.shake) lastBusy[seat] = number;
      if (number - (lastBusy[seat] ?? -Infinity) <= IDLE_INPUTS) link.steer(seat, encodeInput(number, controls));
    }
  };
}
