/** The line over the boxes: what to do now, the clock, a wrong call, and the way out of a card or a lesson. */

import { byId, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { tokens } from "./challenge.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { formatTime, isYou, offers, recentWrong, refill } from "./view.js";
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
 * It stands over the words and not over the box, where the race goes on.
 * @param {import("./view.js").Plan} plan
 * @param {import("./view.js").Wrong} wrong
 */
function wrongCall(plan, { missing, strays, gave_back }) {
  return h(
    "div",
    { class: "wrong-call on-paper" },
    h("h2", {}, "Not yet!", gave_back && h("small", {}, "A card goes back")),
    missing.length > 0 && h("p", {}, "Missing", tokens(plan, missing, "are-missing")),
    strays.length > 0 && h("p", {}, "Must go", tokens(plan, strays, "are-strays")),
  );
}

/**
 * @param {import("./view.js").Plan} plan
 * @param {(offer: import("./view.js").Offer) => void} make
 */
export function createPrompt(plan, make) {
  const [words, timer, wayOut, banner] = ["words", "clock", "way-out", "wrong"].map(byId);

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
      const [seat] = view.you.seats;
      const wrong = isYou(view, seat) && recentWrong(view, seat, clock);
      refill(banner, wrong, () => wrong && wrongCall(plan, wrong));
      const [offer] = offers(view, clock >= (game?.skip_from ?? Infinity) ? "skip" : "finish");
      refill(wayOut, [offer, game?.mode], () => {
        if (!offer) return null;
        const label = game?.mode === "practice" ? "Finish" : "Skip";
        return h("button", { type: "button", class: "button", onclick: () => make(offer) }, label);
      });
    },
  };
}
