/** What stands beside the boxes: a time trial's splits and ghost, or the big screen's invitation. */

import { byId, h } from "../dom.js";
import { invitation } from "../table/invitation.js";
import { term } from "../ui/terms.js";
import { loadRecording } from "./replay/recording.js";
import { formatTime, IS_BIG_SCREEN, refill } from "./view.js";

/** @typedef {import("./view.js").View} View */

/**
 * Each card's time, and how it compares with the ghost's.
 * @param {import("./view.js").Trial} trial
 */
function splits({ cards, splits: times, ghost, best, daily }) {
  const rows = Array.from({ length: cards }, (_, card) => {
    const [time, rival] = [times[card], ghost?.splits[card]];
    const lead = time !== undefined && rival !== undefined ? rival - time : null;
    const shown = time ?? rival;
    return h(
      "li",
      { class: time === undefined && "muted", "aria-current": card === times.length && "step" },
      h("span", { class: "card-number" }, card + 1),
      lead !== null &&
        h("small", { class: lead > 0 && "is-ahead" }, (lead > 0 ? "−" : "+") + Math.abs(lead).toFixed(1)),
      h("span", {}, shown === undefined ? "–" : formatTime(shown)),
    );
  });
  return [
    h("h2", { class: "card-caption" }, daily ? term("daily", "Today’s cards") : "Time trial"),
    h("ol", { class: "plain-list splits" }, rows),
    best !== null && h("p", { class: "card-caption" }, ghost ? term("ghost", "Ghost") : "Best", " ", formatTime(best)),
  ];
}

/** @param {import("./view.js").Plan} plan */
export function createSidelines(plan) {
  /** @type {Map<string, Awaited<ReturnType<typeof loadRecording>> | null>} */
  const recordings = new Map();
  const ghostUrl = (/** @type {View} */ { game }) => game?.trial?.ghost?.replays[game.round - 1] ?? "";

  return {
    /** @param {View} view */
    update(view) {
      const { game, table } = view;
      const invites = IS_BIG_SCREEN && game && table.code;
      refill(byId("notes"), [game?.trial, invites, table.spectators], () => {
        if (game?.trial) return splits(game.trial);
        return invites && invitation(view);
      });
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
     * Where the best run's objects were at this moment of the race.
     * @param {View} view
     * @param {number} clock
     */
    ghost: (view, clock) =>
      (view.game?.phase === "race" && !view.game.paused && recordings.get(ghostUrl(view))?.boxAt(0, clock)?.objects) ||
      null,
  };
}
