/** The question, and a button for each answer. */

import { fill, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { isSheetOpen, openSheet } from "../ui/sheet.js";
import { pictureUrl } from "./card.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Offer} Offer */

/** A card's effect may offer dozens of free moves. These wait behind a button. @type {Record<string, string[]>} */
const DRAWERS = {
  "Move a card…": ["return", "set aside", "uncover", "fetch"],
  "More…": ["peek", "shuffle", "hurry", "escape", "lose"],
};

/** @type {Record<string, string>} */
const TONES = { reveal: "primary", done: "primary", confirm: "primary", leave: "good", escape: "good", pass: "good" };

/** @param {Offer} offer */
const kindOf = ({ move }) => move.action?.kind ?? move.type;

/**
 * @param {HTMLElement} question
 * @param {HTMLElement} answers
 * @param {(offer: Offer) => Promise<unknown>} take
 */
export function createPrompt(question, answers, take) {
  /** @type {Map<HTMLElement, Offer>} */
  let buttons = new Map();
  let drawn = "";
  let holds = 0;

  /**
   * Ignore presses until `work` is done, so that a double tap cannot answer a question not yet seen.
   * @param {Promise<unknown>} work
   */
  async function holdFor(work) {
    const mark = () => {
      for (const button of buttons.keys()) button.setAttribute("aria-busy", String(holds > 0));
    };
    holds += 1;
    mark();
    await work;
    holds -= 1;
    mark();
  }

  /**
   * @param {Game} game
   * @param {Offer} offer
   * @param {() => void} [first]
   */
  function answer(game, offer, first) {
    const { card, action } = offer.move;
    const losesRound = action?.kind === "panic" && action.target === null;
    const press = () => {
      first?.();
      if (!holds) holdFor(take(offer));
    };
    return h(
      "button",
      {
        type: "button",
        class: `button answer ${losesRound ? "danger" : (TONES[kindOf(offer)] ?? "")}`,
        "data-kind": kindOf(offer),
        "data-key": `${kindOf(offer)} ${action?.target}`,
        "aria-busy": String(holds > 0),
        onclick: press,
      },
      card !== undefined && h("img", { src: pictureUrl(game.deck.cards[card].picture), alt: "" }),
      offer.move.type === "undo" && icon("back"),
      h("span", { class: "answer-words" }, offer.label, " ", offer.detail && h("small", {}, offer.detail)),
    );
  }

  /**
   * @param {Game} game
   * @param {string} title
   */
  function drawer(game, title) {
    const inside = game.offers.filter((offer) => DRAWERS[title].includes(kindOf(offer)));
    const open = () => {
      const choices = inside.map((offer) => answer(game, offer, () => sheet.close()));
      const sheet = openSheet({ title: title.replace("…", ""), content: h("div", { class: "answers" }, choices) });
    };
    const attributes = { type: "button", class: "button answer", "data-key": title, "aria-haspopup": "dialog" };
    return inside.length > 0 && h("button", { ...attributes, onclick: open }, title);
  }

  /** @param {Game} game */
  function update(game) {
    const content = JSON.stringify([game.question, game.offers]);
    if (content === drawn) return;
    const focused = document.activeElement;
    const keepsFocus = focused === question || answers.contains(focused) || (drawn && focused === document.body);
    const key = focused?.getAttribute("data-key");
    drawn = content;

    const tucked = game.by_hand && game.offers.length ? Object.values(DRAWERS).flat() : [];
    const inView = game.offers.filter((offer) => !tucked.includes(kindOf(offer)));
    buttons = new Map(inView.map((offer) => [answer(game, offer), offer]));
    fill(question, game.question);
    fill(answers, [...buttons.keys()], tucked.length > 0 && Object.keys(DRAWERS).map((title) => drawer(game, title)));
    answers.dataset.size = buttons.size > 6 ? "many" : buttons.size > 1 ? "few" : "one";
    if (keepsFocus && !isSheetOpen()) focus(key);
  }

  /**
   * Focus the same answer if it is still on offer, or else the first, or else the question.
   * @param {string | null} [key]
   */
  function focus(key) {
    const all = [...buttons.keys()];
    const isRepeatable = (/** @type {HTMLElement} */ button) => button.dataset.key === key;
    (all.find(isRepeatable) ?? all[0] ?? question).focus({ preventScroll: true });
  }

  answers.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const all = [...answers.querySelectorAll("button")];
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const numbered = /^[1-9]$/.test(event.key) ? all[Number(event.key) - 1] : undefined;
    if (step) all[(all.indexOf(/** @type {any} */ (event.target)) + step + all.length) % all.length].focus();
    else if (!event.repeat) numbered?.click();
    // A key that is held down must not turn over card after card.
    if (step || numbered || (event.repeat && event.key === "Enter")) event.preventDefault();
  });

  return { update, holdFor, focus, buttons: () => buttons };
}
