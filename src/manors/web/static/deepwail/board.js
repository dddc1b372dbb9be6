/** The cards on the table. It fills whatever box it is given, and animates by comparing two boards. */

import { fill, h } from "../dom.js";
import { cardBack, cardFace, twoSided } from "./card.js";
import { explainCharacter, showDeck, showEncounters, showLocations } from "./explain.js";
import { deal, pulse, riffle } from "./motion.js";
import { createPile } from "./pile.js";

/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Deck} Deck */
/** @typedef {{name: string, active: boolean, says: string | null}} Owner */

const ROUNDS = [1, 2, 3];
const ENDINGS = { left: "Safely out!", escaped: "Escaped!", lost: "Round lost!" };

/** The two arrangements, each as wide and as high as so many widths of a location card. */
const LAYOUTS = [
  { name: "tall", across: 2.68, down: 3.95 },
  { name: "wide", across: 4.9, down: 2.9 },
];

const ROOM_FOR_OWNERS = 0.16;

/** @param {number[]} counts */
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

/** @param {number} count */
const cards = (count) => `${count} card${count === 1 ? "" : "s"}`;

/**
 * Needs board.css.
 * @param {HTMLElement} element
 * @param {Deck} deck
 */
export function createBoard(element, deck) {
  /** @type {Board | undefined} */
  let shown;
  /**
   * @param {string} name
   * @param {(deck: Deck, board: Board) => void} open
   */
  const spot = (name, open) =>
    h("button", {
      type: "button",
      class: `spot spot-${name}`,
      "aria-haspopup": "dialog",
      onclick: () => shown && open(deck, shown),
    });

  const stack = spot("deck", showDeck);
  const locations = spot("locations", showLocations);
  const encounters = spot("encounters", showEncounters);
  const encounterCount = h("span", { class: "count" });
  const noEncounters = h("span", { class: "outline" }, "Encounters");
  encounters.append(noEncounters, encounterCount);
  const ribbon = locations.appendChild(h("span", { class: "ribbon" }));
  const figures = [0, 1].map((index) => spot("character", (_, board) => explainCharacter(deck, board, index)));
  const score = h("div", { class: "spot-score", role: "group", "aria-label": "Score" });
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
    locations.setAttribute("aria-label", `Locations: ${cards(visited.length)}. You are in: ${current.name}.`);
    encounters.setAttribute("aria-label", `Encounters: ${cards(met.length)}.${last ? ` Latest: ${last.name}.` : ""}`);
    fill(encounterCount, met.length).hidden = !last;
    noEncounters.hidden = Boolean(last);
    figures.forEach((figure, index) => {
      drawCharacter(figure, deck, board.characters[index], owners[index]);
    });
    fill(ribbon, board.ending && ENDINGS[board.ending]).hidden = !board.ending;
    ribbon.classList.toggle("lost", board.ending === "lost");
    const points = drawScore(score, board);
    if (!before) return;

    const top =
      board.revealed !== null && tops[deck.cards[board.revealed].kind === "location" ? "location" : "encounter"];
    if (isDealt && top) deal(top, stack, before.peeked !== null && before.round === board.round);
    const forgotten = before.peeked !== null && board.peeked === null && !isDealt && !board.ending;
    if (forgotten || sum(board.deck) > sum(before.deck)) riffle(stack);
    if (board.leaving !== before.leaving || board.ending !== before.ending) pulse(points);
  }

  return { update };
}

/**
 * @param {HTMLElement} stack
 * @param {Deck} deck
 * @param {Board} board
 */
function drawDeck(stack, deck, board) {
  const size = sum(board.deck);
  const peeked = board.peeked === null ? null : deck.cards[board.peeked];
  const label = `Deck: ${cards(size)} left.${peeked ? ` The next card is ${peeked.name}.` : ""}`;
  if (stack.getAttribute("aria-label") === label) return;
  stack.setAttribute("aria-label", label);
  stack.style.setProperty("--thickness", String(Math.min(1, size / 30)));
  fill(
    stack,
    size ? cardBack() : h("span", { class: "outline" }, "Empty deck"),
    peeked && h("span", { class: "peeked" }, cardFace(peeked), h("span", { class: "tag" }, `Next of ${size}`)),
    size > 0 && !peeked && h("span", { class: "count" }, size),
  );
}

/**
 * @param {HTMLElement} figure
 * @param {Deck} deck
 * @param {Board["characters"][number]} character
 * @param {Owner} [owner]
 */
function drawCharacter(figure, deck, { card, terrified, exhausted }, owner) {
  const [calmSide, terrifiedSide] = deck.characters[card];
  if (!figure.firstChild) {
    const sides = twoSided(cardFace(calmSide), cardFace(terrifiedSide));
    fill(figure, h("span", { class: "upright" }, sides), h("span", { class: "tags" }));
  }
  const [upright, tags] = figure.children;
  upright.classList.toggle("sideways", exhausted);
  upright.children[0].classList.toggle("turned", terrified);
  fill(
    tags,
    owner?.says && h("span", { class: "tag says" }, owner.says),
    owner && h("span", { class: owner.active ? "tag active" : "tag" }, owner.active && "▸ ", owner.name),
  );
  const side = terrified ? terrifiedSide : calmSide;
  const whose = owner ? `, played by ${owner.name}` : "";
  const ability = side.effect ? `Ability: ${side.effect}` : "No ability.";
  figure.setAttribute("aria-label", `${side.name}${whose}: ${side.side}${exhausted ? ", exhausted" : ""}. ${ability}`);
}

/**
 * @param {HTMLElement} score
 * @param {Board} board
 */
function drawScore(score, { round, scores, ending, leaving, hurried }) {
  const points = h("strong", { class: "score-points" }, ending ? scores[round - 1] : leaving, h("small", {}, " EP"));
  const rounds = ROUNDS.map((each) =>
    h(
      "li",
      { "aria-current": each === round && "step" },
      h("span", { class: "visually-hidden" }, `Round ${each}: `),
      scores[each - 1] ?? h("span", { "aria-hidden": "true" }, "–"),
    ),
  );
  fill(
    score,
    h("p", { class: "score-round" }, `Round ${round} of ${ROUNDS.length}`),
    h("p", { class: "score-leaving" }, h("span", {}, ending ? "You scored" : "Leaving scores"), " ", points),
    h("ol", { class: "score-rounds plain-list" }, rounds),
    hurried && !ending && h("span", { class: "tag hurry" }, "In a hurry!"),
  );
  return points;
}
