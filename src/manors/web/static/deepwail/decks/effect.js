/** Menus that build an effect. They only spell it: the server says what it means, and what is wrong. */

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, pmsg } from "../../ui/messages.js";
import { symbol } from "../card.js";

const BY_HAND = /^by[ _-]?hand ?: ?/i;
const AMOUNT = / ?(\d+)$/;

// Translators: each stands before a menu of effect words. "first" and "then" count steps, and "or" joins choices.
const JOINERS = {
  first: pmsg("in an effect", "first"),
  next: pmsg("in an effect", "then"),
  and: pmsg("in an effect", "and"),
  or: pmsg("in an effect", "or"),
};

/** @typedef {{condition: string, words: string[]}} Step */

/** @type {(cell: string) => Step[]} */
const stepsOf = (cell) =>
  (cell.trim() ? cell.split(",") : []).map((step) => {
    const [, condition = "", words = ""] = step.match(/^(?:([^:]*):)?(.*)$/s) ?? [];
    return { condition: condition.trim(), words: words.split(/\bor\b/i).map((word) => word.trim()) };
  });

/** @param {Step[]} steps */
const spell = (steps) =>
  steps
    .filter(({ words }) => words.length)
    .map(({ condition, words }) => `${condition && `${condition}: `}${words.join(" or ")}`)
    .join(", ");

/** @type {(word: string, vocabulary: import("./types.js").Vocabulary) => string} */
const withUsualAmount = (word, { words }) => (words[word].amount?.usual ? `${word} ${words[word].amount.usual}` : word);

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
  const items = steps.map(({ condition, words: step }, index) => {
    /** @param {Partial<Step>} change */
    const changed = (change) => spell(steps.map((each, at) => (at === index ? { ...each, ...change } : each)));
    /** @type {(words: string[], focus: string) => void} */
    const become = (words, focus) => field.choose(changed({ words }), focus);
    const keyAt = (/** @type {number} */ place) => `${column} ${index} ${place}`;
    const options = step.map((word, place) => {
      const [label, removal] = menuLabels(isStanding, index + 1, step.length > 1 ? place + 1 : 0);
      /** @param {string[]} words */
      const replaced = (...words) => [...step.slice(0, place), ...words, ...step.slice(place + 1)];
      const remove = {
        type: "button",
        class: "button quiet icon-only",
        // With the count, so that the button which takes a removed one's place is a new one, and waits.
        "data-key": `${keyAt(place)} of ${steps.flatMap(({ words }) => words).length}`,
        "aria-label": removal,
        onclick: () => become(replaced(), `${column} add`),
      };
      const joiner = place ? JOINERS.or : index ? JOINERS[isStanding ? "and" : "next"] : JOINERS.first;
      return h(
        "div",
        { class: "option" },
        h("span", { class: "joiner" }, joiner),
        wordMenu(field, word, label, keyAt(place), {
          pick: (picked) => become(replaced(picked), keyAt(place)),
          type: (typed) => field.type(changed({ words: replaced(typed) })),
        }),
        h("button", remove, icon("close")),
      );
    });
    const unused = !isStanding && field.words.find((word) => !step.some((each) => each.replace(AMOUNT, "") === word));
    const or = {
      type: "button",
      class: "button quiet",
      "aria-label": msg("Or: add a choice to step {step}", { step: index + 1 }),
      onclick: () => become([...step, withUsualAmount(unused || "", field.vocabulary)], keyAt(step.length)),
    };
    const when = `${column} ${index} when`;
    const conditions =
      !isStanding &&
      conditionMenu(field, condition, index + 1, when, (picked) => field.choose(changed({ condition: picked }), when));
    return h("li", { class: "step" }, options, conditions, unused && h("button", or, icon("plus"), msg("Or…")));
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
  const word = isStanding ? words.find((rule) => !steps.some(({ words }) => words.includes(rule))) : words[0];
  if (!word || steps.length >= vocabulary.most.steps) return null;
  const onclick = () => choose(spell([...steps, { condition: "", words: [word] }]), `${column} ${steps.length} 0`);
  const button = { type: "button", class: "button", "data-key": `${column} add`, onclick };
  return h("button", button, icon("plus"), isStanding ? msg("Add a rule") : msg("Add a step"));
}

/**
 * @param {EffectField} field
 * @param {string} written
 * @param {number} step
 * @param {string} key
 * @param {(condition: string) => void} pick
 */
function conditionMenu({ vocabulary }, written, step, key, pick) {
  const conditions = Object.entries(vocabulary.conditions);
  const chosen = conditions.find(([value]) => value === written.toLowerCase())?.[0];
  const menu = {
    class: "condition",
    "aria-label": msg("When step {step} happens", { step }),
    "data-key": key,
    "aria-invalid": chosen === undefined && "true",
    onchange: (/** @type {any} */ event) => pick(event.target.value),
  };
  const options = conditions.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", menu, chosen === undefined && unknownOption(written), options);
}

/**
 * The word's symbol, its menu, and its number if it takes one.
 * @param {EffectField} field
 * @param {string} written
 * @param {string} label
 * @param {string} key
 * @param {{pick: (word: string) => void, type: (word: string) => void}} on
 */
function wordMenu({ words, vocabulary }, written, label, key, on) {
  const amount = written.match(AMOUNT)?.[1] ?? "";
  const bare = written.replace(AMOUNT, "").toLowerCase();
  const word = words.find((each) => each === bare && (!amount || vocabulary.words[each].amount));
  const known = word ? vocabulary.words[word] : null;
  const menu = {
    "aria-label": label,
    "data-key": key,
    "aria-invalid": !word && "true",
    title: known?.meaning,
    onchange: (/** @type {any} */ event) => on.pick(withUsualAmount(event.target.value, vocabulary)),
  };
  const options = words.map((value) => h("option", { value, selected: value === word }, vocabulary.words[value].label));
  const number =
    known?.amount &&
    h("input", {
      class: "amount",
      inputmode: "numeric",
      maxlength: 2,
      value: amount,
      placeholder: !known.amount.usual && "1",
      "aria-label": known.amount.label,
      "data-key": `${key} amount`,
      oninput: (/** @type {any} */ event) => on.type(`${word} ${event.target.value.replace(/\D/g, "")}`.trim()),
    });
  return [known && symbol(known.symbol), h("select", menu, !word && unknownOption(written), options), number];
}
