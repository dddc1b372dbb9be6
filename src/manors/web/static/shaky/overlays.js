/** What lies over the boxes for a while: the flip, the countdown, the double-check, a pick, a pause, the end. */

import { byId, fill, h } from "../dom.js";
import { play } from "../sound/sound.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { isFresh } from "../ui/press-guard.js";
import { isSheetOpen } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { objectIcon } from "./draw/cards.js";
import { ending } from "./ending.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { lagOffer } from "./lag.js";
import { objectName } from "./names.js";
import { loadRecording } from "./replay/recording.js";
import { portrait } from "./seat-box.js";
import { face, objectRow } from "./table-cards.js";
import { changeDetector, isForAudience, isPlaying, isYou, nameOf, offers, roundWinner } from "./view.js";

/** @typedef {import("./view.js").Playing} Playing */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{look: string, subject?: unknown, build: () => Child | Child[]}} Overlay */

const GO_SHOWN_FOR = TICKS_PER_SECOND / 2;

/** @param {Playing} view */
function checking(view) {
  const { winner, checker } = view.game.result ?? {};
  if (checker === winner) return msg("Double-check…");
  return isYou(view, checker)
    ? msg("You double-check…")
    : msg("{name} double-checks…", { name: nameOf(view, checker) });
}

/** @param {Playing} view */
function award(view) {
  const { mode, result } = view.game;
  if (mode !== "match") return pmsg("the right objects are in the room", "All there!");
  const winner = roundWinner(view);
  const words = winner.isYou ? msg("A card for you!") : msg("A card for {name}!", { name: winner.name });
  return [h("span", { class: "pictured" }, icon("crown"), portrait(view, result?.winner ?? 0)), words];
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {object} page
 * @param {(offer: import("./view.js").Offer) => void} page.make
 * @param {() => void} page.again
 * @param {import("../table/connection.js").Link} page.link
 * @param {(room: number) => import("./input/tilt.js").Tilt} page.endWith
 */
export function createOverlays(plan, { make, again, link, endWith }) {
  const [layer, stage] = ["overlay", "stage"].map(byId);
  const hasChanged = changeDetector();
  /** @type {{dispose: () => void} | undefined} */
  let replay;
  /** Most tables never need it, so it is fetched once a run begins. @type {typeof import("./trial-ending.js") | null | undefined} */
  let trialEnding;

  /** @param {Playing} view */
  function flip(view) {
    const [offer] = offers(view, "flip");
    const { pile, flipper, level } = view.game;
    if (level && offer) {
      const start = { type: "button", class: "button primary large", onclick: () => make(offer) };
      return h("button", start, icon("play"), pmsg("a level", "Start"));
    }
    const card = h("span", { class: "card-body" }, face(plan, pile?.top));
    if (!offer) {
      const words = msg("{name} flips…", { name: nameOf(view, flipper) });
      return h("div", { class: "top-card" }, card, h("p", { class: "chip" }, portrait(view, flipper), words));
    }
    const label = msg("Flip the card");
    const attributes = { type: "button", class: "top-card", "aria-label": label, onclick: () => make(offer) };
    return h("button", attributes, card, h("span", { class: "button primary large" }, icon("cards"), label));
  }

  /** @param {Playing} view */
  function doubleCheck(view) {
    const { challenge, mode } = view.game;
    return h(
      "div",
      { class: mode === "match" ? "verdict paper" : "verdict paper is-quick" },
      h("p", { class: "display" }, checking(view)),
      objectRow(plan, challenge?.wanted ?? [], "are-checked"),
      h("h2", { class: "round-winner" }, award(view)),
    );
  }

  /** @param {Playing} view */
  function winningMoment(view) {
    const screen = h("div", { class: "replay-screen" });
    const { url } = view.game.replays[view.game.replays.length - 1];
    Promise.all([import("./replay/player.js"), loadRecording(url, plan)]).then(
      ([{ createReplayPlayer }, recording]) => {
        if (screen.isConnected) replay = createReplayPlayer(screen, plan, recording, { moment: true });
      },
      complain,
    );
    return [screen, doubleCheck(view)];
  }

  /** @param {Playing} view */
  function pick(view) {
    const choices = offers(view, "add").map((offer) => {
      const kind = offer.action.kind ?? "";
      const picture = h("span", { "aria-hidden": "true" }, objectIcon(plan, kind));
      return h(
        "button",
        { type: "button", class: "button", onclick: () => make(offer) },
        picture,
        h("span", { class: "label" }, objectName(kind)),
      );
    });
    const winner = view.game.result?.winner ?? 0;
    const question = isYou(view, winner)
      ? msg("What goes into your box?")
      : msg("What goes into {name}’s box?", { name: nameOf(view, winner) });
    const pictured = h("span", { class: "pictured" }, icon("plus"), icon("box"), portrait(view, winner));
    return h("div", { class: "verdict paper" }, h("h2", {}, pictured, question), h("div", { class: "picks" }, choices));
  }

  /** @param {Playing} view */
  function pause(view) {
    const [[offer], [retry]] = [offers(view, "resume"), offers(view, "retry")];
    const resume = { type: "button", class: "button primary large", onclick: () => make(offer) };
    return h(
      "div",
      { class: "empty" },
      h("h2", {}, msg("The manor is napping")),
      h("p", {}, msg("The boxes stay hidden until play goes on.")),
      offer && h("button", resume, icon("play"), pmsg("after a pause", "Resume")),
      retry &&
        h(
          "button",
          { type: "button", class: "button", onclick: () => make(retry) },
          icon("again"),
          pmsg("a level", "Retry"),
        ),
      lagOffer(),
    );
  }

  /** @param {string} words */
  const disc = (words) => h("p", { class: "countdown", "aria-hidden": "true" }, words);

  /** @param {number} count */
  function countdown(count) {
    play("tick");
    announce(String(count));
    return disc(String(count));
  }

  /** @param {number} room It stays in view. */
  function awayFrom(room) {
    const { x, y } = endWith(room);
    if (x) return x > 0 ? "at-left" : "at-right";
    return y > 0 ? "at-top" : "at-bottom";
  }

  /**
   * @param {Playing} view
   * @param {number} clock
   * @returns {Overlay | null}
   */
  function overlayOf(view, clock) {
    const { paused, phase, challenge, limit, lesson, level, trial, seats } = view.game;
    if (paused) return { look: "is-cover", build: () => pause(view) };
    switch (phase) {
      case "flip":
        // A level's layout is there to be studied.
        return { look: level ? "is-under" : "is-dim", build: () => flip(view) };
      case "countdown": {
        const count = Math.max(1, Math.ceil(((limit ?? 0) - clock) / TICKS_PER_SECOND));
        return { look: "", subject: count, build: () => countdown(count) };
      }
      case "race": {
        const starts = view.you.seats.map((seat) => seats[seat].starts_at);
        const elapsed = clock - (starts.length ? Math.min(...starts) : 0);
        if (lesson || elapsed < 0 || elapsed >= GO_SHOWN_FOR) return null;
        // Translators: it starts a race, and must fit in a small disc.
        return { look: "is-fleeting", build: () => disc(pmsg("race", "Go!")) };
      }
      case "won":
        if (isForAudience(view)) return { look: "is-cover is-replay", build: () => winningMoment(view) };
        if (level) return null;
        return { look: awayFrom(challenge?.room ?? 0), build: () => doubleCheck(view) };
      case "skipped": {
        if (level) return null;
        const build = () => h("h2", { class: "verdict paper" }, icon("skip"), msg("That card goes under the pile."));
        return { look: "is-dim", build };
      }
      case "adding":
        return offers(view, "add").length ? { look: "is-dim", build: () => pick(view) } : null;
      case "over":
        if (trial && !trialEnding) return null;
        return {
          look: "is-ending",
          build: () => ending(view, { make, again, link }, trial ? trialEnding?.trialResult : undefined),
        };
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
      if (view.game?.trial && trialEnding === undefined) {
        trialEnding = null;
        import("./trial-ending.js").then((module) => (trialEnding = module), complain);
      }
      const overlay = isPlaying(view) ? overlayOf(view, clock) : null;
      if (!hasChanged([view.game?.step, overlay?.look, overlay?.subject, view.you])) return;
      replay?.dispose();
      stage.dataset.overlay = overlay?.look ?? "";
      layer.className = `overlay ${stage.dataset.overlay}`;
      fill(layer, overlay?.build());
      if (!view.game || isSheetOpen()) return;
      // Space and Enter belong to the overlay's first button if it has one, and otherwise to the race.
      // Not after a match or a try at a challenge, where one stray press would take the player away from the result.
      const { phase, mode, trial } = view.game;
      const first =
        phase === "over" && (mode === "match" || trial?.sets_record === false)
          ? layer.querySelector("h2")
          : buttons()[0];
      const isStarting = phase !== "race" || clock < GO_SHOWN_FOR;
      (first ?? (isStarting ? stage : null))?.focus({ preventScroll: true });
    },

    /** Whether its buttons are too new for a press to have been meant for them. */
    isFresh: () => buttons().some(isFresh),

    /** For a gamepad or a seat's own key: press the button in focus, or else give one the focus. */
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
