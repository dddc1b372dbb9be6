/** The replay page's play button, scrubber and speed. */

import { byId, patch } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { pmsg } from "../../ui/messages.js";
import { TICKS_PER_SECOND } from "../frame.js";
import { formatTime } from "../names.js";

const SPEEDS = [1, 2, 4, 0.25, 0.5];
const SPEED_NAMES = ["1×", "2×", "4×", "¼×", "½×"];
/** @type {Record<string, number>} In ticks. A range's own step of one would take minutes to cross a round. */
const JUMPS = { ArrowLeft: -15, ArrowDown: -15, ArrowRight: 15, ArrowUp: 15 };

/**
 * @param {import("./player.js").Playhead} playhead
 * @param {number} length In ticks.
 * @returns {() => void} Brings the controls up to date.
 */
export function wireTransport(playhead, length) {
  const [button, speed, time] = [byId("play"), byId("speed"), byId("time")];
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  const total = formatTime(length / TICKS_PER_SECOND);
  const toggle = () => (playhead.playing ? playhead.pause() : playhead.play());

  scrubber.max = String(length);
  scrubber.addEventListener("input", () => playhead.seek(scrubber.valueAsNumber));
  button.addEventListener("click", toggle);
  speed.addEventListener("click", () => {
    const next = (SPEEDS.indexOf(playhead.speed) + 1) % SPEEDS.length;
    playhead.speed = SPEEDS[next];
    patch(byId("speed-name"), SPEED_NAMES[next]);
  });
  addEventListener("keydown", (event) => {
    const isOurs = event.target === scrubber || event.target === document.body;
    if (!isOurs || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " ") toggle();
    else if (event.key in JUMPS)
      playhead.seek(playhead.clock + (event.shiftKey ? Math.sign : Number)(JUMPS[event.key]));
    else return;
    event.preventDefault();
  });

  return () => {
    const now = formatTime(playhead.clock / TICKS_PER_SECOND);
    scrubber.valueAsNumber = Math.round(playhead.clock);
    scrubber.style.setProperty("--played", `${(100 * playhead.clock) / (length || 1)}%`);
    // A screen reader speaks each change, so it is told the time only once the replay stands still.
    scrubber.setAttribute(
      "aria-valuetext",
      playhead.playing ? pmsg("replay", "Playing") : pmsg("replay", "{time} of {total}", { time: now, total }),
    );
    patch(time, now);
    const atRest =
      playhead.clock >= length ? ["again", pmsg("replay", "Play again")] : ["play", pmsg("replay", "Play")];
    const [picture, name] = playhead.playing ? ["pause", pmsg("replay", "Pause")] : atRest;
    patch(button, icon(picture)).setAttribute("aria-label", name);
  };
}
