/** Two players' runs of one card of a challenge, played side by side on one clock. */

import { api, Refusal } from "../../api.js";
import { byId, fill, h, reducedMotion } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, pmsg } from "../../ui/messages.js";
import { objectIcon } from "../draw/cards.js";
import { describeObjects, formatTime } from "../names.js";
import { createReplayPlayer } from "../replay/player.js";
import { loadRecording } from "../replay/recording.js";
import { wireTransport } from "../replay/transport.js";

/** @typedef {import("../replay/recording.js").Recording & {cards: number}} Run */

const card = Number(new URLSearchParams(location.search).get("card") ?? 1);
const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-run]")]);

/** @param {Run} run */
const timeOf = ({ winner, seconds, carried }) => (winner === null ? Infinity : seconds + carried);

/**
 * @param {Run} run
 * @param {boolean} isFaster
 */
function caption(run, isFaster) {
  const { names, plan, challenge, winner } = run;
  const wanted = challenge.wanted.map((kind) => objectIcon(plan, kind));
  return [
    isFaster && icon("crown"),
    h("bdi", {}, names[0]),
    h("span", { class: "time" }, winner === null ? pmsg("a card", "skipped") : formatTime(timeOf(run))),
    h("span", { class: "object-row", role: "img", "aria-label": describeObjects(challenge.wanted) }, wanted),
  ];
}

/** @param {Run[]} runs */
function open(runs) {
  byId("beside").hidden = false;
  const count = runs[0].cards;
  fill(byId("card"), msg("Card {number} of {count}", { number: card, count }));
  for (const [id, number] of Object.entries({ earlier: card - 1, later: card + 1 })) {
    if (number >= 1 && number <= count) byId(id).setAttribute("href", `?card=${number}`);
  }
  // The longer run keeps the clock, and the other follows it.
  const longest = runs.reduce((a, b) => (b.length > a.length ? b : a));
  const playheads = runs.map((run, index) => {
    const [heading, stage] = /** @type {HTMLElement[]} */ ([...places[index].children]);
    fill(
      heading,
      caption(
        run,
        runs.some((other) => timeOf(other) > timeOf(run)),
      ),
    );
    return createReplayPlayer(stage, run.plan, run, run === longest ? { onShow } : {}).playhead;
  });
  const leader = playheads[runs.indexOf(longest)];
  const showTransport = wireTransport(leader, longest.length);

  function onShow() {
    showTransport();
    for (const playhead of playheads) if (playhead !== leader) playhead.seek(leader.clock);
  }

  if (reducedMotion.matches) leader.pause();
  else leader.play();
}

try {
  const shapes = await api("GET", "/api/shaky/plan");
  const runs = places.map(async ({ dataset }) => {
    const run = await loadRecording(`/api/shaky/tables/${dataset.run}/cards/${card}`, shapes);
    return /** @type {Run} */ ({ ...run, names: [dataset.name] });
  });
  open(await Promise.all(runs));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  fill(byId("reason"), error.message);
  byId("failed").hidden = false;
} finally {
  byId("loading").remove();
}
