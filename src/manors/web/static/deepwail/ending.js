/** The end of the game: the rank, the record, and what to do next. */

import { api, openTable } from "../api.js";
import { fill, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { msg, pmsg } from "../ui/messages.js";
import { speak } from "../ui/speech.js";
import { complain } from "../ui/toast.js";
import { pictureUrl } from "./card.js";

/** @typedef {import("./table.js").View} View */
/** @typedef {import("./types.js").ResultJson} Result */
/** @typedef {import("./types.js").RecordToBeat} Standing */

/** By the picture that each goes with. @type {Record<string, string>} */
const EPILOGUES = {
  "ending-none": msg("They ran all the way home with nothing to tell. The house is still laughing."),
  "ending-cowardly-craven": msg("They saw the doormat, and thought that was plenty."),
  "ending-dubious-doubter": msg("A few rooms, on tiptoe. It was probably only the wind."),
  "ending-passable-pathfinder": msg("They found their way in and, what is more, their way out."),
  "ending-showy-seeker": msg("There will be a crowd round them in the playground tomorrow."),
  "ending-wonderful-wanderer": msg("Cellar to attic by one candle. Even the ghosts are impressed."),
  "ending-manor-master": msg("The wail has stopped. The manor knows who is in charge now."),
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

/** @param {Result} result */
export const readEnding = (result) => speak(`${youScored(result)} ${rankTitle(result)}. ${EPILOGUES[result.picture]}`);

/**
 * @param {View} view
 * @param {Standing | null} record
 */
function recordLine({ game, table }, record) {
  const unranked = game.unranked ?? record?.unranked;
  if (unranked) return h("p", { class: "muted" }, setsNoRecord(unranked));
  if (!record?.score) return null;
  const isDaily = table.settings.mode === "daily";
  if (record.set_here) {
    const cheer = isDaily ? msg("Your score for today") : msg("A new personal record!");
    return h("p", { class: "chip primary" }, icon("trophy"), cheer);
  }
  const best = { score: record.score };
  const words = isDaily ? msg("Today’s first try: {score} EP", best) : msg("Your record: {score} EP", best);
  return h("p", { class: "muted" }, words);
}

/**
 * The rank's picture, between the two characters who earned it.
 * @param {View["game"]} game
 * @param {Result} result
 */
function scene({ deck, board }, { picture, rank_index }) {
  const portraits = board.characters.map(({ card }) => {
    const face = deck.characters[card][rank_index === null ? 1 : 0];
    return h("img", { class: "ending-portrait", src: pictureUrl(face.picture), alt: face.title });
  });
  const backdrop = h("img", { class: "ending-picture", src: pictureUrl(picture), alt: "", width: 360, height: 180 });
  return h("div", { class: "ending-scene" }, backdrop, portraits);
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
  const isOneOff = ["daily", "tutorial", "retry"].includes(table.settings.mode);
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
  const ways = [
    you.seats.length > 0 &&
      h(
        "button",
        { type: "button", class: "button primary", onclick: isOneOff ? startRealGame : again },
        icon("again"),
        isOneOff ? msg("Play a new game") : msg("Play again"),
      ),
    !game.no_coach && h("a", { class: "button", href: `/t/${table.id}/review` }, icon("chart"), pmsg("noun", "Review")),
    h("a", { class: "button", href: "/records" }, icon("trophy"), msg("Records")),
  ];
  const sum = [game.board.scores.join(" + "), " = ", h("strong", {}, msg("{amount} EP", { amount: total }))];
  const aim = next && msg("Next rank: {rank}, from {lowest} EP", { rank: next.title, lowest: next.lowest });
  fill(
    element,
    scene(game, result),
    h(
      "div",
      { class: "ending-words stack" },
      h("div", {}, h("p", { class: "eyebrow" }, msg("The night is over")), heading),
      h("p", {}, EPILOGUES[result.picture]),
      h("p", { class: "ending-sum" }, sum),
      h("ol", { class: "ladder plain-list", "aria-label": msg("Ranks"), "--steps": ranks.length }, steps),
      aim && h("p", { class: "muted small" }, aim),
      standing,
      h("div", { class: "ending-ways row centred" }, ways),
    ),
  );
  heading.focus({ preventScroll: true });
  readEnding(result);
  fill(standing, recordLine(view, you.seats.length ? await fetchRecord(table.id) : null));
  announce(`${youScored(result)} ${standing.textContent}`);
}
