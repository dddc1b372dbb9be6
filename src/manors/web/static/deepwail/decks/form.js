/** The fields of the selected card or rank. */

import { h, isolated } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg } from "../../ui/messages.js";
import { isOwnPicture } from "../card.js";
import { effectControls, toolButton, unknownOption } from "./effect.js";
import { FRONT_SHAPE, ownPictures, pictureButton } from "./pictures.js";

/** @typedef {import("./state.js").Card} Card */
/** @typedef {import("./types.js").EntryKind} EntryKind */
/** @typedef {import("./types.js").Vocabulary} Vocabulary */

/** Labels that say more for one kind, by kind and column. @type {Record<string, string>} */
const OWN_LABELS = {
  "entrance effect": msg("Rules while it is the current location"),
  "location effect": msg("Effect when visited again"),
  "rank ep": msg("Lowest total"),
};

/** @param {string} key */
export function focusKey(key) {
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus();
}

/**
 * Undefined for an upload's card whose kind is wrong.
 * @param {Card} card
 * @param {Vocabulary} vocabulary
 */
export const kindOf = (card, { kinds }) => Object.entries(kinds).find(([name]) => name === card.cells.kind)?.[1];

/**
 * The picture that a card shows.
 * @param {EntryKind} kind
 * @param {string} [art]
 */
export const pictureOf = (kind, art = "") => (kind.pictures.includes(art) || isOwnPicture(art) ? art : kind.fallback);

/**
 * @param {import("./state.js").DeckState} state
 * @param {Vocabulary} vocabulary
 * @param {{changed: () => void, copy: () => void, remove: () => void}} on
 * @returns {() => HTMLElement} Builds the form as it should be now.
 */
export function createForm(state, vocabulary, on) {
  const problems = () => state.proof.problems.filter((problem) => problem.entry === state.selected);
  /** @param {string} column */
  const reasons = (column) =>
    problems().flatMap((each) => (each.column === column && !each.is_doubt ? each.reason : []));
  /** @param {string} column */
  const labelOf = (column) => OWN_LABELS[`${state.card.cells.kind} ${column}`] ?? vocabulary.columns[column];

  /** @type {(cells: Record<string, string | null>, focus: string, others?: Partial<Card>) => void} */
  function choose(cells, focus, others) {
    state.changeCard(cells, { others });
    on.changed();
    focusKey(focus);
  }

  /** @type {(column: string, cell: string) => void} */
  function type(column, cell) {
    state.changeCard({ [column]: cell }, { isTyped: true });
    on.changed();
  }

  /** @param {string} column */
  function problemLine(column) {
    const own = reasons(column);
    const line = { id: `problem-${column}`, class: "problem", "data-key": `problem ${column}`, hidden: !own.length };
    return h("p", line, icon("warning"), " ", own.join(" "));
  }

  /** @param {string} column */
  const control = (column) => ({ id: `field-${column}`, "data-key": column, "aria-describedby": `problem-${column}` });
  /** @param {string} column */
  const input = (column) => ({ ...control(column), "aria-invalid": String(reasons(column).length > 0) });

  /** @type {(column: string, content: HTMLElement, hasProblemLine?: boolean) => HTMLElement} */
  const field = (column, content, hasProblemLine = true) =>
    h(
      "div",
      { class: `field field-${column}`, "data-key": `field ${column}` },
      h("label", { for: `field-${column}` }, labelOf(column)),
      content,
      hasProblemLine && problemLine(column),
    );

  /** @param {string} column */
  function textBox(column) {
    const value = state.card.cells[column] ?? "";
    const shared = {
      ...input(column),
      maxlength: vocabulary.most.cell,
      autocomplete: "off",
      oninput: (/** @type {any} */ event) => type(column, event.target.value),
    };
    if (column === "text") return h("textarea", { ...shared, rows: 3 }, value);
    // A phone's numeric keys have no minus sign.
    return h("input", { ...shared, value, inputmode: column === "copies" && "numeric" });
  }

  /** @param {EntryKind | undefined} kind */
  function kindMenu(kind) {
    const written = state.card.cells.kind;
    const onchange = (/** @type {any} */ { target: { value } }) => {
      // A card from an upload that had no kind keeps all its cells, until its problems have been seen.
      const dropped = kind?.columns.filter((column) => !vocabulary.kinds[value].columns.includes(column)) ?? [];
      choose({ ...Object.fromEntries(dropped.map((column) => [column, null])), kind: value }, "kind");
    };
    const options = Object.entries(vocabulary.kinds).map(([value, { label }]) =>
      h("option", { value, selected: value === written }, label),
    );
    return h("select", { ...input("kind"), onchange }, !kind && unknownOption(written), options);
  }

  /** @type {(column: string, words: string[]) => HTMLElement} */
  function effectField(column, words) {
    const { cells, putAside = {} } = state.card;
    const face = state.proof.faces[state.selected]?.find((each) => (each.side ?? "effect") === column);
    const controls = effectControls({
      column,
      words,
      vocabulary,
      cell: cells[column] ?? "",
      sentence: face?.effect ?? "",
      putAside: putAside[column],
      isStanding: cells.kind === "entrance",
      isInvalid: reasons(column).length > 0,
      choose: (cell, focus, kept) => choose({ [column]: cell }, focus, { putAside: { ...putAside, [column]: kept } }),
      type: (cell) => type(column, cell),
    });
    const fieldset = { ...control(column), "data-key": `field ${column}`, class: "field effect", tabindex: -1 };
    return h("fieldset", fieldset, h("legend", {}, labelOf(column)), problemLine(column), controls);
  }

  /** @type {(column: string, kind: EntryKind) => HTMLElement} */
  function pictureField(column, kind) {
    const { cells } = state.card;
    const current = pictureOf(kind, cells[column] || cells.art);
    const used = state.deck.cards.flatMap((card) => [card.cells.art, card.cells.terrified_art]);
    const choice = {
      current,
      names: [...ownPictures(used), ...kind.pictures],
      labelOf: (/** @type {string} */ name) => vocabulary.pictures[name] ?? msg("Your picture"),
      shape: FRONT_SHAPE,
      // A second picture that is the same as the first is none, and so follows when the first changes.
      pick: (/** @type {string} */ name) =>
        choose({ [column]: column !== "art" && name === pictureOf(kind, cells.art) ? "" : name }, column),
    };
    const label = column === "art" && msg("Picture: {name}", { name: choice.labelOf(current) });
    return field(column, pictureButton(choice, { ...control(column), "aria-label": label }));
  }

  /** A cell that this kind of card has no use for. @param {string} column */
  function strayField(column) {
    const clear = {
      ...control(column),
      type: "button",
      class: "button",
      onclick: () => choose({ [column]: null }, "name"),
    };
    return h(
      "div",
      { class: "field", "data-key": `stray ${column}` },
      h("p", {}, msg("{column}: “{cell}”", { column: labelOf(column), cell: isolated(state.card.cells[column]) })),
      problemLine(column),
      h("div", {}, h("button", clear, icon("trash"), msg("Clear it"))),
    );
  }

  /** Where the file held something for this card that its fields may lack. */
  function doubts() {
    const own = state.card.doubts?.length ? problems().filter((problem) => problem.is_doubt) : [];
    if (!own.length) return null;
    const lines = own.map(({ row, column, reason }) => {
      const place = [row && msg("Row {row} of the file", { row }), vocabulary.columns[column]].filter(Boolean);
      return h("p", {}, h("strong", {}, place.join(" · ")), h("br"), reason);
    });
    const settle = {
      type: "button",
      class: "button",
      "data-key": "settle",
      onclick: () => choose({}, "name", { doubts: [] }),
    };
    return h(
      "div",
      { id: "doubts", class: "banner danger stack", "data-key": "doubts", tabindex: -1 },
      lines,
      h("p", {}, msg("Part of this card may be missing. Check the fields below before you save.")),
      h("div", {}, h("button", settle, icon("check"), msg("The card is right now"))),
    );
  }

  /** @param {EntryKind} kind */
  function fields(kind) {
    const has = (/** @type {string} */ column) => kind.columns.includes(column);
    const strays = Object.keys(vocabulary.columns).filter(
      (each) => each !== "kind" && !has(each) && state.card.cells[each],
    );
    const numbers = ["copies", "ep", "bonus"].filter(has);
    const hint = (/** @type {string} */ words) => h("p", { class: "muted" }, words);
    return [
      h(
        "div",
        { class: "fields" },
        field("kind", kindMenu(kind), false),
        numbers.map((column) => field(column, textBox(column), false)),
      ),
      // Under the whole row, since a number's column is too narrow for a sentence.
      ...["kind", ...numbers].map(problemLine),
      state.proof.left_out.includes(state.selected) && hint(msg("With 0 copies, this card is dropped when you save.")),
      state.card.cells.kind === "rank" && hint(msg("A deck’s own ranks take the place of all the rulebook’s.")),
      ...strays.map(strayField),
      ...["effect", "calm", "terrified"].filter(has).map((column) => effectField(column, kind.words)),
      has("text") && field("text", textBox("text")),
      ...["art", "terrified_art"].filter(has).map((column) => pictureField(column, kind)),
    ];
  }

  return () => {
    if (!state.card) return h("p", { class: "empty" }, msg("No cards are left. Add one, or undo."));
    const kind = kindOf(state.card, vocabulary);
    const isRank = state.card.cells.kind === "rank";
    return h(
      "div",
      { class: "stack", "data-key": `form ${state.selected}` },
      doubts(),
      field("name", textBox("name")),
      kind ? fields(kind) : field("kind", kindMenu(kind)),
      h(
        "div",
        { class: "row", "data-key": "tools" },
        !isRank && toolButton("copy", "cards", msg("Copy this card"), on.copy),
        toolButton("remove", "trash", isRank ? msg("Remove this rank") : msg("Remove this card"), on.remove),
      ),
    );
  };
}
