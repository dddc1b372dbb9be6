/** The question, and a button for each answer. */

import { fill, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { isSheetOpen, openSheet } from "../ui/sheet.js";
import { pictureUrl } from "./card.js";
import { pause } from "./motion.js";

/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Offer} Offer */

/** A card's effect may offer dozens of free moves. These wait behind a button. @type {Record<string, string[]>} */
const DRAWERS = {
  "Move a card": ["return", "set aside", "uncover", "fetch"],
  More: ["peek", "shuffle", "hurry", "escape", "lose"],
};

/** @type {Record<string, string>} */
const TONES = { reveal: "primary", done: "primary", confirm: "primary", leave: "good", escape: "good", pass: "good" };

const LONG_QUESTION = 70;
const SQUEEZES = ["tight", "tighter"];

/** @param {Offer} offer */
const kindOf = ({ move }) => move.action?.kind ?? move.type;

/**
 * @param {Game} game
 * @param {Offer} offer
 */
const drawerOf = (game, offer) =>
  game.by_hand && Object.keys(DRAWERS).find((title) => DRAWERS[title].includes(kindOf(offer)));

/**
 * A button for each key, which is kept for as long as its key is, so that the focus stays on it.
 * @param {HTMLElement} row
 * @param {string[]} keys
 */
function keyedButtons(row, keys) {
  const present = [...row.querySelectorAll("button")];
  for (const button of present) if (!keys.includes(button.dataset.key ?? "")) button.remove();
  return keys.map((key, index) => {
    const button = present.find((each) => each.dataset.key === key) ?? h("button", { type: "button", "data-key": key });
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    return button;
  });
}

/**
 * Cut long words short, a step at a time, until every answer is in view. The cards and the log keep them whole.
 * @param {HTMLElement} panel
 */
export function squeeze(panel) {
  panel.classList.remove(...SQUEEZES);
  for (const step of SQUEEZES) if (panel.scrollHeight > panel.clientHeight) panel.classList.add(step);
}

/**
 * @param {HTMLElement} question
 * @param {HTMLElement} answers
 * @param {(offer: Offer) => Promise<unknown>} take
 */
export function createPrompt(question, answers, take) {
  /** @type {Map<HTMLElement, Offer>} */
  let offered = new Map();
  let drawn = "";

  /** @param {Offer} offer */
  async function press(offer) {
    if (answers.hasAttribute("data-sending")) return;
    answers.toggleAttribute("data-sending", true);
    await take(offer).finally(() => answers.toggleAttribute("data-sending", false));
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {Game} game
   * @param {Offer} offer
   */
  function dress(button, game, offer) {
    const { card, action } = offer.move;
    const isBarePanic = action?.kind === "panic" && action.target === null;
    button.className = `button answer ${isBarePanic ? "danger" : (TONES[kindOf(offer)] ?? "")}`;
    button.dataset.kind = kindOf(offer);
    button.onclick = () => press(offer);
    return fill(
      button,
      card !== undefined && h("img", { src: pictureUrl(game.deck.cards[card].picture), alt: "" }),
      offer.move.type === "undo" && icon("back"),
      h(
        "span",
        { class: "answer-words" },
        h("span", {}, offer.label),
        " ",
        offer.detail && h("small", {}, offer.detail),
      ),
    );
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {Game} game
   * @param {string} title
   */
  function dressDrawer(button, game, title) {
    fill(button, `${title}…`).className = "button answer";
    button.setAttribute("aria-haspopup", "dialog");
    button.onclick = () => {
      const inside = game.offers
        .filter((offer) => drawerOf(game, offer) === title)
        .map((offer) => dress(h("button", { type: "button", onclick: () => sheet.close() }), game, offer));
      const sheet = openSheet({ title, content: h("div", { class: "answers" }, inside) });
    };
  }

  /** @param {Game} game */
  function update(game) {
    const content = JSON.stringify([game.question, game.offers]);
    if (content === drawn) return;
    const focused = document.activeElement;
    const hadFocus = focused === question || answers.contains(focused) || (drawn && focused === document.body);
    if (drawn) pause(answers);
    drawn = content;

    const inView = game.offers.filter((offer) => !drawerOf(game, offer));
    const drawers = Object.keys(DRAWERS).filter((title) =>
      game.offers.some((offer) => drawerOf(game, offer) === title),
    );
    const keys = inView.map((offer) => `${kindOf(offer)} ${offer.move.action?.target ?? offer.move.card}`);
    const buttons = keyedButtons(answers, [...keys, ...drawers]);
    offered = new Map(inView.map((offer, index) => [dress(buttons[index], game, offer), offer]));
    for (const [index, title] of drawers.entries()) dressDrawer(buttons[keys.length + index], game, title);
    fill(question, game.question).classList.toggle("long", game.question.length > LONG_QUESTION);
    answers.dataset.first = buttons[0]?.dataset.kind ?? "";
    answers.dataset.size = buttons.length > 6 ? "many" : buttons.length > 1 ? "few" : "one";
    if (hadFocus && !answers.contains(document.activeElement) && !isSheetOpen()) focus();
  }

  const focus = () => (answers.querySelector("button") ?? question).focus();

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

  return { update, focus, buttons: () => offered };
}
