/** Menus that build an effect. They only spell it: the server says what it means, and what is wrong. */

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, pmsg } from "../../ui/messages.js";
import { symbol } from "../card.js";

const BY_HAND = /^by[ _-]?hand ?: ?/i;

// Translators: each stands before a menu of effect words. "first" and "then" count steps, and "or" joins choices.
const JOINERS = {
  first: pmsg("in an effect", "first"),
  next: pmsg("in an effect", "then"),
  and: pmsg("in an effect", "and"),
  or: pmsg("in an effect", "or"),
};

/** @param {string} cell */
const stepsOf = (cell) =>
  cell.trim() ? cell.split(",").map((step) => step.split(/\bor\b/i).map((word) => word.trim())) : [];

/** @param {string[][]} steps */
const spell = (steps) =>
  steps
    .filter((step) => step.length)
    .map((step) => step.join(" or "))
    .join(", ");

/** @type {(key: string, iconName: string, words: string, onclick: () => void) => HTMLElement} */
export const toolButton = (key, iconName, words, onclick) =>
  h("button", { type: "button", class: "button quiet", "data-key": key, onclick }, icon(iconName), words);

/** What an upload got wrong stays in its menu until something else is picked. @param {string} written */
export const unknownOption = (written) =>
  h(
    "option",
    { "data-key": "unknown", value: "", selected: true, disabled: true, translate: "no" },
    written || msg("(missing)"),
  );

/**
 * @typedef {object} EffectField
 * @property {string} column
 * @property {string} cell
 * @property {string} sentence
 * @property {string | undefined} putAside The cell as it was before the last switch between menus and own words.
 * @property {string[]} words
 * @property {boolean} isStanding The Entrance has rules that all hold, in place of steps with choices.
 * @property {boolean} isInvalid
 * @property {import("./types.js").Vocabulary} vocabulary
 * @property {(cell: string, focus: string, putAside?: string) => void} choose Change the cell, and focus that key.
 * @property {(cell: string) => void} type
 */

/** @param {EffectField} field */
export function effectControls(field) {
  const { column, cell, sentence, putAside, vocabulary, choose, type } = field;
  if (!BY_HAND.test(cell)) {
    const toOwnWords = () => choose(putAside ?? `by hand: ${sentence || cell}`, column, cell);
    const ownWords = toolButton(`${column} by hand`, "edit", msg("Use my own words"), toOwnWords);
    return [
      stepList(field),
      h("p", { class: "sentence" }, sentence),
      h("div", { class: "row" }, addStep(field), ownWords),
    ];
  }
  const box = {
    rows: 3,
    maxlength: vocabulary.most.cell - "by hand: ".length,
    "aria-label": msg("What to do, in your own words"),
    "aria-invalid": String(field.isInvalid),
    "data-key": column,
    oninput: (/** @type {any} */ event) => type(`by hand: ${event.target.value}`),
  };
  const toMenus = () => choose(putAside ?? "", `${column} by hand`, cell);
  return [
    h("textarea", box, cell.replace(BY_HAND, "")),
    h(
      "small",
      {},
      msg("Players carry this out by hand, with free moves. A deck with such a card has no coach and no bots."),
    ),
    h("div", {}, toolButton(`${column} menus`, "list", msg("Use the menus"), toMenus)),
  ];
}

/** @param {EffectField} field */
function stepList(field) {
  const { column, isStanding } = field;
  const steps = stepsOf(field.cell);
  const items = steps.map((step, index) => {
    /** @type {(words: string[], focus: string) => void} */
    const become = (words, focus) => field.choose(spell(steps.map((each) => (each === step ? words : each))), focus);
    const keyAt = (/** @type {number} */ place) => `${column} ${index} ${place}`;
    const options = step.map((word, place) => {
      const [label, removal] = menuLabels(isStanding, index + 1, step.length > 1 ? place + 1 : 0);
      /** @type {(words: string[], focus: string) => void} */
      const replaceWith = (words, focus) =>
        become([...step.slice(0, place), ...words, ...step.slice(place + 1)], focus);
      const remove = {
        type: "button",
        class: "button quiet icon-only",
        // With the count, so that the button which takes a removed one's place is a new one, and waits.
        "data-key": `${keyAt(place)} of ${steps.flat().length}`,
        "aria-label": removal,
        onclick: () => replaceWith([], `${column} add`),
      };
      const joiner = place ? JOINERS.or : index ? JOINERS[isStanding ? "and" : "next"] : JOINERS.first;
      return h(
        "div",
        { class: "option" },
        h("span", { class: "joiner" }, joiner),
        wordMenu(field, word, label, keyAt(place), (picked) => replaceWith([picked], keyAt(place))),
        h("button", remove, icon("close")),
      );
    });
    const unused = !isStanding && field.words.find((word) => !step.includes(word));
    const or = {
      type: "button",
      class: "button quiet",
      "aria-label": msg("Or: add a choice to step {step}", { step: index + 1 }),
      onclick: () => become([...step, unused || ""], keyAt(step.length)),
    };
    return h("li", { class: "step" }, options, unused && h("button", or, icon("plus"), msg("Or…")));
  });
  return items.length > 0 && h("ol", { class: "plain-list steps" }, items);
}

/**
 * What a screen reader calls a menu, and the button that removes it.
 * @param {boolean} isStanding
 * @param {number} step
 * @param {number} option 0 if the step has only one.
 */
function menuLabels(isStanding, step, option) {
  const values = { step, option };
  if (option) return [msg("step {step}, option {option}", values), msg("Remove step {step}, option {option}", values)];
  if (isStanding) return [msg("rule {step}", values), msg("Remove rule {step}", values)];
  return [msg("step {step}", values), msg("Remove step {step}", values)];
}

/** @param {EffectField} field */
function addStep({ column, cell, words, isStanding, vocabulary, choose }) {
  const steps = stepsOf(cell);
  const word = isStanding ? words.find((rule) => !steps.flat().includes(rule)) : words[0];
  if (!word || steps.length >= vocabulary.most.steps) return null;
  const onclick = () => choose(spell([...steps, [word]]), `${column} ${steps.length} 0`);
  const button = { type: "button", class: "button", "data-key": `${column} add`, onclick };
  return h("button", button, icon("plus"), isStanding ? msg("Add a rule") : msg("Add a step"));
}

/**
 * The word's symbol, and its menu.
 * @param {EffectField} field
 * @param {string} written
 * @param {string} label
 * @param {string} key
 * @param {(word: string) => void} pick
 */
function wordMenu({ words, vocabulary }, written, label, key, pick) {
  const word = words.find((each) => each === written.toLowerCase());
  const known = word ? vocabulary.words[word] : null;
  const menu = {
    "aria-label": label,
    "data-key": key,
    "aria-invalid": !word && "true",
    title: known?.meaning,
    onchange: (/** @type {any} */ event) => pick(event.target.value),
  };
  const options = words.map((value) => h("option", { value, selected: value === word }, vocabulary.words[value].label));
  return [known && symbol(known.symbol), h("select", menu, !word && unknownOption(written), options)];
}
