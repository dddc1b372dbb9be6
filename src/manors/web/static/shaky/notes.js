/** What stands beside the boxes: a time trial's splits and ghost, or the big screen's invitation. */

import { byId, h, patch } from "../dom.js";
import { invitation } from "../table/invitation.js";
import { msg, number, pmsg, rich } from "../ui/messages.js";
import { term } from "../ui/terms.js";
import { MEDALS, medalPicture } from "./medals.js";
import { formatTime, formatWholeTime } from "./names.js";
import { loadRecording } from "./replay/recording.js";
import { IS_BIG_SCREEN } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {import("./types.js").TrialJson} trial */
function toBeat({ best, ghost }) {
  if (!ghost) return best !== null && pmsg("one's best time", "Best {time}", { time: formatTime(best) });
  const time = formatTime(ghost.splits.reduce((a, b) => a + b, 0));
  const parts = { time, ghost: (/** @type {(string | Node)[]} */ words) => term("ghost", words) };
  // Translators: the recording of the expert bot's run.
  if (ghost.whose === "expert") return rich(msg("<ghost>Expert</ghost> {time}"), parts);
  // Translators: the ghost is the recording of one's best run.
  return rich(msg("<ghost>Ghost</ghost> {time}"), parts);
}

/** @param {import("./types.js").TrialJson} trial */
function target(trial) {
  const words = toBeat(trial);
  return words && h("p", { class: "card-caption" }, words);
}

/**
 * The running total is rounded, and not each time, so that what is shown adds up.
 * @param {number[]} times
 */
function inTenths(times) {
  /** @param {number} count */
  const tenthsAfter = (count) => Math.round(Math.round(100 * times.slice(0, count).reduce((a, b) => a + b, 0)) / 10);
  return times.map((_, card) => (tenthsAfter(card + 1) - tenthsAfter(card)) / 10);
}

/**
 * Each card's time, and how it compares with the ghost's.
 * @param {import("./types.js").TrialJson} trial
 */
function splits(trial) {
  const { cards, splits: exact, ghost, daily } = trial;
  const [times, ghostTimes] = [inTenths(exact), inTenths(ghost?.splits ?? [])];
  const rows = Array.from({ length: cards }, (_, card) => {
    const [time, rival] = [times[card], ghostTimes[card]];
    const lead = time !== undefined && rival !== undefined ? rival - time : null;
    const shown = time ?? rival;
    return h(
      "li",
      { class: time === undefined && "muted", "aria-current": card === times.length && "step" },
      h("span", { class: "card-number" }, card + 1),
      lead !== null &&
        h("small", { class: lead > 0 && "is-ahead" }, (lead > 0 ? "−" : "+") + number(Math.abs(lead), 1)),
      h("span", {}, shown === undefined ? "–" : formatTime(shown)),
    );
  });
  return [
    h("h2", { class: "card-caption" }, daily ? term("daily", msg("Today’s cards")) : msg("Time trial")),
    h("ol", { class: "plain-list splits" }, rows),
    target(trial),
  ];
}

/** @param {import("./types.js").TrialJson} trial A level's. */
function levelNotes(trial) {
  const { medals } = trial;
  const all = /** @type {import("./types.js").Medal[]} */ (Object.keys(MEDALS));
  const times = medals && all.map((medal) => h("li", {}, medalPicture(medal), formatWholeTime(medals[medal])));
  return [times && h("ol", { class: "plain-list medal-notes" }, times), target(trial)];
}

/** @param {import("./types.js").Plan} plan */
export function createNotes(plan) {
  /** @type {Map<string, Awaited<ReturnType<typeof loadRecording>> | null>} */
  const recordings = new Map();
  const ghostUrl = (/** @type {View} */ { game }) => game?.trial?.ghost?.replays[game.level ? 0 : game.round - 1] ?? "";

  return {
    /** @param {View} view */
    update(view) {
      const { game, table } = view;
      const invites = IS_BIG_SCREEN && game && table.code && !table.locked;
      patch(byId("notes"), game?.trial ? (game.level ? levelNotes : splits)(game.trial) : invites && invitation(view));
      const url = ghostUrl(view);
      if (!url || recordings.has(url)) return;
      recordings.set(url, null);
      // If it cannot be fetched, the next view tries again.
      loadRecording(url, plan).then(
        (recording) => recordings.set(url, recording),
        () => recordings.delete(url),
      );
    },

    /**
     * Where the ghost's objects were at this moment of the race.
     * @param {View} view
     * @param {number} clock
     */
    ghost: (view, clock) =>
      (view.game?.phase === "race" && !view.game.paused && recordings.get(ghostUrl(view))?.boxAt(0, clock)?.objects) ||
      null,
  };
}
