/** The end of the game: the rank, the record, and what to do next. */

import { api, openChallenge, openTable } from "../api.js";
import { fill, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { speak } from "../ui/speech.js";
import { complain } from "../ui/toast.js";
import { isOwnPicture, pictureUrl } from "./card.js";

/** @typedef {import("./table.js").View} View */
/** @typedef {import("./types.js").ResultJson} Result */
/** @typedef {import("./types.js").RecordToBeat} Standing */

/** By the picture that each goes with. @type {Record<string, string>} */
const EPILOGUES = {
  "ending-none": msg("They ran all the way home with nothing to tell. The ghosts are still laughing."),
  "ending-cowardly-craven": msg("They saw the way in, and thought that was plenty."),
  "ending-dubious-doubter": msg("A few rooms, on tiptoe. It was probably only the wind."),
  "ending-passable-pathfinder": msg("They found their way in and, what is more, their way out."),
  "ending-showy-seeker": msg("There will be a crowd round them in the playground tomorrow."),
  "ending-wonderful-wanderer": msg("Top to bottom by one candle. Even the ghosts are impressed."),
  "ending-manor-master": msg("All is quiet. The ghosts know who is in charge now."),
};

/**
 * The player's best in this game's category. The game goes on without it, so a failure shows nothing.
 * @param {string} tableId
 * @returns {Promise<Standing | null>}
 */
export const fetchRecord = (tableId) => api("GET", `/api/deepwail/tables/${tableId}/record`).catch(() => null);

export const startRealGame = () => openTable({ game: "deepwail", start: true }).catch(complain);

/** @param {string} reason */
export const setsNoRecord = (reason) => `${msg("This game sets no record.")} ${reason}`;

/** @param {Result} result */
const rankTitle = ({ ranks, rank_index }) => (rank_index === null ? msg("No rank") : ranks[rank_index].title);

/** @param {Result} result */
const youScored = ({ total }) => msg("You scored {total} EP.", { total });

/** Our ghosts and candles may have no place in a setting of the deck's own. @param {Result} result */
const epilogue = ({ picture, scene }) => (isOwnPicture(scene) ? "" : EPILOGUES[picture]);

/** @param {Result} result */
export const readEnding = (result) => speak(`${youScored(result)} ${rankTitle(result)}. ${epilogue(result)}`);

/**
 * @param {View} view
 * @param {Standing | null} record
 */
function recordLine({ game, table }, record) {
  const isDaily = table.settings.mode === "daily";
  const { challenge } = table.settings;
  if (challenge && !isDaily) {
    return !challenge.counts && h("p", { class: "muted" }, msg("Only your first try is on the board."));
  }
  const unranked = game.unranked ?? record?.unranked;
  if (unranked) return h("p", { class: "muted" }, setsNoRecord(unranked));
  if (!record?.score) return null;
  if (record.set_here) {
    const cheer = isDaily ? msg("Your score for today") : msg("A new personal record!");
    return h("p", { class: "chip primary" }, icon("trophy"), cheer);
  }
  const best = { score: record.score };
  const words = isDaily ? msg("Today’s first try: {score} EP", best) : msg("Your record: {score} EP", best);
  return h("p", { class: "muted" }, words);
}

/**
 * The ending's picture, between the two characters who earned it.
 * @param {View["game"]} game
 * @param {Result} result
 */
function scene({ deck, board }, { scene: picture, rank_index }) {
  const portraits = board.characters.map(({ card }) => {
    const face = deck.characters[card][rank_index === null ? 1 : 0];
    return h("img", { class: "ending-portrait", src: pictureUrl(face.picture), alt: face.title });
  });
  const backdrop = h("img", { class: "ending-picture", src: pictureUrl(picture), alt: "", width: 360, height: 180 });
  return h("div", { class: "ending-scene" }, backdrop, portraits);
}

/**
 * @param {View} view
 * @param {() => void} again
 */
function waysOn({ game, table, you }, again) {
  const { mode, challenge } = table.settings;
  const isOneOff = ["daily", "tutorial", "retry"].includes(mode);
  const isPlayer = you.seats.length > 0;
  const makeChallenge = () => openChallenge({ table: table.id }).catch(complain);
  /** @type {(href: string, picture: string, words: string, tone?: string) => HTMLElement} */
  const link = (href, picture, words, tone = "") => h("a", { class: `button ${tone}`, href }, icon(picture), words);
  return [
    challenge && link(`/c/${challenge.id}`, "flag", msg("See the board"), "primary"),
    isPlayer &&
      h(
        "button",
        { type: "button", class: challenge ? "button" : "button primary", onclick: isOneOff ? startRealGame : again },
        icon("again"),
        isOneOff ? msg("Play a new game") : msg("Play again"),
      ),
    !game.no_coach && link(`/t/${table.id}/review`, "chart", pmsg("noun", "Review")),
    !challenge &&
      (isPlayer && mode === "normal" && table.seats.length === 1
        ? h("button", { type: "button", class: "button", onclick: makeChallenge }, icon("flag"), msg("Beat my run"))
        : link("/records", "trophy", msg("Records"))),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {Result} result
 * @param {() => void} again
 */
export async function showEnding(element, view, result, again) {
  const { game, table, you } = view;
  const { total, ranks } = result;
  const reached = result.rank_index ?? -1;
  const next = ranks[reached + 1];
  const heading = h("h2", { tabindex: -1 }, rankTitle(result));
  const standing = h("div", { class: "ending-record" });
  const steps = ranks.map(({ title, lowest }, index) =>
    h(
      "li",
      { class: index <= reached && "reached", "aria-current": index === reached && "true", "--index": index },
      h("span", { class: "visually-hidden" }, msg("{rank}, from {lowest} EP", { rank: title, lowest })),
      h("span", { "aria-hidden": "true" }, lowest),
    ),
  );
  const sum = [game.board.scores.join(" + "), " = ", h("strong", {}, msg("{amount} EP", { amount: total }))];
  const aim = next && msg("Next rank: {rank}, from {lowest} EP", { rank: next.title, lowest: next.lowest });
  fill(
    element,
    scene(game, result),
    h(
      "div",
      { class: "ending-words stack" },
      h("div", {}, h("p", { class: "eyebrow" }, msg("The night is over")), heading),
      epilogue(result) && h("p", {}, epilogue(result)),
      h("p", { class: "ending-sum" }, sum),
      h("ol", { class: "ladder plain-list", "aria-label": msg("Ranks"), "--steps": ranks.length }, steps),
      aim && h("p", { class: "muted small" }, aim),
      standing,
      h("div", { class: "ending-ways row centred" }, waysOn(view, again)),
    ),
  );
  heading.focus({ preventScroll: true });
  readEnding(result);
  fill(standing, recordLine(view, you.seats.length ? await fetchRecord(table.id) : null));
  announce(`${youScored(result)} ${standing.textContent}`);
}
