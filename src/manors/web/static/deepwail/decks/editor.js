/** The deck editor: a list of cards, the selected one's fields, and how it will look. */

import { byId, fill, h, keepingFocus } from "../../dom.js";
import { announce } from "../../ui/announce.js";
import { icon } from "../../ui/icons.js";
import { isSheetOpen, openSheet } from "../../ui/sheet.js";
import { complain, toast } from "../../ui/toast.js";
import { cardFace, pictureUrl } from "../card.js";
import { saveWithCare } from "./clash.js";
import { openDownload, openPrint } from "./exports.js";
import { createForm, focusKey } from "./form.js";
import { pictureOf } from "./pictures.js";
import { LABELS, titled } from "./words.js";
import { Work } from "./work.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Problem} Problem */

/** @type {Record<string, string>[]} */
const NEW_CARDS = [
  { kind: "location", name: "New location", copies: "2", ep: "3", effect: "panic" },
  { kind: "encounter", name: "New encounter", copies: "1", effect: "panic" },
  { kind: "character", name: "New character", calm: "calm", terrified: "escape" },
];

const opening = JSON.parse(byId("editor").dataset.opening ?? "");
/** @type {import("./types.js").Vocabulary} */
const vocabulary = opening.vocabulary;
const work = new Work(opening, show);
const form = createForm(work, vocabulary, { changed: show, copy: () => addCard(work.card.cells), remove: removeCard });
const deckName = /** @type {HTMLInputElement} */ (byId("deck-name"));

/** @param {Entry} card */
const titleOf = (card) => card.cells.name || "A card with no name";

/** Everything but the fields, which must stay as they are under the player's fingers. */
function show() {
  const { problems, size } = work.proof;
  showList();
  showPreview();
  form.mark();
  fill(byId("cards-heading"), size ? `${size} cards` : "Cards");
  const count = `${problems.length} ${problems.length === 1 ? "problem" : "problems"}`;
  fill(byId("problems"), icon("warning"), count).hidden = !problems.length;
  byId("status").parentElement?.classList.toggle("faulty", problems.length > 0);
  if (byId("status").textContent !== status()) fill(byId("status"), status());
  byId("undo").setAttribute("aria-disabled", String(!work.past.length));
  byId("notes").hidden = !work.notes.length;
}

function status() {
  if (work.offline) return work.isKept ? "Offline. Kept on this device" : "Offline. Keep this page open";
  if (work.proof.problems.length) return "Mend it to save it";
  return work.id && !work.isChanged ? "Saved" : "Not saved yet";
}

function showList() {
  const items = work.deck.cards.map((card, index) => {
    const { kind, copies, art } = card.cells;
    const known = Object.entries(vocabulary.kinds).find(([name]) => name === kind)?.[1];
    const isFaulty = work.proof.problems.some((problem) => problem.entry === index);
    const isSelected = index === work.selected;
    return h(
      "li",
      {},
      h(
        "button",
        {
          type: "button",
          "data-key": `card ${index}`,
          "aria-current": isSelected && "true",
          tabindex: isSelected ? 0 : -1,
          onclick: () => select(index),
        },
        h("img", { src: pictureUrl(pictureOf(known ?? vocabulary.kinds.location, art)), alt: "", loading: "lazy" }),
        h(
          "span",
          {},
          h("strong", {}, titleOf(card)),
          h("small", {}, known && titled(kind), copies && copies !== "1" && ` × ${copies}`),
        ),
        isFaulty && h("span", { class: "fault", role: "img", "aria-label": "has a problem" }, icon("warning")),
      ),
    );
  });
  // Only what differs is replaced, so that pictures do not flicker and a press is not lost to a redraw.
  const list = byId("cards");
  keepingFocus(() => {
    if (items.length !== list.children.length) fill(list, items);
    else
      for (const [index, item] of items.entries())
        if (!item.isEqualNode(list.children[index])) list.children[index].replaceWith(item);
  });
}

/** Names and flavour show at once. Effects wait for the server's sentences. */
function showPreview() {
  const { name = "", text = "" } = work.card?.cells ?? {};
  const typed = { name: name.slice(0, vocabulary.most.name), text: text.slice(0, vocabulary.most.text) };
  const sides = (work.proof.faces[work.selected] ?? []).map((face) =>
    cardFace({ ...face, ...typed }, { flavour: true }),
  );
  const shown = h("div", { class: `sides-${sides.length}` }, sides);
  if (!shown.isEqualNode(byId("preview").firstChild)) fill(byId("preview"), shown);
}

/** @param {number} index */
function select(index) {
  work.selected = Math.max(0, Math.min(index, work.deck.cards.length - 1));
  if (deckName.value !== work.deck.name) deckName.value = work.deck.name;
  form.draw();
  show();
  const [list, item] = [byId("cards"), /** @type {HTMLElement | undefined} */ (byId("cards").children[work.selected])];
  if (!item) return;
  list.scrollLeft = Math.min(
    item.offsetLeft,
    Math.max(list.scrollLeft, item.offsetLeft + item.offsetWidth - list.clientWidth),
  );
  list.scrollTop = Math.min(
    item.offsetTop,
    Math.max(list.scrollTop, item.offsetTop + item.offsetHeight - list.clientHeight),
  );
}

/** After the last card of its kind, under a name that is still free. @param {Record<string, string>} cells */
function addCard(cells) {
  const cards = [...work.deck.cards];
  if (cards.length >= vocabulary.most.cards)
    return toast(`A deck has at most ${vocabulary.most.cards} cards.`, "danger");
  let name = cells.name;
  for (let number = 2; cards.some((card) => card.cells.name === name); number++) name = `${cells.name} ${number}`;
  const place = cards.map((card) => card.cells.kind).lastIndexOf(cells.kind) + 1 || cards.length;
  cards.splice(place, 0, { cells: { ...cells, name }, row: null });
  work.change({ cards });
  select(place);
  focusKey("name");
  /** @type {HTMLInputElement} */ (byId("field-name")).select();
}

function removeCard() {
  toast(`${titleOf(work.card)} is removed. Undo brings it back.`);
  work.change({ cards: work.deck.cards.filter((card) => card !== work.card) });
  select(work.selected);
}

function chooseKind() {
  const buttons = NEW_CARDS.map((cells) => {
    const onclick = () => {
      sheet.close();
      addCard(cells);
    };
    const picture = h("img", { src: pictureUrl(vocabulary.kinds[cells.kind].fallback), alt: "" });
    return h("button", { type: "button", onclick }, picture, cells.name);
  });
  const sheet = openSheet({ title: "Add a card", content: h("div", { class: "pictures three" }, buttons) });
}

/** @param {Problem} problem */
function goTo({ entry, column }) {
  if (entry === null) return;
  select(entry);
  const field = document.getElementById(`field-${column}`);
  /** @type {HTMLElement | null} */ (field?.querySelector('[aria-invalid="true"]') ?? field)?.focus();
}

function openProblems() {
  const items = work.proof.problems.map((problem) => {
    if (problem.entry === null) return h("li", {}, h("p", {}, problem.reason));
    const place = [
      titleOf(work.deck.cards[problem.entry]),
      problem.row && `row ${problem.row}`,
      LABELS[problem.column],
    ];
    const onclick = () => {
      sheet.close();
      goTo(problem);
    };
    return h(
      "li",
      {},
      h("button", { type: "button", onclick }, h("strong", {}, place.filter(Boolean).join(" · ")), problem.reason),
    );
  });
  const sheet = openSheet({ title: "Still to mend", content: h("ul", { class: "plain-list problem-list" }, items) });
}

/** Save if need be, and then go on. @param {() => void} next */
async function saveAnd(next) {
  const button = byId("save");
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  try {
    if (!work.id || work.isChanged) {
      await work.check();
      if (work.proof.problems.length && !work.offline) return openProblems();
      if (!(await saveWithCare(work))) return;
      byId("restored").hidden = true;
      show();
    }
    next();
  } catch (error) {
    complain(error);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

const save = () => saveAnd(() => toast("The deck is saved.", "good"));

const clicks = {
  save,
  play: () => saveAnd(() => location.assign(`/deepwail/new?deck=${work.id}`)),
  balance: () => saveAnd(() => location.assign(`/decks/${work.id}/balance`)),
  print: () => saveAnd(() => openPrint(work.id, work.deck.name)),
  download: () => saveAnd(() => openDownload(work.id)),
  add: chooseKind,
  problems: openProblems,
  undo() {
    if (work.past.length) announce("Undone.");
    work.undo();
    select(work.selected);
  },
  discard() {
    work.change(work.saved);
    byId("restored").hidden = true;
    select(0);
    deckName.focus();
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

deckName.maxLength = vocabulary.most.name;
deckName.addEventListener("input", () => {
  work.change({ name: deckName.value }, "deck name");
  show();
});
byId("cards").addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  select(work.selected + step);
  focusKey(`card ${work.selected}`);
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || isSheetOpen()) return;
  event.preventDefault();
  save();
});
addEventListener("beforeunload", (event) => {
  if (work.isKept) return;
  event.preventDefault();
  event.returnValue = "The deck is not saved.";
});

fill(
  byId("notes"),
  h("strong", {}, "About the file"),
  work.notes.map((note) => h("p", {}, note)),
);
byId("restored").hidden = !(work.id && work.isChanged);
select(Math.min(1, work.deck.cards.length - 1));
// A sound deck is checked too, so that the server's checker is awake by the first keystroke.
work.check().then(() => {
  const first = work.proof.problems.find((problem) => problem.entry !== null);
  if (first && !work.past.length) goTo(first);
});
