/** Two players' games at one challenge, round by round. */

import { api } from "../../api.js";
import { fill, h } from "../../dom.js";
import { msg } from "../../ui/messages.js";
import { ENDINGS } from "../board.js";
import { pictureUrl, symbol } from "../card.js";

/** @typedef {import("../coach-types.js").Outline & {name: string}} Game */

/** @param {import("../types.js").Face} face */
const thumbnail = ({ picture, title }) => h("img", { src: pictureUrl(picture), alt: title, title });

/** @param {Game} game */
const heading = ({ name, total, deck, characters }) =>
  h(
    "th",
    { scope: "col" },
    h("bdi", {}, name),
    h("strong", { class: "beside-total" }, msg("{amount} EP", { amount: total })),
    h(
      "span",
      { class: "beside-cards" },
      characters.map((card) => thumbnail(deck.characters[card][0])),
    ),
  );

/**
 * @param {Game} game
 * @param {number} index
 * @param {number} best The highest score in this round.
 */
function round({ deck, rounds }, index, best) {
  const { cards, ending, score } = rounds[index];
  const [picture, words] = ENDINGS[/** @type {keyof typeof ENDINGS} */ (ending)];
  const tone = ending === "lost" ? "danger" : score === best ? "primary" : "";
  return h(
    "td",
    {},
    h(
      "p",
      {},
      h("span", { class: `chip ${tone}` }, symbol(picture), msg("{amount} EP", { amount: score })),
      " ",
      words,
    ),
    h(
      "span",
      { class: "beside-cards" },
      cards.map((card) => thumbnail(deck.cards[card])),
    ),
  );
}

/**
 * @param {HTMLElement} element Its data names the other's table and player, and any table of the reader's own.
 * @returns {Promise<boolean>} Whether these games have reviews.
 */
export async function drawBeside(element) {
  const { mine, theirs, name } = element.dataset;
  const sides = [
    [mine, msg("You")],
    [theirs, name],
  ].filter(([table]) => table);
  /** @type {Game[]} */
  const games = await Promise.all(
    sides.map(async ([table, name]) => ({ name, ...(await api("GET", `/api/deepwail/tables/${table}/outline`)) })),
  );
  const rounds = games[0].rounds.map((_, index) => {
    const best = Math.max(...games.map((game) => game.rounds[index].score));
    const title = h("th", { scope: "rowgroup", colspan: games.length }, msg("Round {round}", { round: index + 1 }));
    const cells = games.map((game) => round(game, index, best));
    return h("tbody", {}, h("tr", {}, title), h("tr", {}, cells));
  });
  fill(element, h("table", {}, h("thead", {}, h("tr", {}, games.map(heading))), rounds)).hidden = false;
  return games[0].has_review;
}
