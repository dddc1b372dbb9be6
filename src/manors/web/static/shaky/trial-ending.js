/** The end of a run against the clock: a time trial, a level, or a try at a challenge. */

import { openChallenge, openTable } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { endingButton as button, homeLink, opening } from "./ending.js";
import { MEDALS, medalPicture } from "./medals.js";
import { formatTime, formatWholeTime } from "./names.js";
import { offers } from "./view.js";

/** @typedef {import("./view.js").Playing} Playing */
/** @typedef {import("./types.js").TrialJson} Trial */
/** @typedef {import("./types.js").Medal} Medal */

/** @type {(sign: string, words: string, href: string, look?: string) => HTMLElement} */
const link = (sign, words, href, look = "quiet") => h("a", { class: `button ${look}`, href }, icon(sign), words);

/** @param {Trial} trial */
function comparison({ total, best, ghost, sets_record }) {
  if (ghost?.whose === "rival") {
    const rival = ghost.splits.reduce((a, b) => a + b, 0);
    const margin = formatTime(Math.abs(total - rival));
    return total < rival
      ? msg("{margin} faster than the ghost.", { margin })
      : msg("{margin} slower than the ghost.", { margin });
  }
  if (!sets_record) return null;
  if (best === null) return msg("Your first time. Its ghost will race you next.");
  const times = { margin: formatTime(Math.abs(total - best)), best: formatTime(best) };
  return total < best
    ? msg("{margin} faster than your best of {best}.", times)
    : msg("{margin} slower than your best of {best}.", times);
}

/**
 * Each medal with its time. The one to try for next is ringed.
 * @param {Trial} trial
 */
function medalTimes({ medals, medal: earned }) {
  if (!medals) return null;
  const all = /** @type {Medal[]} */ (Object.keys(MEDALS));
  const won = earned ? all.indexOf(earned) + 1 : 0;
  const items = all.map((medal, place) =>
    h(
      "li",
      { class: place < won && "is-earned", "aria-current": place === won && "step" },
      medalPicture(medal),
      h("span", {}, place < won && icon("check"), formatWholeTime(medals[medal])),
    ),
  );
  return h("ol", { class: "plain-list medal-times" }, items);
}

/**
 * @param {Playing} view
 * @param {import("./ending.js").Controls} controls
 */
function whatNext(view, { make, again }) {
  const { game, table, you } = view;
  const { challenge, daily, manor } = table.settings;
  const board = (look = "") => link("flag", msg("See the board"), `/c/${challenge.id}`, look);
  if (!you.seats.length) return [[homeLink()]];
  if (!game.trial?.sets_record)
    return [[board("primary"), button("again", msg("Play again"), again, "")], [homeLink()]];
  const dare = () => openChallenge({ table: table.id }).catch(complain);
  const share = challenge ? board("quiet") : game.winner !== null && button("flag", msg("Beat my run"), dare, "quiet");
  if (!game.level) {
    // By its id, a daily set is the same cards or none, even after midnight.
    const sameCards = challenge
      ? () => openTable({ game: "shaky", challenge: challenge.id }).catch(complain)
      : opening(view, { mode: "trial", manor, daily, ghost: true });
    const best = button("ghost", msg("Race your best"), sameCards);
    const fresh = button("shuffle", msg("New cards"), opening(view, { mode: "trial", manor, ghost: false }), "");
    return [
      [best, fresh],
      [share, homeLink()],
    ];
  }
  const { next } = game.level;
  const [{ seat, action }] = offers(view, "retry");
  const retry = (/** @type {"own" | "expert"} */ ghost) => () => make({ seat, action: { ...action, ghost } });
  return [
    [
      next && button("next", pmsg("level", "Next"), opening(view, { mode: "level", level: next })),
      button("again", pmsg("a level", "Retry"), retry("own"), next ? "" : "primary"),
      button("bot", msg("Race the expert"), retry("expert"), ""),
    ],
    [link("medal", msg("The ladder"), "/shaky/ladder"), share],
  ];
}

/**
 * @param {Playing} view
 * @param {import("./ending.js").Controls} controls
 */
export function trialResult(view, controls) {
  const { level, winner } = view.game;
  const trial = /** @type {Trial} */ (view.game.trial);
  const records = !level && h("a", { class: "unbroken", href: "/records" }, msg("Your records"));
  const words = [trial.daily && [msg("Today’s cards."), " "], comparison(trial), " ", trial.sets_record && records];
  const hasTime = !level || winner !== null;
  return [
    hasTime && h("p", { class: "display total" }, formatTime(trial.total)),
    medalTimes(trial),
    h("p", {}, ...(hasTime ? words : [level.hint])),
    ...whatNext(view, controls).map((row) => h("div", { class: "row centred" }, row)),
  ];
}
