/** The cards on the table. It fills whatever box it is given, and animates by comparing two boards. */

import { fill, h, isolated, patch } from "../dom.js";
import { listed, msg, nmsg, pmsg } from "../ui/messages.js";
import { abilityOf, cardBack, cardFace, EP, pictureUrl, symbol, twoSided } from "./card.js";
import {
  characterCloseUp,
  condition,
  deckCloseUp,
  encountersCloseUp,
  locationsCloseUp,
  openCloseUp,
} from "./close-up.js";
import { deal, pulse, riffle } from "./motion.js";
import { createPile } from "./pile.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Faces} Faces */
/** @typedef {(deck: Faces, board: Board) => import("./close-up.js").CloseUp} Describe */
/** @typedef {{name: string, badge: SVGElement, active: boolean, says: import("../dom.js").Child[] | null}} Owner */

const ROUNDS = [1, 2, 3];

/** @type {Record<string, [string, string]>} */
export const ENDINGS = {
  left: ["symbol-leave", msg("Safely out!")],
  escaped: ["symbol-escape", msg("Escaped!")],
  lost: ["symbol-lost", msg("Round lost!")],
};

/** The two arrangements, each as wide and as high as so many widths of a location card. */
const LAYOUTS = [
  { name: "tall", across: 2.68, down: 3.95 },
  { name: "wide", across: 4.9, down: 2.9 },
];

const ROOM_FOR_OWNERS = 0.16;

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/**
 * @param {HTMLElement} element
 * @param {(string | null | undefined)[]} sentences
 */
const label = (element, ...sentences) => element.setAttribute("aria-label", sentences.filter(Boolean).join(" "));

/**
 * Needs board.css.
 * @param {HTMLElement} element
 * @param {Faces} deck
 */
export function createBoard(element, deck) {
  /** @type {Board | undefined} */
  let shown;
  /** @type {{describe: Describe, title: string, body: HTMLElement, close: () => void} | undefined} */
  let opened;

  /**
   * @param {string} name
   * @param {Describe} describe
   */
  function spot(name, describe) {
    function onclick() {
      if (!shown) return;
      const closeUp = describe(deck, shown);
      opened = { describe, title: closeUp.title, ...openCloseUp(closeUp, () => (opened = undefined)) };
    }
    return h("button", { type: "button", class: `spot spot-${name}`, "aria-haspopup": "dialog", onclick });
  }

  /**
   * A partner may play on under an open close-up. It keeps up, or closes once its card or its round has gone.
   * @param {Board} board
   */
  function updateCloseUp(board) {
    if (!opened) return;
    const { title, content } = opened.describe(deck, board);
    if (title === opened.title && board.round === shown?.round && board.ending === shown.ending) {
      patch(opened.body, content);
    } else opened.close();
  }

  const stack = spot("deck", deckCloseUp);
  const locations = spot("locations", locationsCloseUp);
  const encounters = spot("encounters", encountersCloseUp);
  const encounterCount = h("span", { class: "count" });
  const noEncounters = h("span", { class: "outline" }, msg("Encounters"));
  encounters.append(noEncounters, encounterCount);
  const ribbon = locations.appendChild(h("span", { class: "ribbon" }));
  const figures = [0, 1].map((index) =>
    spot("character", (_, board) => characterCloseUp(deck, board.characters[index])),
  );
  const score = h("div", { class: "spot-score", role: "group", "aria-label": pmsg("noun", "Score") });
  const layLocations = createPile(locations, stack);
  const layEncounters = createPile(encounters, stack);
  const inner = h("div", { class: "board" }, stack, encounters, score, locations);
  inner.append(h("div", { class: "spot-characters" }, figures), h("div", { class: "candle" }));
  fill(element, inner).classList.add("felt");

  function fit() {
    const { clientWidth: width, clientHeight: height } = element;
    const spare = inner.classList.contains("owned") ? ROOM_FOR_OWNERS : 0;
    const sizes = LAYOUTS.map(({ across, down }) => Math.min(width / across, height / (down + spare)));
    const unit = Math.max(...sizes);
    inner.dataset.layout = LAYOUTS[sizes.indexOf(unit)].name;
    inner.style.setProperty("--unit", `${Math.floor(unit)}px`);
    inner.style.setProperty("--fan-width", `${locations.clientWidth}px`);
  }
  new ResizeObserver(fit).observe(element);

  /**
   * @param {Board} board
   * @param {Owner[]} [owners] With two players, whose each character is.
   */
  function update(board, owners = []) {
    updateCloseUp(board);
    const before = shown;
    shown = board;
    const isDealt = !!before && (board.round === before.round ? board.reveals > before.reveals : board.reveals > 0);
    inner.classList.toggle("owned", owners.length > 0);
    if (!before) fit();
    inner.classList.toggle("dealing", isDealt);
    element.dataset.terror = String(board.characters.filter(({ terrified }) => terrified).length);

    drawDeck(stack, deck, board);
    const visited = board.locations.map((card) => (card === null ? deck.entrance : deck.cards[card]));
    const met = board.encounters.map((card) => deck.cards[card]);
    const tops = { location: layLocations(visited, board.round), encounter: layEncounters(met, board.round) };
    const [current, last] = [visited, met].map((pile) => pile[pile.length - 1]);
    const here = msg("You are in: {card}.", { card: current.title });
    label(locations, nmsg("Locations: {n} card.", "Locations: {n} cards.", visited.length), here);
    const latest = last && msg("Latest: {card}.", { card: last.title });
    label(encounters, nmsg("Encounters: {n} card.", "Encounters: {n} cards.", met.length), latest);
    patch(encounterCount, met.length).hidden = !last;
    noEncounters.hidden = Boolean(last);
    figures.forEach((figure, index) => {
      drawCharacter(figure, deck, board.characters[index], owners[index]);
    });
    const ending = board.ending && ENDINGS[board.ending];
    patch(ribbon, ending && [symbol(ending[0]), ending[1]]).hidden = !ending;
    ribbon.classList.toggle("lost", board.ending === "lost");
    drawScore(score, board);
    if (!before) return;

    const top =
      board.revealed !== null && tops[deck.cards[board.revealed].kind === "location" ? "location" : "encounter"];
    if (isDealt && top) deal(top, stack, before.peeked !== null && before.round === board.round);
    const isDiscarded = board.discards.length > before.discards.length;
    const forgotten = before.peeked !== null && board.peeked === null && !isDealt && !isDiscarded && !board.ending;
    if (forgotten || sum(board.deck) > sum(before.deck)) riffle(stack);
    const points = score.querySelector(".score-points");
    if (points && (board.leaving !== before.leaving || board.ending !== before.ending)) pulse(points);
  }

  return { update };
}

/**
 * @param {HTMLElement} stack
 * @param {Faces} deck
 * @param {Board} board
 */
function drawDeck(stack, deck, board) {
  const size = sum(board.deck);
  const known = board.known.map((card) => deck.cards[card]);
  const [top, ...below] = known;
  const gone = board.discards.length;
  const foreseen = below.length
    ? msg("The next cards are {cards}.", { cards: listed(known.map(({ title }) => title)) })
    : top && msg("The next card is {card}.", { card: top.title });
  const left = nmsg("Deck: {n} card left.", "Deck: {n} cards left.", size);
  label(stack, left, foreseen, gone ? nmsg("{n} card is discarded.", "{n} cards are discarded.", gone) : null);
  stack.style.setProperty("--thickness", String(Math.min(1, size / 30)));
  // Translators: on the top card of the deck, once it has been peeked at.
  const next = h("span", { class: "tag" }, msg("Next of {count}", { count: size }));
  const later = below.map(({ picture }, index) =>
    h("span", { "data-place": index + 2 }, h("img", { src: pictureUrl(picture), alt: "" })),
  );
  patch(
    stack,
    size ? cardBack(deck.cards[0]) : h("span", { class: "outline" }, msg("Empty deck")),
    top && h("span", { class: "peeked", "data-key": `peeked ${top.name}` }, cardFace(top), next),
    later.length > 0 && h("span", { class: "known", "data-key": "known" }, later),
    gone > 0 && h("span", { class: "tag discards", "data-key": "discards" }, symbol("symbol-discard"), gone),
    size > 0 && !top && h("span", { class: "count" }, size),
  );
}

/**
 * @param {HTMLElement} figure
 * @param {Faces} deck
 * @param {import("./types.js").CharacterJson} character
 * @param {Owner} [owner]
 */
function drawCharacter(figure, deck, character, owner) {
  const { card, terrified, exhausted } = character;
  const [calmSide, terrifiedSide] = deck.characters[card];
  const sides = twoSided(cardFace(calmSide), cardFace(terrifiedSide), terrified);
  patch(
    figure,
    h("span", { class: exhausted ? "upright sideways" : "upright" }, sides),
    h(
      "span",
      { class: "tags" },
      owner?.says && h("span", { class: "tag says", "data-key": "says" }, owner.says),
      owner &&
        h(
          "span",
          { class: owner.active ? "tag active" : "tag" },
          owner.active && "▸ ",
          owner.badge,
          h("bdi", {}, owner.name),
        ),
    ),
  );
  const side = terrified ? terrifiedSide : calmSide;
  const whose = owner && msg("Player: {name}.", { name: isolated(owner.name) });
  label(figure, `${side.title}:`, condition(character), abilityOf(side), whose);
}

/**
 * @param {HTMLElement} score
 * @param {Board} board
 */
function drawScore(score, { round, scores, ending, leaving, hurried, banked, shielded }) {
  const points = h(
    "strong",
    { class: "score-points" },
    symbol(ENDINGS[ending ?? "left"][0]),
    ending ? scores[round - 1] : leaving,
    h("small", {}, " ", EP),
  );
  const rounds = ROUNDS.map((each) =>
    h(
      "li",
      { "aria-current": each === round && "step" },
      h("span", { class: "visually-hidden" }, msg("Round {round}", { round: each }), " "),
      scores[each - 1] ?? h("span", { "aria-hidden": "true" }, "–"),
    ),
  );
  /** @type {(picture: string, words: string, short?: number) => HTMLElement} */
  const status = (picture, words, short) =>
    h(
      "span",
      { class: "tag", role: "img", "aria-label": words, title: words, "data-key": picture },
      symbol(picture),
      short,
    );
  const statuses = [
    banked > 0 && status("symbol-bank", msg("Banked: {amount} EP.", { amount: banked }), banked),
    shielded && status("symbol-shield", msg("A shield will stop the next PANIC.")),
    hurried && status("symbol-hurry", msg("In a hurry!")),
  ];
  // Translators: both stand above a large number of EP, in a small box.
  const caption = ending ? pmsg("score", "You scored") : pmsg("score", "Leaving scores");
  patch(
    score,
    h("p", { class: "score-round" }, msg("Round {round} of {rounds}", { round, rounds: ROUNDS.length })),
    h("p", { class: "score-leaving" }, h("span", {}, caption), " ", points),
    h("ol", { class: "score-rounds plain-list" }, rounds),
    !ending && h("div", { class: "statuses" }, statuses),
  );
}
