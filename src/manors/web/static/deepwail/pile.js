/** A discard pile on the table. It keeps its cards' elements, so that only what changed moves. */

import { h } from "../dom.js";
import { cardBack, cardFace, points, symbol, twoSided } from "./card.js";
import { gather } from "./motion.js";

/** @typedef {import("./types.js").Face} Face */
/** @typedef {{face: Face, copies: number}} Heap */

/** More covered cards than this leave no room for their names, so copies share one place. */
const MOST_FANNED = 18;

/**
 * Each different card once, with its number of copies.
 * @param {Face[]} faces
 * @returns {Heap[]}
 */
export function heaped(faces) {
  const names = faces.map((face) => face.name);
  const firsts = faces.filter((face, index) => names.indexOf(face.name) === index);
  return firsts.map((face) => ({ face, copies: names.filter((name) => name === face.name).length }));
}

/** @param {Face[]} faces */
function fanned(faces) {
  const singles = faces.map((face) => ({ face, copies: 1 }));
  return faces.length > MOST_FANNED + 1 ? [...heaped(faces.slice(0, -1)), ...singles.slice(-1)] : singles;
}

/** @param {Heap} heap */
function laidCard({ face, copies }) {
  const worth = (face.ep ?? 0) * copies;
  const spine = h(
    "span",
    { class: "spine" },
    face.ep !== null && h("span", { class: worth < 0 ? "spine-ep negative" : "spine-ep" }, points(worth)),
    face.bonus !== 0 && symbol("symbol-set"),
    h("span", { class: "spine-name" }, copies > 1 ? `${copies} × ${face.title}` : face.title),
  );
  const front = cardFace(face);
  front.append(spine);
  return h("span", { class: "laid" }, twoSided(front, cardBack(face)));
}

/**
 * @param {HTMLElement} element
 * @param {Element} deck Where cards that leave the pile go.
 */
export function createPile(element, deck) {
  /** @type {{key: string, card: HTMLElement}[]} */
  let laid = [];

  /**
   * @param {Face[]} faces From the bottom up.
   * @param {number} round Cards of another round are other cards.
   * @returns {HTMLElement | undefined} The top card's two sides.
   */
  return function show(faces, round) {
    const spare = laid;
    laid = fanned(faces).map((heap) => {
      const key = `${heap.face.kind === "entrance" ? 0 : round} ${heap.copies} ${heap.face.name}`;
      const index = spare.findIndex((each) => each.key === key);
      return index < 0 ? { key, card: element.appendChild(laidCard(heap)) } : spare.splice(index, 1)[0];
    });
    for (const { card } of spare) gather(card, deck);
    element.style.setProperty("--gaps", String(Math.max(0, laid.length - 1)));
    laid.forEach(({ card }, index) => {
      card.style.setProperty("--index", String(index));
      card.style.setProperty("--askew", String(((index * 7) % 5) - 2));
      card.classList.toggle("covered", index < laid.length - 1);
    });
    return /** @type {HTMLElement | undefined} */ (laid[laid.length - 1]?.card.firstElementChild);
  };
}
