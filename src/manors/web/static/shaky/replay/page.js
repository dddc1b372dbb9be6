/** The replay page: one box large, the others small beside it, and a scrubber. */

import { Refusal } from "../../api.js";
import { byId, fill, h, reducedMotion } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, rich } from "../../ui/messages.js";
import { createBoxSound } from "../box-sound.js";
import { boxAspect, createBoxView } from "../draw/box.js";
import { objectsFace, roomFace } from "../draw/cards.js";
import { carriedTime, describeObjects, formatTime, roomName } from "../names.js";
import { createReplayPlayer, sceneAt } from "./player.js";
import { loadRecording } from "./recording.js";
import { wireTransport } from "./transport.js";

/** @typedef {import("../types.js").Plan} Plan */
/** @typedef {import("./recording.js").Recording} Recording */

/**
 * @param {Plan} plan
 * @param {Recording} recording
 */
function describeRound(plan, { round, rounds, names, challenge, winner, seconds, carried }) {
  const time = formatTime(seconds + carried);
  const result =
    winner === null
      ? msg("The card was skipped after {time}.", { time })
      : rich(msg("{name} finished in {time}."), { name: h("bdi", {}, names[winner]), time });
  const task = { room: roomName(plan.rooms[challenge.room]), objects: describeObjects(challenge.wanted) };
  fill(byId("result"), result, carried > 0 && [" ", carriedTime(carried)], " ", msg("{room}: {objects}.", task));
  fill(byId("cards"), objectsFace(plan, challenge.wanted), roomFace(plan, challenge.room));
  for (const [id, number] of Object.entries({ earlier: round - 1, later: round + 1 })) {
    if (rounds.includes(number)) byId(id).setAttribute("href", new URL(number + location.search, location.href).href);
  }
}

/**
 * A small live box for each seat, which puts that seat on the stage.
 * @param {Plan} plan
 * @param {Recording} recording
 * @param {(seat: number) => void} watch
 */
function seatButtons(plan, { names, winner }, watch) {
  return names.map((name, seat) => {
    const canvas = h("canvas", { "aria-hidden": "true" });
    const crown = seat === winner && [icon("crown"), h("span", { class: "visually-hidden" }, msg("Winner:"), " ")];
    const caption = h("span", { class: "replay-name" }, crown, h("bdi", {}, name));
    const button = h("button", { type: "button", onclick: () => watch(seat) }, canvas, caption);
    return { button, box: createBoxView(canvas, plan) };
  });
}

/**
 * @param {Plan} plan
 * @param {Recording} recording
 */
function open(plan, recording) {
  byId("replay").hidden = false;
  describeRound(plan, recording);
  const player = createReplayPlayer(byId("stage"), plan, recording, { onShow });
  const { playhead } = player;
  const showTransport = wireTransport(playhead, recording.length);
  const seats = recording.names.length > 1 ? seatButtons(plan, recording, player.watch) : [];
  fill(byId("seats"), ...seats.map(({ button }) => button)).hidden = !seats.length;
  const sound = createBoxSound(plan);
  let heard = 0;

  function onShow() {
    showTransport();
    byId("seats").style.setProperty("--aspect", String(player.turn ? 1 / boxAspect(plan) : boxAspect(plan)));
    seats.forEach(({ button, box }, seat) => {
      button.setAttribute("aria-pressed", String(seat === player.seat));
      box.draw({ ...sceneAt(recording, seat, playhead.clock), turn: player.turn });
    });
    const tick = Math.floor(playhead.clock);
    if (!playhead.playing) sound.stop();
    else if (tick > heard) sound.follow(recording.boxAt(player.seat, tick).objects, tick - heard);
    heard = tick;
  }

  if (reducedMotion.matches) playhead.pause();
  else playhead.play();
}

async function load() {
  try {
    const recording = await loadRecording(byId("replay").dataset.url ?? "");
    open(recording.plan, recording);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(byId("reason"), error.message);
    byId("failed").hidden = false;
  } finally {
    byId("loading").remove();
  }
}

load();
