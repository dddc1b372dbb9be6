/** The question, and a button for each answer. */

import { h, patch } from "../dom.js";
import { msg } from "../ui/messages.js";
import { isFresh } from "../ui/press-guard.js";
import { isSheetOpen, openSheet } from "../ui/sheet.js";
import { pictureUrl, symbol } from "./card.js";

/** @typedef {import("./types.js").GameView} GameView */
/** @typedef {import("./types.js").OfferJson} Offer */

/** A card's effect may offer dozens of free moves. These wait behind a button. */
const MENUS = [
  { title: msg("Move a card"), symbol: "symbol-fetch", kinds: ["return", "set aside", "uncover", "fetch"] },
  // Translators: more moves to choose from.
  { title: msg("More"), symbol: "symbol-by-hand", kinds: ["peek", "shuffle", "hurry", "escape", "lose"] },
];

/** @type {Record<string, string>} */
const TONES = { reveal: "primary", done: "primary", confirm: "primary", leave: "good", escape: "good", pass: "good" };

/** These are on offer while their player waits, so the page never puts the focus on one. */
const ASIDES = ["ability", "take_back"];

/** These are often meant twice in a row. */
const REPEATABLE = ["undo", "adjust"];

const LONG_QUESTION = 70;
const SQUEEZES = ["tight", "tighter", "tightest"];

/** @param {Offer} offer */
const kindOf = ({ move }) => move.action?.kind ?? move.type;

/** @param {Offer} offer */
const idOf = (offer) => `${kindOf(offer)} ${offer.move.action?.target ?? offer.move.card}`;

/**
 * Make the words smaller, and at last cut them short, until every answer is in view. The cards keep them whole.
 * @param {HTMLElement} panel
 */
export function squeeze(panel) {
  panel.classList.remove(...SQUEEZES);
  for (const step of SQUEEZES) if (panel.scrollHeight > panel.clientHeight) panel.classList.add(step);
}

/** @param {import("./types.js").Illustration} illustration */
const illustrated = ({ picture, symbols, points }) =>
  h(
    "span",
    { class: "answer-picture", "data-points": points, "aria-hidden": "true" },
    picture && h("img", { class: "subject", src: pictureUrl(picture), alt: "" }),
    symbols.map(symbol),
  );

/**
 * @param {HTMLElement} question
 * @param {HTMLElement} answers
 * @param {(offer: Offer) => Promise<unknown>} take
 */
export function createPrompt(question, answers, take) {
  /** @type {Offer[]} */
  let inView = [];
  let drawn = "";
  /** @type {ReturnType<typeof openSheet> | undefined} */
  let menuSheet;

  const buttons = () => [...answers.querySelectorAll("button")];

  /** @param {Offer} offer */
  async function press(offer) {
    menuSheet?.close();
    if (answers.hasAttribute("data-sending")) return;
    answers.toggleAttribute("data-sending", true);
    await take(offer).finally(() => answers.toggleAttribute("data-sending", false));
  }

  /** @param {Offer} offer */
  function answerButton(offer) {
    const [kind, id] = [kindOf(offer), idOf(offer)];
    // Each position gets new buttons, which wait a moment, so that a double tap cannot answer an unseen question.
    const key = REPEATABLE.includes(kind) ? id : `${id} ${offer.move.state}`;
    const data = { "data-key": key, "data-kind": kind, "data-answer": id };
    const tone = offer.symbols[0] === "symbol-lost" ? "danger" : (TONES[kind] ?? "");
    const onclick = () => press(offer);
    return h(
      "button",
      { type: "button", class: `button answer ${tone}`, ...data, onclick },
      illustrated(offer),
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
   * @param {(typeof MENUS)[number]} menu
   * @param {Offer[]} offers
   */
  function menuButton({ title, symbol, kinds }, offers) {
    const inside = offers.filter((offer) => kinds.includes(kindOf(offer)));
    const onclick = () => {
      menuSheet = openSheet({ title, content: h("div", { class: "answers" }, inside.map(answerButton)) });
    };
    return (
      inside.length > 0 &&
      h(
        "button",
        { type: "button", class: "button answer", "data-key": symbol, "aria-haspopup": "dialog", onclick },
        illustrated({ picture: null, symbols: [symbol], points: null }),
        h("span", { class: "answer-words" }, `${title}…`),
      )
    );
  }

  /** @param {GameView} game */
  function update(game) {
    const offers = game.take_back ? [game.take_back] : game.offers;
    const content = JSON.stringify([game.question, offers]);
    if (content === drawn) return;
    menuSheet?.close();
    const focused = document.activeElement;
    const hadFocus = focused === question || answers.contains(focused) || (drawn && focused === document.body);
    drawn = content;

    const menus = game.by_hand ? MENUS : [];
    inView = offers.filter((offer) => !menus.some(({ kinds }) => kinds.includes(kindOf(offer))));
    patch(
      answers,
      inView.map(answerButton),
      menus.map((menu) => menuButton(menu, offers)),
    );
    patch(question, game.question).classList.toggle("long", game.question.length > LONG_QUESTION);
    const count = answers.children.length;
    answers.dataset.first = buttons()[0]?.dataset.kind ?? "";
    answers.dataset.size = count > 6 ? "many" : count > 1 ? "few" : "one";
    if (hadFocus && !isSheetOpen()) focus(focused?.getAttribute("data-answer"));
  }

  /** @param {string | null} [id] The answer that had the focus, and keeps it if it is still on offer. */
  function focus(id) {
    const suitable = buttons().filter((button) => !ASIDES.includes(button.dataset.kind ?? ""));
    (suitable.find((button) => id && button.dataset.answer === id) ?? suitable[0] ?? question).focus();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const all = buttons();
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const numbered = /^[1-9]$/.test(event.key) ? all[Number(event.key) - 1] : undefined;
    if (step) all[(all.indexOf(/** @type {any} */ (event.target)) + step + all.length) % all.length]?.focus();
    else if (numbered && !event.repeat && !isFresh(numbered)) numbered.click();
    if (step || numbered) event.preventDefault();
  }
  question.addEventListener("keydown", onKey);
  answers.addEventListener("keydown", onKey);

  return { update, focus, buttons: () => new Map(inView.map((offer, index) => [buttons()[index], offer])) };
}
