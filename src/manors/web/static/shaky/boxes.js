/** All the boxes of a table: the reader's own large and leaning under the hand, and the rivals' small. */

import { byId, fill } from "../dom.js";
import { msg, pmsg } from "../ui/messages.js";
import { createControlBar, DONE } from "./control-bar.js";
import { boxAspect } from "./draw/box.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { fitGrid } from "./grid.js";
import { pageTurn } from "./input/orientation.js";
import { combined, LEVEL, steepness, towards, turned } from "./input/tilt.js";
import { createSeatBox } from "./seat-box.js";
import { isForAudience, isYou, phaseOf, recentWrong } from "./view.js";

/** @typedef {import("./view.js").View} View */

const RIVAL_SPACING = 3; // A seat is sent its rivals' boxes in every third frame.
const LATE_FRAME = 1 / 45; // Seconds. A screen that is this slow spends its time on the player's own box.
const MOST_RIVALS_ON_END = 2; // More would leave no width for their names.
const LEAST_TILT = 0.4; // A phone in the hand is never quite level.
const HELD_PHASES = ["countdown", "race", "practice"];
const FINISHED = { words: DONE, sign: "check", tone: "good" };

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
 * @returns {import("./seat-box.js").Notice | null}
 */
function noticeAt(view, seat, clock) {
  const { game } = view;
  const { bot, here, vacant } = view.table.seats[seat];
  if (vacant) return { words: msg("Free seat"), sign: "plus" };
  if (!bot && !here) return { words: pmsg("a player who is not connected", "Away"), sign: "clock" };
  if (!game || game.paused) return null;
  const { called, starts_at } = game.seats[seat];
  if (game.phase === "race" && clock < starts_at) {
    const seconds = Math.ceil((starts_at - clock) / TICKS_PER_SECOND);
    return { words: msg("Starts in {seconds}", { seconds }), sign: "clock", tone: "primary" };
  }
  if (game.phase === "race" && called) return FINISHED;
  if (isYou(view, seat)) return null;
  if (game.phase === "won" && game.result?.winner === seat) return FINISHED;
  return recentWrong(view, seat, clock) && { words: msg("Wrong call"), sign: "close", tone: "danger" };
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {ReturnType<typeof import("./playback.js").createPlayback>} playback
 * @param {ReturnType<typeof import("./input/devices.js").createDevices>} devices
 * @param {(seat: number) => void} onAct
 */
export function createBoxes(plan, playback, devices, onAct) {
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
    const bar = act && createControlBar(seat, act);
    return { seat, isLarge, bar, seatBox: createSeatBox(plan, act), lean: LEVEL };
  }

  /** @param {View} view */
  function reseat(view) {
    for (const { seatBox } of places) seatBox.dispose();
    places = view.table.seats.map((_, seat) => seatAt(view, seat));
    const [inLarge, inSmall] = [true, false].map((size) => places.filter((place) => place.isLarge === size));
    fill(large, ...inLarge.map(({ seatBox }) => seatBox.element));
    fill(small, ...inSmall.map(({ seatBox }) => seatBox.element));
    fill(byId("control-bar"), inLarge.length === 1 && inLarge[0].bar?.element);
    if (inLarge.length > 1) for (const { seatBox, bar } of inLarge) seatBox.element.append(bar?.element ?? "");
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
    const isHeld = devices.sensors.status() === "on" && HELD_PHASES.includes(phaseOf(view));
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
  const controlsAt = ({ seat, seatBox, bar }) =>
    combined([seatBox.stick, bar].flatMap((device) => device?.controls() ?? []).concat(devices.controls(seat)));

  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(large);
  observer.observe(small);

  return {
    /** @param {View} view */
    update(view) {
      const next = JSON.stringify([view.table.seats.length, view.you.seats]);
      if (next !== seating) reseat(view);
      seating = next;
      for (const { seat, seatBox } of places) seatBox.update(view, seat, shownAt(view, seat), devices.devicesOf(seat));
      fit();
    },

    /**
     * What a seat's hand is doing, in the box's own axes.
     * @param {number} seat
     */
    controls(seat) {
      const { tilt, shake } = controlsAt(places[seat]);
      return { tilt: turned(tilt, -turn), shake };
    },

    /**
     * The way on the screen to the end of the box that has a room.
     * @param {number} room
     */
    endWith(room) {
      const { x, y, size } = plan.rooms[room];
      const centre = turned({ x: x + (size - plan.width) / 2, y: y + (size - plan.height) / 2 }, turn);
      return turn % 2 ? { x: 0, y: Math.sign(centre.y) } : { x: Math.sign(centre.x), y: 0 };
    },

    /** @param {number} seat */
    isTilted: (seat) => steepness(controlsAt(places[seat]).tilt) > LEAST_TILT,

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
        const { seat, seatBox, bar, isLarge } = place;
        const shown = shownAt(view, seat);
        const isInHand = bar !== null && shown === (game?.seats[seat].holds ?? seat);
        const box = playback.box(shown, isInHand || !you.seats.length ? 1 : RIVAL_SPACING);
        const controls = bar && controlsAt(place);
        if (controls) {
          bar?.draw(view, clock, controls);
          place.lean = towards(place.lean, turned(controls.tilt, -turn), leanPerSecond * seconds);
        }
        seatBox.showNotice(noticeAt(view, seat, clock));
        seatBox.draw({
          objects: game?.paused ? [] : (box?.objects ?? []),
          tilt: isInHand ? place.lean : box?.tilt,
          shaking: !game?.paused && ((isInHand ? controls?.shake : box?.shake) ?? 0) > 0,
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
