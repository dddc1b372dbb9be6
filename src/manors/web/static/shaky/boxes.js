/** All the boxes of a table: the reader's own large and leaning under the hand, and the rivals' small. */

import { byId, fill } from "../dom.js";
import { fitGrid } from "./arrangement.js";
import { boxAspect } from "./draw/box.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { createHandset } from "./handset.js";
import { pageTurn } from "./input/attitude.js";
import { combined, LEVEL, towards, turned } from "./input/tilt.js";
import { createStation } from "./station.js";
import { isForAudience, isYou, phaseOf, recentWrong } from "./view.js";

/** @typedef {import("./view.js").View} View */

const RIVAL_SPACING = 3; // A seat is sent its rivals' boxes in every third frame.
const LATE_FRAME = 1 / 45; // Seconds. A screen that is this slow spends its time on the player's own box.
const MOST_RIVALS_ON_END = 2; // More would leave no width for their names.
const HELD_PHASES = ["countdown", "race", "practice"];

/**
 * Whose box stands at a seat. A lone player is shown the winner's, to check it and to add to it.
 * @param {View} view
 * @param {number} seat
 */
function shownAt(view, seat) {
  const { game } = view;
  const isLookingOn = isYou(view, seat) && !isForAudience(view) && ["won", "adding"].includes(phaseOf(view));
  return (isLookingOn ? game?.result?.winner : game?.seats[seat].holds) ?? seat;
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {number} clock
 * @returns {[string, string] | null}
 */
function noticeAt(view, seat, clock) {
  const { game } = view;
  const { bot, here, vacant } = view.table.seats[seat];
  if (!bot && (!here || vacant)) return ["Away", ""];
  if (!game || game.paused) return null;
  const { called, starts_at } = game.seats[seat];
  if (game.phase === "race" && clock < starts_at) {
    return [`Starts in ${Math.ceil((starts_at - clock) / TICKS_PER_SECOND)}`, "primary"];
  }
  if (game.phase === "race" && called) return ["Done!", "good"];
  if (isYou(view, seat)) return null;
  if (game.phase === "won" && game.result?.winner === seat) return ["Done!", "good"];
  return recentWrong(view, seat, clock) && ["Wrong call", "danger"];
}

/**
 * @param {import("./view.js").Plan} plan
 * @param {ReturnType<typeof import("./playback.js").createPlayback>} playback
 * @param {ReturnType<typeof import("./hands.js").createHands>} hands
 * @param {(seat: number) => void} onAct
 */
export function createBoxes(plan, playback, hands, onAct) {
  const [large, small] = [byId("boxes"), byId("rivals")];
  const aspect = boxAspect(plan);
  const leanPerSecond = plan.tilt_degrees_per_second / plan.max_tilt_degrees;
  /** @type {ReturnType<typeof seatAt>[]} */
  let places = [];
  let seating = "";
  let turn = 0;
  let rivalsTurn = 0;
  let frames = 0;
  /** @type {number | null} The box's turn on the device, while a turn of the page must not move it in the hand. */
  let heldTurn = null;

  /**
   * @param {View} view
   * @param {number} seat
   */
  function seatAt(view, seat) {
    const act = view.you.seats.includes(seat) ? () => onAct(seat) : null;
    const isLarge = isForAudience(view) || act !== null;
    const handset = act && createHandset(seat, act);
    return { seat, isLarge, handset, station: createStation(plan, act), lean: LEVEL };
  }

  /** @param {View} view */
  function reseat(view) {
    for (const { station } of places) station.dispose();
    places = view.table.seats.map((_, seat) => seatAt(view, seat));
    const [inLarge, inSmall] = [true, false].map((size) => places.filter((place) => place.isLarge === size));
    fill(large, ...inLarge.map(({ station }) => station.element));
    fill(small, ...inSmall.map(({ station }) => station.element));
    fill(byId("handset"), inLarge.length === 1 && inLarge[0].handset?.element);
    if (inLarge.length > 1) for (const { station, handset } of inLarge) station.element.append(handset?.element ?? "");
  }

  function fit() {
    if (heldTurn === null) turn = Number(fitGrid(large, aspect));
    else fitGrid(large, aspect, [turn % 2 === 1]);
    // Beside a box on end, a few rivals stand the same way if that makes them larger.
    const mayStand = turn % 2 === 1 && small.children.length <= MOST_RIVALS_ON_END;
    rivalsTurn = fitGrid(small, aspect, mayStand ? [false, true] : [false]) ? turn : 0;
  }

  /** @param {View} view */
  function keepInHand(view) {
    const isHeld = hands.sensors.status() === "on" && HELD_PHASES.includes(phaseOf(view));
    if (isHeld !== (heldTurn !== null)) {
      heldTurn = null;
      fit();
      if (isHeld) heldTurn = turn + pageTurn();
    }
    if (heldTurn === null || turn === ((heldTurn - pageTurn()) & 3)) return;
    turn = (heldTurn - pageTurn()) & 3;
    fit();
  }

  /** @param {(typeof places)[number]} place */
  const gripAt = ({ seat, station, handset }) =>
    combined([station.stick, handset].flatMap((device) => device?.grip() ?? []).concat(hands.grip(seat)));

  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(large);
  observer.observe(small);

  return {
    /** @param {View} view */
    update(view) {
      const next = JSON.stringify([view.table.seats.length, view.you.seats]);
      if (next !== seating) reseat(view);
      seating = next;
      for (const { seat, station } of places) station.update(view, seat, shownAt(view, seat), hands.devicesOf(seat));
      fit();
    },

    /**
     * What a seat's hand is doing, in the box's own axes.
     * @param {number} seat
     */
    grip(seat) {
      const { tilt, shake } = gripAt(places[seat]);
      return { tilt: turned(tilt, -turn), shake };
    },

    /**
     * The side of the stage that a room is not on, where a message will not cover it.
     * @param {number} room
     */
    sideAwayFrom(room) {
      const { x, y, size } = plan.rooms[room];
      const centre = turned({ x: x + (size - plan.width) / 2, y: y + (size - plan.height) / 2 }, turn);
      if (turn % 2) return centre.y > 0 ? "top" : "bottom";
      return centre.x > 0 ? "left" : "right";
    },

    /**
     * @param {View} view
     * @param {number} clock
     * @param {number} seconds Since the last call.
     * @param {import("./frame.js").Pose[] | null} ghost
     */
    draw(view, clock, seconds, ghost) {
      keepInHand(view);
      const { game, you } = view;
      const rivals = places.filter(({ isLarge }) => !isLarge);
      const waiting = seconds > LATE_FRAME ? rivals.filter((_, index) => index !== frames % rivals.length) : [];
      frames++;
      for (const place of places) {
        if (waiting.includes(place)) continue;
        const { seat, station, handset, isLarge } = place;
        const shown = shownAt(view, seat);
        const isInHand = handset !== null && shown === (game?.seats[seat].holds ?? seat);
        const box = playback.box(shown, isInHand || !you.seats.length ? 1 : RIVAL_SPACING);
        const grip = handset && gripAt(place);
        if (grip) {
          handset?.draw(view, clock, grip);
          place.lean = towards(place.lean, turned(grip.tilt, -turn), leanPerSecond * seconds);
        }
        station.flag(noticeAt(view, seat, clock));
        station.draw({
          objects: game?.paused ? [] : (box?.objects ?? []),
          tilt: isInHand ? place.lean : box?.tilt,
          shaking: !game?.paused && ((isInHand ? grip?.shake : box?.shake) ?? 0) > 0,
          turn: isLarge ? turn : rivalsTurn,
          room: game?.challenge?.room ?? null,
          wanted: game?.seats[shown].help.includes("marked") ? game.challenge?.wanted : null,
          wrong: recentWrong(view, seat, clock),
          ghost,
        });
      }
    },
  };
}
