/** The fields of the selected card. */

import { byId, fill, h, keepingFocus } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { pictureUrl } from "../card.js";
import { effectControls } from "./effect.js";
import { openPictures, pictureOf } from "./pictures.js";
import { LABELS, titled } from "./words.js";

/** @type {Record<string, string>} */
const WHEN = { entrance: "Rules while it is the current location", location: "Effect when visited again" };

/** @param {string} key */
export function focusKey(key) {
  /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${CSS.escape(key)}"]`))?.focus();
}

/**
 * @param {import("./work.js").Work} work
 * @param {import("./types.js").Vocabulary} vocabulary
 * @param {{changed: () => void, copy: () => void, remove: () => void}} on
 */
export function createForm(work, vocabulary, on) {
  const root = byId("card-form");
  const kind = () => Object.entries(vocabulary.kinds).find(([name]) => name === work.card.cells.kind)?.[1];

  /** @type {(cells: Record<string, string | null>, focus: string) => void} */
  function rebuild(cells, focus) {
    work.changeCard(cells);
    draw();
    focusKey(focus);
    on.changed();
  }

  /** @type {(column: string, cell: string) => void} */
  function type(column, cell) {
    work.changeCard({ [column]: cell }, true);
    on.changed();
  }

  /** @param {string} column */
  const problemSlot = (column) =>
    h("p", { id: `problem-${column}`, class: "problem", "data-problem": column, hidden: true });

  /** @param {string} column */
  const control = (column) => ({
    id: `field-${column}`,
    "data-key": column,
    "data-column": column,
    "aria-describedby": `problem-${column}`,
  });

  /** @type {(column: string, input: HTMLElement) => HTMLElement} */
  const field = (column, input) =>
    h(
      "div",
      { class: `field field-${column}` },
      h("label", { for: `field-${column}` }, LABELS[column]),
      input,
      problemSlot(column),
    );

  /** @param {string} column */
  function typed(column) {
    const value = work.card.cells[column] ?? "";
    const shared = {
      ...control(column),
      maxlength: vocabulary.most.cell,
      autocomplete: "off",
      oninput: (/** @type {any} */ event) => type(column, event.target.value),
    };
    const input =
      column === "text"
        ? h("textarea", { ...shared, rows: 3 }, value)
        : h("input", { ...shared, value, inputmode: column !== "name" && "numeric" });
    return field(column, input);
  }

  function kindField() {
    const written = work.card.cells.kind;
    const onchange = () => {
      // A card from an upload that had no kind keeps all its cells, until its problems have been seen.
      const dropped = kind()?.columns.filter((column) => !vocabulary.kinds[menu.value].columns.includes(column)) ?? [];
      rebuild({ ...Object.fromEntries(dropped.map((column) => [column, null])), kind: menu.value }, "kind");
    };
    const menu = h(
      "select",
      { ...control("kind"), onchange },
      !kind() && h("option", { selected: true, disabled: true }, written || "(missing)"),
      Object.keys(vocabulary.kinds).map((name) =>
        h("option", { value: name, selected: name === written }, titled(name)),
      ),
    );
    return field("kind", menu);
  }

  /** @type {(column: string, words: string[]) => HTMLElement} */
  const effectField = (column, words) =>
    h(
      "fieldset",
      { class: "field effect", id: `field-${column}`, tabindex: -1, "aria-describedby": `problem-${column}` },
      h("legend", {}, WHEN[work.card.cells.kind] ?? LABELS[column]),
      problemSlot(column),
      effectControls({
        column,
        words,
        vocabulary,
        cell: work.card.cells[column] ?? "",
        isStanding: work.card.cells.kind === "entrance",
        rebuild: (cell, focus) => rebuild({ [column]: cell }, focus),
        type: (cell) => type(column, cell),
      }),
    );

  /** @param {import("./types.js").Kind} known */
  function artField(known) {
    const current = pictureOf(known, work.card.cells.art);
    const onclick = () => openPictures(known, current, (art) => rebuild({ art }, "art"));
    const button = {
      ...control("art"),
      type: "button",
      class: "button",
      "aria-label": `Picture: ${titled(current)}`,
      onclick,
    };
    return field("art", h("button", button, h("img", { src: pictureUrl(current), alt: "" }), titled(current)));
  }

  /** A cell that this kind of card has no use for. @param {string} column */
  function strayField(column) {
    const button = {
      ...control(column),
      type: "button",
      class: "button",
      onclick: () => rebuild({ [column]: null }, "name"),
    };
    const shown = h("p", {}, `${LABELS[column]}: “${work.card.cells[column]}”`);
    return h(
      "div",
      { class: "field" },
      shown,
      problemSlot(column),
      h("div", {}, h("button", button, icon("trash"), "Clear it")),
    );
  }

  /** @param {import("./types.js").Kind} known */
  function fields(known) {
    const has = (/** @type {string} */ column) => known.columns.includes(column);
    const strays = Object.keys(LABELS).filter((column) => column !== "kind" && !has(column) && work.card.cells[column]);
    const row = h("div", { class: "fields" }, kindField(), ["copies", "ep"].filter(has).map(typed));
    return [
      row,
      // Under the whole row, since a number's column is too narrow for a sentence.
      ...row.querySelectorAll("[data-problem]"),
      ...strays.map(strayField),
      ...["effect", "calm", "terrified"].filter(has).map((column) => effectField(column, known.words)),
      typed("text"),
      artField(known),
    ];
  }

  function draw() {
    if (!work.card) {
      fill(root, h("p", { class: "empty" }, "No cards are left. Add one, or undo."));
      return;
    }
    const known = kind();
    const tools = h(
      "div",
      { class: "row" },
      h(
        "button",
        { type: "button", class: "button quiet", "data-key": "copy", onclick: on.copy },
        icon("cards"),
        "Copy this card",
      ),
      h(
        "button",
        { type: "button", class: "button quiet", "data-key": "remove", onclick: on.remove },
        icon("trash"),
        "Remove this card",
      ),
    );
    keepingFocus(() => fill(root, typed("name"), known ? fields(known) : kindField(), tools));
    mark();
  }

  /** Show the latest sentences and problems, and leave alone what is being typed. */
  function mark() {
    for (const face of work.proof.faces[work.selected] ?? []) {
      root.querySelector(`[data-sentence="${face.side ?? "effect"}"]`)?.replaceChildren(face.effect);
    }
    for (const slot of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-problem]"))) {
      const column = slot.dataset.problem;
      const own = work.proof.problems.filter((problem) => problem.entry === work.selected && problem.column === column);
      fill(slot, icon("warning"), " ", own.map((problem) => problem.reason).join(" ")).hidden = !own.length;
      root.querySelector(`[data-column="${column}"]:not(button)`)?.setAttribute("aria-invalid", String(own.length > 0));
    }
  }

  return { draw, mark };
}
