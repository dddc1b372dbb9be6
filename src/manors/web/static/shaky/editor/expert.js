/** The expert's try at a manor, and its verdict. */

import { api } from "../../api.js";
import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, nmsg, pmsg } from "../../ui/messages.js";
import { formatTime } from "../names.js";
import { content } from "./manor.js";

/** @typedef {import("./manor.js").Manor} Manor */
/** @typedef {import("./types.js").Verdict} Verdict */

const RATINGS = {
  easy: pmsg("how hard a manor is", "Easy"),
  medium: pmsg("how hard a manor is", "Medium"),
  hard: pmsg("how hard a manor is", "Hard"),
  fiendish: pmsg("how hard a manor is", "Fiendish"),
};

/** Undoing a change brings its verdict back. Null while the expert is at it. @type {Map<string, Verdict | null>} */
const verdicts = new Map();

/** @param {Manor} manor */
const keyOf = (manor) => content({ ...manor, name: "" });

/** @param {Manor} manor */
export const hasVerdict = (manor) => Boolean(verdicts.get(keyOf(manor)));

/**
 * @param {Manor} manor
 * @param {() => void} show Called when the try begins, and when it ends.
 */
export async function askExpert(manor, show) {
  const key = keyOf(manor);
  if (verdicts.has(key)) return show();
  verdicts.set(key, null);
  show();
  try {
    verdicts.set(key, await api("POST", "/api/shaky/manors/verdict", manor));
  } catch (error) {
    verdicts.delete(key);
    throw error;
  } finally {
    show();
  }
}

/** @param {Manor} manor */
export function verdictOn(manor) {
  const verdict = verdicts.get(keyOf(manor));
  if (verdict === undefined)
    return [h("p", { class: "muted" }, msg("The expert bot races a few cards here, against the clock."))];
  if (verdict === null) return [h("p", {}, h("span", { class: "spinner" }), " ", msg("The expert is trying it…"))];
  const { rating, seconds, rulebook_seconds, unfinished, limit } = verdict;
  const times = { time: formatTime(seconds), usual: formatTime(rulebook_seconds) };
  const href = `/manors/expert/replay/1?${new URLSearchParams({ manor: JSON.stringify(manor) })}`;
  return [
    h(
      "div",
      { class: "row spread" },
      h("strong", { class: `display rating ${rating}` }, RATINGS[rating]),
      h("a", { class: "button", href, target: "_blank" }, icon("eye"), msg("Watch the expert")),
    ),
    h("p", {}, msg("A typical card takes the expert {time}. In the rulebook’s box it takes {usual}.", times)),
    unfinished > 0 &&
      h(
        "p",
        {},
        nmsg("It gave up on {n} card after {time}.", "It gave up on {n} cards after {time} each.", unfinished, {
          time: formatTime(limit),
        }),
      ),
  ];
}
