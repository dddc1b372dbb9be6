/** The top of a review: the account, the worst mistakes and the luckiest draws. */

import { fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { pictureUrl } from "../card.js";
import { amount, change, choice, drawnCard, most, place } from "./figures.js";

/** @typedef {import("./figures.js").Review} Review */
/** @typedef {import("./figures.js").Step} Step */
/** @typedef {ReturnType<typeof import("./retry.js").createRetries>} Retries */

const LISTED = 3;
const PLAIN_LUCK = 300; // Less than this either way is an ordinary night.

/** @param {Review} review */
export const luckiest = (review) => most(review, (step) => step.luck).slice(0, LISTED);

/**
 * @param {HTMLElement} element
 * @param {Review} review
 */
export function drawAccount(element, review) {
  const estimate = review.exact ? "" : " (estimate)";
  /** @type {(sign: string, name: string, figure: string | number, kind: string) => HTMLElement} */
  const term = (sign, name, figure, kind) =>
    h("div", { class: `term-${kind}` }, h("dt", {}, name), h("dd", {}, h("span", { class: "sign" }, sign), figure));
  fill(
    element,
    h("img", { src: pictureUrl(review.picture), alt: "" }),
    h(
      "div",
      { class: "stack" },
      h("div", {}, h("h2", {}, review.rank ?? "No rank"), h("p", {}, verdict(review))),
      h(
        "dl",
        { class: "sum" },
        term("", `Perfect play expects${estimate}`, amount(review.expectation), "expectation"),
        term(review.luck < 0 ? "−" : "+", `Luck${estimate}`, amount(review.luck), "luck"),
        term("−", `Mistakes${estimate}`, amount(review.mistakes), "mistakes"),
        term("=", "Your score", review.score, "score"),
      ),
    ),
  );
}

/** @param {Review} review */
function verdict(review) {
  const { luck, mistakes, steps, exact } = review;
  const cards = Math.abs(luck) < PLAIN_LUCK ? "were fair to you" : luck > 0 ? "were kind to you" : "were against you";
  if (!mistakes) return `The cards ${cards}, and ${exact ? "you played perfectly" : "the coach found no mistake"}.`;
  const decisions = steps.filter(({ advice }) => advice.options.length > 1);
  const right = decisions.filter(({ mistake }) => !mistake).length;
  return `The cards ${cards}. You found the best move in ${right} of ${decisions.length} decisions.`;
}

/**
 * @param {Review} review
 * @param {Step} step
 * @param {{title: string, face: import("../card.js").Face, hundredths: number}} looks
 * @param {(step: Step) => void} show
 */
function moment(review, step, { title, face, hundredths }, show) {
  return h(
    "button",
    { type: "button", class: "moment", onclick: () => show(step) },
    h("img", { src: pictureUrl(face.picture), alt: "" }),
    h("span", { class: "moment-words" }, h("strong", {}, title), h("small", {}, place(review, step))),
    h("span", { class: hundredths < 0 ? "chip danger" : "chip good" }, change(review, hundredths)),
  );
}

/**
 * A mistake is shown by the room that it was made in, and what was at stake.
 * @param {Review} review
 * @param {Step} step
 */
function mistakeLooks({ deck }, step) {
  const { locations, leaving } = step.board;
  const room = locations[locations.length - 1];
  const isGoingOn = step.advice.options[step.chosen].action.kind === "reveal";
  return {
    title: isGoingOn ? `${choice(step)}, with ${leaving} EP at stake` : choice(step),
    face: room === null ? deck.entrance : deck.cards[room],
    hundredths: -step.mistake,
  };
}

/**
 * The list does not give the best move away, so that trying again is a real try.
 * @param {HTMLElement} element
 * @param {Review} review
 * @param {Retries} retries
 * @param {(step: Step) => void} show
 */
export function drawMistakes(element, review, retries, show) {
  const rows = retries.mistakes.map((step, index) =>
    h(
      "li",
      {},
      moment(review, step, mistakeLooks(review, step), show),
      retries.isMended(step)
        ? h("span", { class: "mended" }, icon("check"), h("span", { class: "words" }, "Found"))
        : retries.button(step, { primary: index === 0 && !retries.justMended }),
    ),
  );
  /** @param {HTMLElement[]} items */
  const list = (items) => h("ul", { class: "plain-list moments" }, items);
  const rest = rows.slice(2 * LISTED);
  fill(
    element,
    h("h2", { id: "mistakes-title" }, "Worst mistakes"),
    rows.length
      ? list(rows.slice(0, 2 * LISTED))
      : h("p", { class: "empty" }, "Not one. The coach has nothing to add."),
    rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} smaller`), list(rest)),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Review} review
 * @param {(step: Step) => void} show
 */
export function drawDraws(element, review, show) {
  /** @type {(title: string, steps: Step[]) => HTMLElement[]} */
  const part = (title, steps) => {
    const rows = steps.flatMap((step) => {
      const face = drawnCard(review, step);
      return face ? h("li", {}, moment(review, step, { title: face.name, face, hundredths: step.luck }, show)) : [];
    });
    const list = rows.length ? h("ul", { class: "plain-list moments" }, rows) : h("p", { class: "muted" }, "None.");
    return [h("h2", {}, title), list];
  };
  const unluckiest = most(review, (step) => -step.luck).slice(0, LISTED - 1);
  fill(element, part("Luckiest draws", luckiest(review)), part("Unluckiest", unluckiest));
}
