/** The end of the night: the rank, the record, and what to do next. */

import { api, openTable } from "../api.js";
import { fill, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/toast.js";
import { pictureUrl } from "./card.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {{score: number | null, set_here: boolean, unranked: string | null}} Standing */

const EPILOGUES = [
  "They ran all the way home with nothing to tell. The house is still laughing.",
  "They saw the doormat, and thought that was plenty.",
  "A few rooms, on tiptoe. It was probably only the wind.",
  "They found their way in and, what is more, their way out.",
  "There will be a crowd round them in the playground tomorrow.",
  "Cellar to attic by one candle. Even the ghosts are impressed.",
  "The wail has stopped. The manor knows who is in charge now.",
];

/**
 * The player's best in this game's category. The game goes on without it, so a failure shows nothing.
 * @param {string} tableId
 * @returns {Promise<Standing | null>}
 */
export const fetchRecord = (tableId) => api("GET", `/api/deepwail/tables/${tableId}/record`).catch(() => null);

export const startRealGame = () => openTable({ game: "deepwail", start: true }).catch(complain);

/**
 * @param {View} view
 * @param {Standing | null} record
 */
function recordLine({ game, table }, record) {
  const unranked = game.unranked ?? record?.unranked;
  if (unranked) return h("p", { class: "muted" }, `This game sets no record. ${unranked}`);
  if (!record?.score) return null;
  const isDaily = table.settings.mode === "daily";
  if (!record.set_here)
    return h("p", { class: "muted" }, `${isDaily ? "Today’s first try" : "Your record"}: ${record.score} EP`);
  return h("p", { class: "chip primary" }, icon("trophy"), isDaily ? "Your score for today" : "A new personal record!");
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {import("./types.js").Result} result
 * @param {() => void} again
 */
export async function showEnding(element, view, { total, rank, ranks, picture }, again) {
  const { game, table, you } = view;
  const names = Object.keys(ranks);
  const reached = rank ? names.indexOf(rank) : -1;
  const next = names[reached + 1];
  const isOneOff = ["daily", "tutorial", "retry"].includes(table.settings.mode);
  const title = h("h2", { tabindex: -1 }, rank ?? "No rank");
  const standing = h("div", { class: "ending-record" });
  const steps = names.map((name, index) =>
    h(
      "li",
      { class: index <= reached && "reached", "aria-current": index === reached && "true", "--index": index },
      h("span", { class: "visually-hidden" }, `${name}, from `),
      ranks[name],
    ),
  );
  const ways = [
    you.seats.length > 0 &&
      h(
        "button",
        { type: "button", class: "button primary", onclick: isOneOff ? startRealGame : again },
        icon("again"),
        isOneOff ? "Play a new game" : "Play again",
      ),
    !game.no_coach && h("a", { class: "button", href: `/t/${table.id}/review` }, icon("chart"), "Review"),
    h("a", { class: "button", href: "/records" }, icon("trophy"), "Records"),
  ];
  fill(
    element,
    h("img", { class: "ending-picture", src: pictureUrl(picture), alt: "", width: 360, height: 180 }),
    h(
      "div",
      { class: "ending-words stack" },
      h("div", {}, h("p", { class: "eyebrow" }, "The night is over"), title),
      h("p", {}, EPILOGUES[reached + 1]),
      h("p", { class: "ending-sum" }, game.board.scores.join(" + "), " = ", h("strong", {}, `${total} EP`)),
      h("ol", { class: "ladder plain-list", "aria-label": "Ranks" }, steps),
      next && h("p", { class: "muted small" }, `Next rank: ${next}, from ${ranks[next]} EP`),
      standing,
      h("div", { class: "ending-ways row centred" }, ways),
    ),
  );
  title.focus({ preventScroll: true });
  fill(standing, recordLine(view, you.seats.length ? await fetchRecord(table.id) : null));
  announce(`You scored ${total} EP. ${standing.textContent}`);
}
