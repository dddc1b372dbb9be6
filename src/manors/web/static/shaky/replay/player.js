/** Plays one seat's box from a recording: the replay page's main picture, and the big screen's winning moment. */

import { h, isolated, reducedMotion } from "../../dom.js";
import { msg } from "../../ui/messages.js";
import { bestTurn, createBoxView } from "../draw/box.js";
import { TICKS_PER_SECOND } from "../frame.js";

/** @typedef {import("./recording.js").Recording} Recording */

const MOMENT = { seconds: 2, speed: 0.6 };
const LONGEST_STEP = 0.25; // Seconds. A hidden tab gets no frames, and should come back where it was.

/**
 * What to draw of a seat's box. At the finish, the winner's objects are starred.
 * @param {Recording} recording
 * @param {number} seat
 * @param {number} clock
 * @returns {import("../draw/box.js").Scene}
 */
export function sceneAt({ boxAt, challenge, winner, length }, seat, clock) {
  const { objects, tilt } = boxAt(seat, clock);
  return { objects, tilt, room: challenge.room, wanted: seat === winner && clock >= length ? challenge.wanted : null };
}

/**
 * @param {HTMLElement} element The box fills it, so it needs a size of its own. The box turns to fit it.
 * @param {import("../types.js").Plan} plan
 * @param {Recording} recording
 * @param {{moment?: boolean, onShow?: () => void}} [options] With `moment`, it plays the last seconds slowly, at once.
 */
export function createReplayPlayer(element, plan, recording, { moment = false, onShow } = {}) {
  const canvas = h("canvas", { role: "img" });
  Object.assign(canvas.style, { position: "absolute", top: 0, left: 0, width: "100%", height: "100%" });
  if (getComputedStyle(element).position === "static") element.style.position = "relative";
  element.append(canvas);
  const box = createBoxView(canvas, plan);
  const playhead = createPlayhead(recording.length, show);

  function show() {
    const scene = sceneAt(recording, player.seat, playhead.clock);
    box.draw({
      ...scene,
      turn: player.turn,
      shaking: playhead.playing && recording.boxAt(player.seat, playhead.clock).shake > 0.3,
    });
    onShow?.();
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    player.turn = bestTurn(plan, contentRect);
    show();
  });
  observer.observe(element);

  const player = {
    playhead,
    seat: recording.winner ?? 0,
    turn: 0,

    /** @param {number} seat */
    watch(seat) {
      player.seat = seat;
      label();
      show();
    },

    dispose() {
      playhead.pause();
      observer.disconnect();
      box.dispose();
      canvas.remove();
    },
  };

  function label() {
    canvas.setAttribute("aria-label", msg("Replay of {name}’s box", { name: isolated(recording.names[player.seat]) }));
  }

  label();
  if (moment) {
    playhead.speed = MOMENT.speed;
    playhead.seek(recording.length - (reducedMotion.matches ? 0 : MOMENT.seconds * TICKS_PER_SECOND));
    if (!reducedMotion.matches) playhead.play();
  }
  return player;
}

/**
 * Where a replay has got to, and whether it is running.
 * @param {number} length In ticks.
 * @param {() => void} show Called at each animation frame while it runs, and after each change.
 */
function createPlayhead(length, show) {
  let request = 0;
  /** @type {number | null} */
  let lastTime = null;

  /** @param {number} time */
  function step(time) {
    const elapsed = Math.min(LONGEST_STEP, (time - (lastTime ?? time)) / 1000);
    lastTime = time;
    playhead.clock = Math.min(length, playhead.clock + elapsed * TICKS_PER_SECOND * playhead.speed);
    playhead.playing = playhead.clock < length;
    if (playhead.playing) request = requestAnimationFrame(step);
    show();
  }

  const playhead = {
    clock: 0,
    speed: 1,
    playing: false,

    /** At the end, it starts over. */
    play() {
      if (playhead.playing) return;
      if (playhead.clock >= length) playhead.clock = 0;
      playhead.playing = true;
      lastTime = null;
      request = requestAnimationFrame(step);
      show();
    },

    pause() {
      cancelAnimationFrame(request);
      playhead.playing = false;
      show();
    },

    /** @param {number} clock */
    seek(clock) {
      playhead.clock = Math.min(length, Math.max(0, clock));
      playhead.pause();
    },
  };
  return playhead;
}

/** @typedef {ReturnType<typeof createPlayhead>} Playhead */
