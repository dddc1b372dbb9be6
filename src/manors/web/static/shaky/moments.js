/** What lies over the boxes for a moment: the flip, the countdown, the double-check, a pick, a pause, the end. */

import { byId, h } from "../dom.js";
import { play } from "../sound/sound.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { isSheetOpen } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { face, tokens } from "./challenge.js";
import { objectIcon } from "./draw/cards.js";
import { ending } from "./ending.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { createReplayPlayer } from "./replay/player.js";
import { loadRecording } from "./replay/recording.js";
import { does, isForAudience, isPlaying, isYou, nameOf, offers, refill, whose } from "./view.js";

/** @typedef {import("./view.js").Playing} Playing */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{look: string, subject?: unknown, build: () => Child | Child[]}} Moment */

const GO_SHOWN_FOR = TICKS_PER_SECOND / 2;

/**
 * @param {import("./view.js").Plan} plan
 * @param {object} page
 * @param {(offer: import("./view.js").Offer) => void} page.make
 * @param {() => void} page.again
 * @param {(room: number) => string} page.sideAwayFrom
 */
export function createMoments(plan, { make, again, sideAwayFrom }) {
  const [layer, stage] = ["moment", "stage"].map(byId);
  /** @type {{dispose: () => void} | undefined} */
  let replay;

  /** @param {Playing} view */
  function flip(view) {
    const [offer] = offers(view, "flip");
    const card = h("span", { class: "card-body" }, face(plan, view.game.pile?.top));
    if (!offer) {
      return h(
        "div",
        { class: "top-card" },
        card,
        h("p", { class: "chip" }, `${does(view, view.game.flipper, "flip")}…`),
      );
    }
    const attributes = { type: "button", class: "top-card", "aria-label": "Flip the card", onclick: () => make(offer) };
    return h("button", attributes, card, h("span", { class: "button primary large" }, "Flip the card"));
  }

  /** @param {Playing} view */
  function doubleCheck(view) {
    const { result, challenge, mode } = view.game;
    const { winner = null, checker = null } = result ?? {};
    const checks = checker === winner ? "Double-check" : does(view, checker, "double-check");
    return h(
      "div",
      { class: mode === "match" ? "verdict paper" : "verdict paper is-brisk" },
      h("p", { class: "display" }, `${checks}…`),
      tokens(plan, challenge?.wanted ?? [], "are-checked"),
      h(
        "h2",
        { class: "stamp" },
        mode === "match" ? `A card for ${isYou(view, winner) ? "you" : nameOf(view, winner)}!` : "All there!",
      ),
    );
  }

  /** @param {Playing} view */
  function winningMoment(view) {
    const screen = h("div", { class: "replay-screen" });
    const { url } = view.game.replays[view.game.replays.length - 1];
    loadRecording(url, plan).then((recording) => {
      if (screen.isConnected) replay = createReplayPlayer(screen, plan, recording, { moment: true });
    }, complain);
    return [screen, doubleCheck(view)];
  }

  /** @param {Playing} view */
  function pick(view) {
    const choices = offers(view, "add").map((offer) => {
      const kind = offer.action.kind ?? "";
      const picture = h("span", { "aria-hidden": "true" }, objectIcon(plan, kind));
      return h("button", { type: "button", class: "button", onclick: () => make(offer) }, picture, kind);
    });
    const question = `What goes into ${whose(view, view.game.result?.winner ?? null)} box?`;
    return h("div", { class: "verdict paper" }, h("h2", {}, question), h("div", { class: "picks" }, choices));
  }

  /** @param {Playing} view */
  function pause(view) {
    const [offer] = offers(view, "resume");
    const resume = { type: "button", class: "button primary large", onclick: () => make(offer) };
    return h(
      "div",
      { class: "empty" },
      h("h2", {}, "The manor is napping"),
      h("p", {}, "The boxes stay hidden until play goes on."),
      offer && h("button", resume, icon("play"), "Resume"),
    );
  }

  /** @param {string} words */
  const shout = (words) => h("p", { class: "shout", "aria-hidden": "true" }, words);

  /** @param {number} count */
  function countdown(count) {
    play("tick");
    announce(String(count));
    return shout(String(count));
  }

  /**
   * @param {Playing} view
   * @param {number} clock
   * @returns {Moment | null}
   */
  function momentOf(view, clock) {
    const { paused, phase, challenge, limit, lesson } = view.game;
    if (paused) return { look: "is-cover", build: () => pause(view) };
    switch (phase) {
      case "flip":
        return { look: "is-dim", build: () => flip(view) };
      case "countdown": {
        const count = Math.max(1, Math.ceil(((limit ?? 0) - clock) / TICKS_PER_SECOND));
        return { look: "", subject: count, build: () => countdown(count) };
      }
      case "race":
        return clock < GO_SHOWN_FOR && !lesson ? { look: "is-fleeting", build: () => shout("Go!") } : null;
      case "won":
        if (isForAudience(view)) return { look: "is-cover is-replay", build: () => winningMoment(view) };
        return { look: `at-${sideAwayFrom(challenge?.room ?? 0)}`, build: () => doubleCheck(view) };
      case "skipped":
        return { look: "is-dim", build: () => h("h2", { class: "verdict paper" }, "That card goes under the pile.") };
      case "adding":
        return offers(view, "add").length ? { look: "is-dim", build: () => pick(view) } : null;
      case "over":
        return { look: "is-ending", subject: view.you, build: () => ending(view, again) };
      default:
        return null;
    }
  }

  const buttons = () => [...layer.querySelectorAll("button")];

  return {
    /**
     * @param {import("./view.js").View} view
     * @param {number} clock
     */
    draw(view, clock) {
      const moment = isPlaying(view) ? momentOf(view, clock) : null;
      const isNew = refill(layer, [view.game?.step, moment?.look, moment?.subject], () => {
        replay?.dispose();
        stage.dataset.moment = moment?.look ?? "";
        layer.className = `moment ${stage.dataset.moment}`;
        return moment?.build();
      });
      if (!isNew || !view.game || isSheetOpen()) return;
      // Space and Enter belong to the moment's first button if it has one, and otherwise to the race.
      // Not after a match, where one stray press would take the whole party away from the result.
      const first = view.game.phase === "over" && view.game.mode === "match" ? layer.querySelector("h2") : buttons()[0];
      const isStarting = view.game.phase !== "race" || clock < GO_SHOWN_FOR;
      (first ?? (isStarting ? stage : null))?.focus({ preventScroll: true });
    },

    /** For a gamepad: press the button in focus, or else give one the focus. */
    press() {
      const focused = buttons().find((button) => button === document.activeElement);
      if (focused) focused.click();
      else buttons()[0]?.focus();
    },

    /** @param {number} step How many buttons to move the focus on by. */
    moveFocus(step) {
      const all = buttons();
      const index = all.findIndex((button) => button.matches(":focus"));
      all[(index + step + all.length) % all.length]?.focus();
    },
  };
}
