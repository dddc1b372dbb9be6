/** The line over the boxes: what to do now, the clock, and the way out of a card or a lesson. */

import { byId, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { formatTime, offers, refill } from "./view.js";
import { wordsFor } from "./words.js";

const COUNTED_DOWN = ["mixing", "flip", "adding"];

/**
 * @param {import("./view.js").Game | null} game
 * @param {number} clock
 */
function clockText(game, clock) {
  if (!game || game.lesson) return "";
  const seconds = clock / TICKS_PER_SECOND;
  if (game.trial) return formatTime(game.trial.total + (game.phase === "race" ? seconds : 0));
  if (game.phase === "race") return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  if (!COUNTED_DOWN.includes(game.phase) || game.limit === null) return "";
  return String(Math.max(1, Math.ceil((game.limit - clock) / TICKS_PER_SECOND)));
}

/**
 * @param {import("./view.js").Plan} plan
 * @param {(offer: import("./view.js").Offer) => void} make
 */
export function createPrompt(plan, make) {
  const [words, timer, wayOut] = ["words", "clock", "way-out"].map(byId);

  return {
    /**
     * @param {import("./view.js").View} view
     * @param {import("./words.js").Device} device
     */
    update(view, device) {
      const { title, detail = [] } = wordsFor(view, plan, device);
      const line = h("p", {}, detail);
      refill(words, [title, line.textContent], () => {
        if (view.game) announce(`${title} ${line.textContent}`, { urgent: view.game.phase === "race" });
        return [h("h2", {}, title), line];
      });
    },

    /**
     * @param {import("./view.js").View} view
     * @param {number} clock
     */
    draw(view, clock) {
      const { game } = view;
      const text = clockText(game, clock);
      refill(timer, text, () => {
        timer.hidden = !text;
        return [icon("clock"), text];
      });
      const [offer] = offers(view, clock >= (game?.skip_from ?? Infinity) ? "skip" : "finish");
      refill(wayOut, offer ?? null, () => {
        if (!offer) return null;
        const label = game?.mode === "practice" ? "Finish" : game?.lesson ? "Skip" : "Skip card";
        return h("button", { type: "button", class: "button", onclick: () => make(offer) }, label);
      });
    },
  };
}
