/** What a tap on the table opens: a card up close, a pile, or what is left in the deck. */

import { h } from "../dom.js";
import { msg, rich } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { speak } from "../ui/speech.js";
import { withTerms } from "../ui/terms.js";
import { cardFace, effectSymbols, pictureUrl, points, symbol } from "./card.js";
import { heaped } from "./pile.js";

/** @typedef {import("./types.js").Face} Face */
/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Faces} Faces */
/** @typedef {{title: string, content: import("../dom.js").Child[], wide?: boolean, shows?: Face}} CloseUp */

/** @type {Record<string, string>} */
const WHEN = {
  entrance: msg("Each round begins here. Its rule holds until a location covers it."),
  location: msg("It scores once it is covered. Its effect happens only if a copy is in the pile already."),
  encounter: msg("Its effect happens as soon as it is revealed."),
  character: msg("Once the revealed card is resolved, exhaust a character to use the ability on the side that shows."),
};

/** @param {Face[]} sides A card's one face, or a character's two. */
function explained(sides) {
  const meanings = new Map(sides.flatMap((side) => side.meanings).map((each) => [each.symbol, each]));
  return h(
    "div",
    { class: `close-up sides-${sides.length}` },
    h("div", { class: "close-up-cards" }, ...sides.map((side) => cardFace(side, { flavour: true }))),
    h("p", {}, WHEN[sides[0].kind]),
    [...meanings.values()].map((each) =>
      h("p", {}, symbol(each.symbol), rich(msg("<strong>{name}</strong>: {text}"), each)),
    ),
  );
}

/** @param {Face} face */
const repeatNote = ({ effect }) => msg("On a repeat: {effect}", { effect });

/**
 * @param {CloseUp} closeUp
 * @param {() => void} [onClose]
 */
export function openCloseUp({ shows, ...sheet }, onClose) {
  if (shows) {
    const effect = shows.kind === "location" && shows.effect ? repeatNote(shows) : shows.effect;
    speak(`${shows.title}. ${shows.text} ${shows.bonus_text} ${effect}`);
  }
  return openSheet({ ...sheet, onClose });
}

/**
 * @param {Face[]} sides
 * @param {Face} [shows] The side that is read aloud.
 */
export const showCard = (sides, shows = sides[0]) =>
  openCloseUp({ title: shows.title, content: [explained(sides)], shows });

/**
 * @param {{face: Face, copies: number, note?: string | false, place?: number}[]} heaps
 * @param {string} label
 */
function cardList(heaps, label) {
  const rows = heaps.map(({ face, copies, note, place }) =>
    h(
      "li",
      { "data-key": `${place} ${face.name}` },
      h(
        "button",
        { type: "button", class: "card-row", "aria-haspopup": "dialog", onclick: () => showCard([face]) },
        h("span", { class: "card-row-copies" }, place ? `${place}.` : `${copies} ×`),
        h("img", { src: pictureUrl(face.picture), alt: "" }),
        h(
          "span",
          { class: "card-row-words" },
          h("strong", {}, face.title),
          face.ep !== null && h("span", { class: "muted" }, " ", msg("{amount} EP", { amount: points(face.ep) }), " "),
          h("small", {}, effectSymbols(face), note || face.effect),
          face.bonus_text && h("small", {}, face.bonus_text),
        ),
      ),
    ),
  );
  return rows.length ? [h("h3", {}, label), h("ul", { class: "card-list plain-list" }, rows)] : [];
}

/** @type {(deck: Faces, board: Board) => CloseUp} */
export function deckCloseUp(deck, board) {
  const left = deck.cards
    .map((face, card) => {
      const isSafe = face.kind === "location" && face.effect !== "" && !board.locations.includes(card);
      return { face, copies: board.deck[card], note: isSafe && `${msg("Not visited yet.")} ${repeatNote(face)}` };
    })
    .filter(({ copies }) => copies > 0);
  /** @param {string} kind */
  const only = (kind) => left.filter(({ face }) => face.kind === kind);
  const known = board.known.map((card, index) => ({ face: deck.cards[card], copies: 1, place: index + 1 }));
  const discards = cardList(heaped(board.discards.map((card) => deck.cards[card])), msg("Discarded"));
  const lists = [
    ...cardList(known, known.length > 1 ? msg("The next cards") : msg("The next card")),
    ...cardList(only("location"), msg("Locations")),
    ...cardList(only("encounter"), msg("Encounters")),
  ];
  const content = left.length ? lists : [h("p", { class: "empty" }, msg("The deck is empty."))];
  return { title: msg("Left in the deck"), content: [...content, ...discards], wide: true };
}

/** @type {(deck: Faces, board: Board) => CloseUp} */
export function locationsCloseUp(deck, board) {
  const pile = board.locations.map((card) => (card === null ? deck.entrance : deck.cards[card]));
  const current = pile[pile.length - 1];
  const scoring = msg("Leave now, and you score {amount} EP. The current location does not count.", {
    amount: board.leaving,
  });
  const content = [
    explained([current]),
    !board.ending && h("p", {}, withTerms(scoring)),
    !board.ending && board.banked > 0 && h("p", {}, withTerms(msg("Banked: {amount} EP.", { amount: board.banked }))),
    ...cardList(heaped(pile.slice(0, -1)), msg("Covered locations")),
  ];
  return { title: current.title, content, shows: current };
}

/** @type {(deck: Faces, board: Board) => CloseUp} */
export function encountersCloseUp(deck, board) {
  const pile = board.encounters.map((card) => deck.cards[card]);
  const content = pile.length
    ? [explained(pile.slice(-1)), ...cardList(heaped(pile), msg("Met this round"))]
    : [h("p", { class: "empty" }, h("span", {}, withTerms(msg("No encounter yet this round."))))];
  return { title: msg("Encounters"), content, shows: pile[pile.length - 1] };
}

/** @param {import("./types.js").CharacterJson} character */
export function condition({ terrified, exhausted }) {
  if (terrified) return exhausted ? msg("Now TERRIFIED and exhausted.") : msg("Now TERRIFIED.");
  return exhausted ? msg("Now CALM and exhausted.") : msg("Now CALM.");
}

/** @type {(deck: Faces, character: import("./types.js").CharacterJson) => CloseUp} */
export function characterCloseUp(deck, character) {
  const sides = deck.characters[character.card];
  const content = [h("p", {}, withTerms(condition(character))), explained(sides)];
  return { title: sides[0].title, content, shows: sides[Number(character.terrified)] };
}
