/** All the boxes of a table: the reader's own large and leaning under the hand, and the rivals' small. */

import { byId, fill } from "../dom.js";
import { msg, pmsg } from "../ui/messages.js";
import { createControlBar, DONE } from "./control-bar.js";
import { boxAspect } from "./draw/box.js";
import { TICKS_PER_SECOND } from "./frame.js";
import { fitAudience, fitGrid, fitWithSides } from "./grid.js";
import { pageTurn } from "./input/orientation.js";
import { combined, LEVEL, steepness, towards, turned } from "./input/tilt.js";
import { createSeatBox } from "./seat-box.js";
import { isForAudience, isYou, phaseOf, recentWrong } from "./view.js";

/** @typedef {import("./view.js").View} View */

const RIVAL_SPACING = 3; // A seat is sent its rivals' boxes in every third frame.
const LATE_FRAME = 1 / 45; // Seconds. A screen that is this slow spends its time on the player's own box.
const SLOW_FRAME = 1 / 53; // Seconds, on average. From then on the boxes are drawn with fewer pixels.
const READABLE_FROM = 0.5; // Pixels to the millimetre. A smaller rival is shown by its progress alone.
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
  const [table, large, small] = ["table", "boxes", "rivals"].map(byId);
  const leanPerSecond = plan.tilt_degrees_per_second / plan.max_tilt_degrees;
  /** @type {ReturnType<typeof seatAt>[]} */
  let places = [];
  let seating = "";
  let turn = 0;
  let frames = 0;
  let usualFrame = 1 / 60;
  let coarse = false;
  let areRivalsDrawn = true;
  /** @type {number[] | null} */
  let closeness = null;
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
    return { seat, isLarge, bar, seatBox: createSeatBox(plan, act, isForAudience(view) || !act), lean: LEVEL };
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
    const isDistant = table.dataset.screen === "big";
    const aspect = boxAspect(plan, isDistant);
    table.style.setProperty("--box-depth", String(Math.min(aspect, 1 / aspect)));
    const fillsScreen = isDistant && table.dataset.phase !== "lobby";
    const tiles = byId("notes").hasChildNodes() ? 3 : 2;
    const stances = heldTurn === null ? [false, true] : [turn % 2 === 1];
    const { isTurned } = fillsScreen
      ? fitAudience(large, aspect, stances, { table, tiles })
      : fitWithSides(large, aspect, stances, table);
    if (heldTurn === null) turn = Number(isTurned);
    fitRivals();
  }

  function fitRivals() {
    small.classList.remove("is-progress");
    if (!small.hasChildNodes()) return;
    const { width, isTurned } = fitGrid(small, boxAspect(plan, true), [turn % 2 === 1]);
    areRivalsDrawn = width >= READABLE_FROM * (isTurned ? plan.height : plan.width);
    small.classList.toggle("is-progress", !areRivalsDrawn);
  }

  /** @param {number[] | null} steps For each seat, during a race. */
  function showCloseness(steps) {
    closeness = steps;
    for (const { seat, seatBox } of places) seatBox.showCloseness?.(steps?.[seat] ?? null);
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
  observer.observe(byId("stage"));

  return {
    /** @param {View} view */
    update(view) {
      const next = JSON.stringify([view.table.seats.length, view.you.seats, view.table.settings.plan]);
      if (next !== seating) reseat(view);
      seating = next;
      for (const { seat, seatBox } of places) seatBox.update(view, seat, shownAt(view, seat), devices.devicesOf(seat));
      showCloseness(closeness);
      fit();
    },

    showCloseness,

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
      const [across, down] = [
        { x: Math.sign(centre.x), y: 0 },
        { x: 0, y: Math.sign(centre.y) },
      ];
      const [width, height] = turn % 2 ? [plan.height, plan.width] : [plan.width, plan.height];
      // A room half way along the box is at one of its sides instead, or else in its very middle.
      return (width >= height ? [across, down] : [down, across]).find(steepness) ?? { x: 1, y: 0 };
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
      // One long stall, as in a hidden tab, counts no more than a missed frame.
      if (HELD_PHASES.includes(phaseOf(view))) usualFrame += (Math.min(seconds, 1 / 25) - usualFrame) / 50;
      coarse ||= usualFrame > SLOW_FRAME;
      for (const place of places) {
        const { seat, seatBox, bar, isLarge } = place;
        seatBox.showNotice(noticeAt(view, seat, clock));
        if (!isLarge && (!areRivalsDrawn || waiting.includes(place))) continue;
        const shown = shownAt(view, seat);
        const isInHand = bar !== null && shown === (game?.seats[seat].holds ?? seat);
        const box = playback.box(shown, isInHand || !you.seats.length ? 1 : RIVAL_SPACING);
        const controls = bar && controlsAt(place);
        if (controls) {
          bar?.draw(view, clock, controls);
          place.lean = towards(place.lean, turned(controls.tilt, -turn), leanPerSecond * seconds);
        }
        seatBox.draw({
          objects: game?.paused ? [] : (box?.objects ?? []),
          tilt: isInHand ? place.lean : box?.tilt,
          shaking: !game?.paused && ((isInHand ? controls?.shake : box?.shake) ?? 0) > 0,
          turn,
          room: game?.challenge?.room ?? null,
          wanted: game?.seats[shown].help.includes("marked") ? game.challenge?.wanted : null,
          wrong: recentWrong(view, seat, clock),
          ghost,
          coarse,
        });
      }
    },
  };
}
