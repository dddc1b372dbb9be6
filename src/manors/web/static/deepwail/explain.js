/** What a tap on the table opens: a card up close, a pile, or what is left in the deck. */

import { h } from "../dom.js";
import { openSheet } from "../ui/sheet.js";
import { term, withTerms } from "../ui/terms.js";
import { cardFace, pictureUrl } from "./card.js";
import { heaped } from "./pile.js";

/** @typedef {import("./card.js").Face} Face */
/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Deck} Deck */

const WHEN = {
  entrance: "Each round begins here. Its rule holds until a location covers it.",
  location: "It scores once it is covered. Its effect happens only if a copy is in the pile already.",
  encounter: "Its effect happens as soon as it is revealed.",
  character: "Once the revealed card is resolved, exhaust a character to use the ability on the side that shows.",
};

/** @param {Face[]} sides A card's one face, or a character's two. */
function closeUp(sides) {
  const meanings = new Map(sides.flatMap((side) => side.meanings ?? []));
  return h(
    "div",
    { class: `close-up sides-${sides.length}` },
    h("div", { class: "close-up-cards" }, ...sides.map((side) => cardFace(side, { flavour: true }))),
    h("p", {}, WHEN[sides[0].kind]),
    [...meanings].map(([word, meaning]) => h("p", {}, h("strong", {}, word), ": ", meaning)),
  );
}

/** @param {Face[]} sides */
export function explainCard(sides) {
  openSheet({ title: sides[0].name, content: closeUp(sides) });
}

/**
 * @param {{face: Face, copies: number, note?: string | false}[]} heaps
 * @param {string} label
 */
function cardList(heaps, label) {
  const rows = heaps.map(({ face, copies, note }) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", class: "card-row", "aria-haspopup": "dialog", onclick: () => explainCard([face]) },
        h("span", { class: "card-row-copies" }, `${copies} ×`),
        h("img", { src: pictureUrl(face.picture), alt: "" }),
        h(
          "span",
          { class: "card-row-words" },
          h("strong", {}, face.name),
          typeof face.ep === "number" && h("span", { class: "muted" }, ` ${face.ep} EP `),
          h("small", {}, note || face.effect),
        ),
      ),
    ),
  );
  return rows.length > 0 && [h("h3", {}, label), h("ul", { class: "card-list plain-list" }, rows)];
}

/**
 * @param {Deck} deck
 * @param {Board} board
 */
export function showDeck(deck, board) {
  const left = deck.cards
    .map((face, card) => {
      const isNew = face.kind === "location" && !board.locations.includes(card);
      return {
        face,
        copies: board.deck[card],
        note: isNew && face.effect && `Not visited yet. On a repeat: ${face.effect}`,
      };
    })
    .filter(({ copies }) => copies > 0);
  /** @param {string} kind */
  const only = (kind) => left.filter(({ face }) => face.kind === kind);
  const peeked = board.peeked === null ? [] : [{ face: deck.cards[board.peeked], copies: 1 }];
  const lists = [
    cardList(peeked, "The next card"),
    cardList(only("location"), "Locations"),
    cardList(only("encounter"), "Encounters"),
  ];
  const content = left.length ? lists.flat() : h("p", { class: "empty" }, "The deck is empty.");
  openSheet({ title: "Left in the deck", content, wide: true });
}

/**
 * @param {Deck} deck
 * @param {Board} board
 */
export function showLocations(deck, board) {
  const pile = board.locations.map((card) => (card === null ? deck.entrance : deck.cards[card]));
  const current = pile[pile.length - 1];
  const scoring = h(
    "p",
    {},
    term("leave"),
    ` now scores ${board.leaving} EP. `,
    withTerms("The current location does not count."),
  );
  const content = [closeUp([current]), scoring, cardList(heaped(pile.slice(0, -1)), "Covered locations")].flat();
  openSheet({ title: current.name, content });
}

/**
 * @param {Deck} deck
 * @param {Board} board
 */
export function showEncounters(deck, board) {
  const pile = board.encounters.map((card) => deck.cards[card]);
  const content = pile.length
    ? [closeUp(pile.slice(-1)), cardList(heaped(pile), "Met this round")].flat()
    : h("p", { class: "empty" }, h("span", {}, "No ", term("encounter", "encounter"), " yet this round."));
  openSheet({ title: "Encounters", content });
}

/**
 * @param {Deck} deck
 * @param {Board} board
 * @param {number} index
 */
export function explainCharacter(deck, board, index) {
  const { card, terrified, exhausted } = board.characters[index];
  const sides = deck.characters[card];
  const now = withTerms(`Now ${terrified ? "TERRIFIED" : "CALM"}${exhausted ? " and exhausted" : ""}.`);
  openSheet({ title: sides[0].name, content: [h("p", {}, now), closeUp(sides)] });
}
