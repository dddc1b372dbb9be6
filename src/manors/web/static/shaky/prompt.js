/** The line over the boxes: what to do now, the clock, a wrong call, and the button that skips a card or a lesson. */

import { byId, h, patch } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { isSheetOpen } from "../ui/sheet.js";
import { speak, speechSwitch } from "../ui/speech.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { headline } from "./headlines.js";
import { formatTime } from "./names.js";
import { objectRow } from "./table-cards.js";
import { changeDetector, isYou, offers, recentWrong } from "./view.js";

const COUNTED_DOWN = ["mixing", "flip", "adding"];

/**
 * @param {import("./types.js").MatchView | null} game
 * @param {number} clock
 */
function clockText(game, clock) {
  if (!game || game.lesson || (game.level && game.phase === "flip")) return "";
  const seconds = clock / TICKS_PER_SECOND;
  const { trial, result, phase, limit } = game;
  if (trial) return formatTime(trial.total + (result ? 0 : trial.carried) + (phase === "race" ? seconds : 0));
  if (phase === "race") return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  if (!COUNTED_DOWN.includes(phase) || limit === null) return "";
  return String(Math.max(1, Math.ceil((limit - clock) / TICKS_PER_SECOND)));
}

/**
 * It stands over the words and not over the box, where the race goes on.
 * @param {import("./types.js").Plan} plan
 * @param {import("./types.js").WrongCallJson} wrong
 */
function wrongCall(plan, { missing, strays, gave_back, until }) {
  /** @type {(words: string, sign: string, kinds: string[]) => HTMLElement | false} */
  const row = (words, sign, kinds) => kinds.length > 0 && h("p", {}, words, icon(sign), objectRow(plan, kinds));
  return h(
    "div",
    { class: "wrong-call on-paper", "data-key": `wrong ${until}` },
    h("h2", {}, pmsg("after a wrong call", "Not yet!"), gave_back && h("small", {}, msg("A card goes back"))),
    row(pmsg("before pictures of objects", "Missing"), "plus", missing),
    row(pmsg("before pictures of objects", "Must go"), "close", strays),
  );
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {(offer: import("./view.js").Offer) => void} make
 */
export function createPrompt(plan, make) {
  const [words, timer, skip, banner] = ["headline", "clock", "skip", "wrong"].map(byId);
  const [hasNewWords, hasNewTime, hasNewWrong, hasNewOffer] = Array.from({ length: 4 }, changeDetector);
  let sentences = "";
  byId("menu").after(speechSwitch(() => speak(sentences)));

  /** @type {import("./view.js").Offer | undefined} */
  let retry;
  addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (code === "KeyR" && retry && !(repeat || ctrlKey || metaKey || altKey || isSheetOpen())) make(retry);
  });

  /** @param {import("./view.js").Offer} offer */
  function retryButton(offer) {
    const attributes = { type: "button", class: "button", "aria-keyshortcuts": "R", onclick: () => make(offer) };
    return h("button", attributes, icon("again"), h("span", { class: "label" }, pmsg("a level", "Retry")));
  }

  /**
   * @param {import("./view.js").Offer} offer
   * @param {boolean} isPractice
   */
  function skipButton(offer, isPractice) {
    const label = isPractice ? pmsg("leave the practice box", "Finish") : pmsg("a card or the lessons", "Skip");
    const attributes = { type: "button", class: "button", onclick: () => make(offer) };
    return h("button", attributes, icon(isPractice ? "check" : "skip"), h("span", { class: "label" }, label));
  }

  return {
    /**
     * @param {import("./view.js").View} view
     * @param {import("./input/devices.js").Device} device
     */
    update(view, device) {
      [retry] = offers(view, "retry");
      const { title, detail = [], spoken } = headline(view, plan, device);
      patch(words, h("h2", {}, title), h("p", {}, detail));
      // A line break makes a voice pause after a headline that has no full stop.
      sentences = `${title}\n${spoken ?? words.lastChild?.textContent}`;
      if (!hasNewWords(sentences) || !view.game) return;
      announce(sentences, { urgent: view.game.phase === "race" });
      speak(sentences);
    },

    /**
     * @param {import("./view.js").View} view
     * @param {number} clock
     */
    draw(view, clock) {
      const { game } = view;
      const time = clockText(game, clock);
      if (hasNewTime(time)) patch(timer, icon("clock"), time).hidden = !time;
      const [seat] = view.you.seats;
      const wrong = isYou(view, seat) && recentWrong(view, seat, clock);
      if (hasNewWrong(wrong)) patch(banner, wrong && wrongCall(plan, wrong));
      const [offer] = offers(view, clock >= (game?.skip_from ?? Infinity) ? "skip" : "finish");
      const shown = retry ? !["flip", "over"].includes(game?.phase ?? "") && retry : offer;
      if (hasNewOffer([shown, game?.mode]))
        patch(skip, shown && (retry ? retryButton(shown) : skipButton(shown, game?.mode === "practice")));
    },
  };
}
