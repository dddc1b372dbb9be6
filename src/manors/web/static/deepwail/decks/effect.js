/** Menus that build an effect. They only spell it: the server says what it means, and what is wrong. */

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { titled } from "./words.js";

const BY_HAND = /^by[ _-]?hand ?: ?/i;

/** @param {string} cell */
const stepsOf = (cell) =>
  cell.trim() ? cell.split(",").map((step) => step.split(/\bor\b/i).map((word) => word.trim())) : [];

/** @param {string[][]} steps */
const spell = (steps) =>
  steps
    .filter((step) => step.length)
    .map((step) => step.join(" or "))
    .join(", ");

/**
 * @typedef {object} Builder
 * @property {string} column
 * @property {string} cell
 * @property {string[]} words
 * @property {boolean} isStanding The Entrance has rules that all hold, in place of steps with choices.
 * @property {import("./types.js").Vocabulary} vocabulary
 * @property {(cell: string, focus: string) => void} rebuild Change the cell, redraw, and focus that key.
 * @property {(cell: string) => void} type Change the cell without a redraw.
 */

/** @param {Builder} builder */
export function effectControls(builder) {
  const { column, cell, vocabulary, rebuild, type } = builder;
  const key = `${column} by hand`;
  if (!BY_HAND.test(cell)) {
    const ownWords = h(
      "button",
      { type: "button", class: "button quiet", "data-key": key, onclick: () => rebuild(`by hand: ${cell}`, column) },
      icon("edit"),
      "Use my own words",
    );
    return [
      stepList(builder),
      h("p", { class: "sentence", "data-sentence": column }),
      h("div", { class: "row" }, addStep(builder), ownWords),
    ];
  }
  const box = h(
    "textarea",
    {
      rows: 3,
      maxlength: vocabulary.most.cell - "by hand: ".length,
      "aria-label": "What to do, in your own words",
      "data-key": column,
      "data-column": column,
      oninput: (event) => type(`by hand: ${event.target.value}`),
    },
    cell.replace(BY_HAND, ""),
  );
  return [
    box,
    h(
      "small",
      {},
      "Players carry this out by hand, with free moves. A deck with such a card has no coach and no bots.",
    ),
    h(
      "div",
      {},
      h(
        "button",
        { type: "button", class: "button quiet", "data-key": key, onclick: () => rebuild("", key) },
        icon("list"),
        "Use the menus",
      ),
    ),
  ];
}

/** @param {Builder} builder */
function stepList(builder) {
  const steps = stepsOf(builder.cell);
  const items = steps.map((step, index) => {
    /** @type {(words: string[], focus: string) => void} */
    const become = (words, focus) => builder.rebuild(spell(steps.map((each) => (each === step ? words : each))), focus);
    const name = `${builder.isStanding ? "rule" : "step"} ${index + 1}`;
    const keyAt = (/** @type {number} */ place) => `${builder.column} ${index} ${place}`;
    const unused = builder.words.find((word) => !step.includes(word));
    const options = step.map((word, place) => {
      const label = `${name}${step.length > 1 ? `, option ${place + 1}` : ""}`;
      const pick = (/** @type {string} */ picked) =>
        become(
          step.map((each, at) => (at === place ? picked : each)),
          keyAt(place),
        );
      const remove = () =>
        become(
          step.filter((_, at) => at !== place),
          `${builder.column} add`,
        );
      return h(
        "div",
        { class: "option" },
        h("span", { class: "joiner" }, place ? "or" : index ? (builder.isStanding ? "and" : "then") : "first"),
        wordMenu(builder, word, label, keyAt(place), pick),
        h(
          "button",
          { type: "button", class: "button quiet icon-only", "aria-label": `Remove ${label}`, onclick: remove },
          icon("close"),
        ),
      );
    });
    const addOption = () => become([...step, unused ?? ""], keyAt(step.length));
    const or = {
      type: "button",
      class: "button quiet",
      "aria-label": `Or: add a choice to ${name}`,
      onclick: addOption,
    };
    return h("li", { class: "step" }, options, !builder.isStanding && unused && h("button", or, icon("plus"), "Or…"));
  });
  return items.length > 0 && h("ol", { class: "plain-list steps" }, items);
}

/** @param {Builder} builder */
function addStep({ column, cell, words, isStanding, vocabulary, rebuild }) {
  const steps = stepsOf(cell);
  const word = isStanding ? words.find((rule) => !steps.flat().includes(rule)) : words[0];
  if (!word || steps.length >= vocabulary.most.steps) return null;
  const onclick = () => rebuild(spell([...steps, [word]]), `${column} ${steps.length} 0`);
  const button = { type: "button", class: "button", "data-key": `${column} add`, onclick };
  return h("button", button, icon("plus"), isStanding ? "Add a rule" : "Add a step");
}

/**
 * A word that an upload got wrong stays in its menu until another is picked.
 * @param {Builder} builder
 * @param {string} written
 * @param {string} label
 * @param {string} key
 * @param {(word: string) => void} pick
 */
function wordMenu({ words, vocabulary }, written, label, key, pick) {
  const word = words.find((each) => each === written.toLowerCase());
  return h(
    "select",
    {
      "aria-label": label,
      "data-key": key,
      "aria-invalid": !word && "true",
      title: word && vocabulary.meanings[word],
      onchange: (event) => pick(event.target.value),
    },
    !word && h("option", { selected: true, disabled: true }, written || "(missing)"),
    words.map((each) => h("option", { value: each, selected: each === word }, titled(each))),
  );
}
