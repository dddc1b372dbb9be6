/** The top of a review: the account, the worst mistakes and the luckiest draws. */

import { fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, nmsg, pmsg } from "../../ui/messages.js";
import { pictureUrl } from "../card.js";
import { amount, change, cost, drawnCard, likeMistakes, most, place } from "./figures.js";

/** @typedef {import("./figures.js").Review} Review */
/** @typedef {import("./figures.js").Step} Step */
/** @typedef {ReturnType<typeof import("./retry.js").createRetries> | null} Retries A visitor has none. */

const LISTED = 3;
/** A label such as "Leave with 5 EP" is true of only one among like mistakes. @type {Record<string, string>} */
const WITHOUT_SCORE = { leave: pmsg("answer", "Leave"), escape: pmsg("answer", "Escape") };
const PLAIN_LUCK = { ep: 300, chance: 1000 }; // Less than this either way is an ordinary game.

/** @param {Review} review */
export const luckiest = (review) => most(review, (step) => step.luck).slice(0, LISTED);

/**
 * @param {HTMLElement} element
 * @param {Review} review
 */
export function drawAccount(element, review) {
  fill(
    element,
    h("img", { src: pictureUrl(review.picture), alt: "" }),
    h(
      "div",
      { class: "stack" },
      h("div", {}, h("h2", {}, review.rank ?? msg("No rank")), h("p", {}, verdict(review))),
      sum(review, 0),
      h("details", {}, h("summary", {}, msg("To two decimal places")), sum(review, 2)),
    ),
  );
}

/**
 * Luck takes up the rounding, so that whole numbers add up too.
 * @param {Review} review
 * @param {0 | 2} digits
 */
function sum(review, digits) {
  const rounded = (/** @type {number} */ figure) => (digits ? figure : 100 * Math.round(figure / 100));
  const [expectation, mistakes] = [rounded(review.expectation), rounded(review.mistakes)];
  const luck = review.outcome - expectation + mistakes;
  /** @type {(kind: string, name: string, sign: string, hundredths: number) => HTMLElement} */
  const term = (kind, name, sign, hundredths) =>
    h(
      "div",
      { class: `term-${kind}` },
      h("dt", {}, review.exact || kind === "score" ? name : msg("{name} (estimate)", { name })),
      h("dd", {}, h("span", { class: "sign" }, sign), amount(review, hundredths, kind === "score" ? 0 : digits)),
    );
  const forGoal = review.target !== null;
  const outcome = review.outcome ? msg("Goal reached") : msg("Goal missed");
  return h(
    "dl",
    { class: digits ? "sum precise" : "sum" },
    term("expectation", forGoal ? msg("Chance at the start") : msg("Perfect play expects"), "", expectation),
    term("luck", msg("Luck"), luck < 0 ? "−" : "+", luck),
    term("mistakes", msg("Mistakes"), "−", mistakes),
    term("score", forGoal ? outcome : msg("Your score"), "=", review.outcome),
  );
}

/** @param {Review} review */
function verdict(review) {
  const { target, score, steps, mistakes, exact } = review;
  const decisions = steps.filter(({ advice, forced }) => !forced && advice.options.length > 1);
  const right = decisions.filter(({ mistake }) => !mistake).length;
  const perfect = exact ? msg("You played perfectly.") : msg("The coach found no mistake.");
  return [
    target !== null && msg("You played for {target} EP, and scored {score}.", { target, score }),
    steps.some(({ forced }) => forced) ? msg("The lesson’s own moves count as luck.") : mainCause(review),
    mistakes
      ? nmsg(
          "You found the best move in {right} of {n} decision.",
          "You found the best move in {right} of {n} decisions.",
          decisions.length,
          { right },
        )
      : perfect,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Review} review */
function mainCause({ luck, mistakes, target }) {
  const plain = target === null ? PLAIN_LUCK.ep : PLAIN_LUCK.chance;
  if (mistakes >= plain && mistakes > Math.abs(luck)) return msg("Mistakes mattered more than the cards.");
  if (Math.abs(luck) < plain) return msg("The cards were fair to you.");
  return luck > 0 ? msg("The cards were kind to you.") : msg("The cards were against you.");
}

/**
 * @param {Review} review
 * @param {{title: string, notes: string[], face: import("../types.js").Face, hundredths: number}} looks
 * @param {() => void} onclick
 */
function moment(review, { title, notes, face, hundredths }, onclick) {
  return h(
    "button",
    { type: "button", class: "moment", onclick },
    h("img", { src: pictureUrl(face.picture), alt: "" }),
    h(
      "span",
      { class: "moment-words" },
      h("strong", {}, title),
      notes.map((note) => h("small", {}, note)),
    ),
    h("span", { class: hundredths < 0 ? "chip danger" : "chip good" }, change(review, hundredths)),
  );
}

/**
 * Like mistakes are pictured by the room that the worst of them was made in.
 * @param {Review} review
 * @param {Step[]} steps
 */
function mistakeLooks(review, steps) {
  const [worst] = steps;
  const { locations } = worst.board;
  const room = locations[locations.length - 1];
  /** @param {number} index */
  const name = (index) => {
    const { action, label } = worst.advice.options[index];
    return (steps.length > 1 && WITHOUT_SCORE[action.kind]) || label;
  };
  const times = nmsg("{n} time", "{n} times", steps.length);
  return {
    title: name(worst.chosen),
    notes: [
      msg("Better: {move}", { move: name(worst.better ?? 0) }),
      steps.length === 1 ? place(review, worst) : [times, worst.player].filter(Boolean).join(" · "),
    ],
    face: room === null ? review.deck.entrance : review.deck.cards[room],
    hundredths: -cost(steps),
  };
}

/**
 * @param {HTMLElement} element
 * @param {Review} review
 * @param {Retries} retries
 * @param {(step: Step) => void} show
 */
export function drawMistakes(element, review, retries, show) {
  const rows = likeMistakes(review).map((steps, index) => {
    const open = steps.find((step) => !retries?.isFound(step));
    return h(
      "li",
      {},
      moment(review, mistakeLooks(review, steps), () => show(steps[0])),
      open
        ? retries?.button(open, { primary: index === 0 && !retries.justFound })
        : h("span", { class: "found" }, icon("check"), h("span", { class: "words" }, pmsg("the best move", "Found"))),
    );
  });
  /** @param {HTMLElement[]} items */
  const list = (items) => h("ul", { class: "plain-list moments" }, items);
  const rest = rows.slice(LISTED + 1);
  fill(
    element,
    h("h2", { id: "mistakes-title" }, msg("Worst mistakes")),
    rows.length
      ? list(rows.slice(0, LISTED + 1))
      : h("p", { class: "empty" }, msg("Not one. The coach has nothing to add.")),
    rest.length > 0 &&
      h("details", {}, h("summary", {}, nmsg("{n} smaller mistake", "{n} smaller mistakes", rest.length)), list(rest)),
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
      if (!face) return [];
      const looks = { title: face.title, notes: [place(review, step)], face, hundredths: step.luck };
      return h(
        "li",
        {},
        moment(review, looks, () => show(step)),
      );
    });
    const none = h("p", { class: "muted" }, pmsg("draws of a card", "None."));
    return [h("h2", {}, title), rows.length ? h("ul", { class: "plain-list moments" }, rows) : none];
  };
  const unluckiest = most(review, (step) => -step.luck).slice(0, LISTED - 1);
  fill(element, part(msg("Luckiest draws"), luckiest(review)), part(msg("Unluckiest draws"), unluckiest));
}
