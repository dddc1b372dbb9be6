/** The deck editor: a list of cards, the selected one's fields, and how it will look. */

import { readOpening, showFrame, wireEditor } from "../../designs/editor.js";
import { byId, h, isolated, patch } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg, nmsg } from "../../ui/messages.js";
import { isSheetOpen, openSheet } from "../../ui/sheet.js";
import { toast } from "../../ui/toast.js";
import { pictureUrl } from "../card.js";
import { openDownload, openPrint } from "./exports.js";
import { createForm, focusKey, kindOf, pictureOf } from "./form.js";
import { openLook } from "./look.js";
import { FRONT_SHAPE, takesDrops } from "./pictures.js";
import { preview } from "./preview.js";
import { DeckState } from "./state.js";

/** @typedef {import("./state.js").Card} Card */
/** @typedef {import("./types.js").ShownProblem} ShownProblem */

/** @type {Record<string, string>[]} */
const NEW_ENTRIES = [
  { kind: "location", name: msg("New location"), copies: "2", ep: "3", effect: "panic" },
  { kind: "encounter", name: msg("New encounter"), copies: "1", effect: "panic" },
  { kind: "character", name: msg("New character"), calm: "calm", terrified: "escape" },
  { kind: "rank", name: msg("New rank") },
];
const RANK_STEP = 10;

const opening = readOpening();
/** @type {import("./types.js").Vocabulary} */
const vocabulary = opening.vocabulary;
const state = new DeckState(opening, show);
const form = createForm(state, vocabulary, { changed: show, copy: () => add(state.card.cells), remove: removeCard });

let showLook = () => {};

/** @param {Card} card */
const titleOf = (card) => card.cells.name || msg("A card with no name");

function show() {
  const { size } = state.proof;
  patch(byId("cards"), state.deck.cards.map(listItem));
  patch(byId("preview"), preview(state, vocabulary));
  patch(byId("card-form"), form());
  patch(byId("cards-heading"), size ? nmsg("{n} card", "{n} cards", size) : msg("Cards"));
  showFrame(state);
  const notes = state.noteSentences.map((note) => h("p", {}, note));
  patch(byId("notes"), h("strong", {}, msg("About the file")), notes).hidden = !notes.length;
  showLook();
}

/**
 * @param {Card} card
 * @param {number} index
 */
function listItem(card, index) {
  const { copies, art } = card.cells;
  const kind = kindOf(card, vocabulary);
  const rank = state.proof.ranks.find((each) => each.entry === index);
  const picture = rank?.picture ?? pictureOf(kind ?? vocabulary.kinds.location, art);
  const isFaulty = state.proof.problems.some((problem) => problem.entry === index);
  const isSelected = index === state.selected;
  const button = {
    type: "button",
    "data-key": `card ${index}`,
    "aria-current": isSelected && "true",
    tabindex: isSelected ? 0 : -1,
    onclick: () => select(index),
    ondrop: () => select(index),
  };
  return h(
    "li",
    {},
    h(
      "button",
      button,
      h("img", { src: pictureUrl(picture), alt: "", loading: "lazy" }),
      h(
        "span",
        {},
        h("strong", { translate: "no" }, titleOf(card)),
        h("small", {}, kind?.label, copies && copies !== "1" && ` × ${copies}`),
      ),
      isFaulty && h("span", { class: "fault", role: "img", "aria-label": msg("has a problem") }, icon("warning")),
    ),
  );
}

/** @param {number} index */
function select(index) {
  state.selected = Math.max(0, Math.min(index, state.deck.cards.length - 1));
  show();
  const list = byId("cards");
  const item = /** @type {HTMLElement | undefined} */ (list.children[state.selected]);
  if (!item) return;
  // Not scrollIntoView, which would move the page as well.
  const [right, bottom] = [item.offsetLeft + item.offsetWidth, item.offsetTop + item.offsetHeight];
  list.scrollLeft = Math.min(item.offsetLeft, Math.max(list.scrollLeft, right - list.clientWidth));
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, bottom - list.clientHeight));
}

/** After the last of its kind, under a name that is still free. @param {Record<string, string>} cells */
function add(cells) {
  const cards = [...state.deck.cards];
  if (cards.length >= vocabulary.most.entries) return toast(msg("The deck has no room for more."), "danger");
  let name = cells.name;
  for (let number = 2; cards.some((card) => card.cells.name === name); number++) name = `${cells.name} ${number}`;
  /** @type {Record<string, string>} */
  const added = { ...cells, name };
  if (cells.kind === "rank") {
    const totals = cards.flatMap((card) => (card.cells.kind === "rank" && Number(card.cells.ep)) || []);
    added.ep = String(totals.length ? Math.max(...totals) + RANK_STEP : 1);
  }
  const place = cards.map((card) => card.cells.kind).lastIndexOf(cells.kind) + 1 || cards.length;
  cards.splice(place, 0, { cells: added, row: null });
  state.change({ cards });
  select(place);
  focusKey("name");
  /** @type {HTMLInputElement} */ (byId("field-name")).select();
}

function removeCard() {
  toast(msg("{name} is removed. Undo brings it back.", { name: isolated(titleOf(state.card)) }));
  state.change({ cards: state.deck.cards.filter((card) => card !== state.card) });
  select(state.selected);
}

function chooseKind() {
  const buttons = NEW_ENTRIES.map((cells) => {
    const onclick = () => {
      sheet.close();
      add(cells);
    };
    const picture = h("img", { src: pictureUrl(vocabulary.kinds[cells.kind].fallback), alt: "" });
    return h("button", { type: "button", onclick }, picture, cells.name);
  });
  const content = h("div", { class: "pictures kinds" }, buttons);
  const sheet = openSheet({ title: msg("Add a card or a rank"), content });
}

/** @param {ShownProblem} problem */
function goTo({ entry, column, is_doubt }) {
  if (entry === null) return;
  select(entry);
  const field = document.getElementById(is_doubt ? "doubts" : `field-${column}`);
  /** @type {HTMLElement | null} */ (field?.querySelector('[aria-invalid="true"]') ?? field)?.focus();
}

function openProblems() {
  const items = state.proof.problems.map((problem) => {
    const { entry, row, column, reason } = problem;
    if (entry === null) return h("li", {}, h("p", {}, reason));
    const place = [row && msg("row {row}", { row }), vocabulary.columns[column]].filter(Boolean);
    const heading = h(
      "strong",
      {},
      h("bdi", {}, titleOf(state.deck.cards[entry])),
      place.map((part) => ` · ${part}`),
    );
    const onclick = () => {
      sheet.close();
      goTo(problem);
    };
    return h("li", {}, h("button", { type: "button", onclick }, heading, reason));
  });
  const content = h("ul", { class: "plain-list problem-list" }, items);
  const sheet = openSheet({ title: msg("Still to mend"), content });
}

const { saveAnd } = wireEditor(state, {
  longestName: vocabulary.most.name,
  show,
  showSelected: () => select(state.selected),
  openProblems,
});

const clicks = {
  play: () => saveAnd(() => location.assign(`/deepwail/new?deck=${state.id}`)),
  balance: () => saveAnd(() => location.assign(`/decks/${state.id}/balance`)),
  print: () => saveAnd(() => openPrint(state.id, state.deck.name)),
  download: () => saveAnd(() => openDownload(state.id)),
  add: chooseKind,
  look() {
    showLook = openLook(state, vocabulary, show);
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

byId("cards").addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  select(state.selected + step);
  focusKey(`card ${state.selected}`);
});
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!isSheetOpen() && state.card && kindOf(state.card, vocabulary)?.columns.includes("art")) {
    const column = /** @type {Element} */ (event.target).closest?.(".card-terrified") ? "terrified_art" : "art";
    /** @param {string} name */
    const pick = (name) => {
      state.changeCard({ [column]: name });
      show();
    };
    takesDrops({ shape: FRONT_SHAPE, pick }).ondrop(event);
  }
  if (event.dataTransfer?.files.length) event.preventDefault(); // Or the browser would leave to show the file.
});

select(Math.min(1, state.deck.cards.length - 1));
// A sound deck is checked too, so that the server's checker is awake by the first keystroke.
const openedAt = state.selected;
state.check().then(() => {
  const first = state.proof.problems.find((problem) => problem.entry !== null);
  if (first && !state.past.length && state.selected === openedAt) goTo(first);
});
