/** The manor editor: the grid, the choices for what is selected on it, and ways to try the manor out. */

import { openChallenge, openTable } from "../../api.js";
import { showTesters } from "../../challenges/testers.js";
import { readOpening, showFrame, wireEditor } from "../../designs/editor.js";
import { EditorState } from "../../designs/state.js";
import { byId, h, patch } from "../../dom.js";
import { announce } from "../../ui/announce.js";
import { msg, pmsg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { complain, toast } from "../../ui/toast.js";
import { choicesFor } from "./choices.js";
import { askExpert, hasVerdict, verdictOn } from "./expert.js";
import { createGrid, spotBeside } from "./grid.js";
import { content, floorOf, placeAt, placesOf, wallOf, withFloor, withRoom, withWall } from "./manor.js";

/** @typedef {import("./manor.js").Manor} Manor */

const NEXT_WALL = /** @type {const} */ ({ doorway: "shut", shut: "mousehole", mousehole: "doorway" });
const NEXT_FLOOR = /** @type {const} */ ({ plain: "ice", ice: "rug", rug: "plain" });
const BOTS = { easy: pmsg("bot", "Easy"), normal: pmsg("bot", "Normal"), expert: pmsg("bot", "Expert") };

const opening = readOpening();
/** @type {import("./types.js").Parts} */
const parts = opening.parts;
/** @type {EditorState<Manor, import("./types.js").Proof>} */
const state = new EditorState(opening, { content, forServer: (manor) => manor, unchecked: { problems: [] } }, show);
const grid = createGrid(parts, tap);

/** Where a wall has gone, the first room stands in for it. */
function selectedPlace() {
  const places = placesOf(state.design);
  return placeAt(state.design, state.selected) ?? places.find(({ names }) => names[0]) ?? places[0];
}

function show() {
  const { design: manor, notes } = state;
  const { problems } = state.proof;
  const place = selectedPlace();
  /** @param {string} words */
  const paragraph = (words) => h("p", {}, words);
  patch(byId("grid"), grid(manor, place.spot, problems));
  patch(byId("choices"), choicesFor(manor, place, parts, change));
  patch(
    byId("faults"),
    problems.map(({ reason }) => paragraph(reason)),
  );
  patch(byId("notes"), h("strong", {}, msg("About the file")), notes.map(paragraph)).hidden = !notes.length;
  patch(byId("verdict"), verdictOn(manor));
  byId("expert").setAttribute("aria-disabled", String(hasVerdict(manor)));
  showFrame(state);
}

/** @param {Manor} manor */
function change(manor) {
  state.selected = selectedPlace().spot;
  state.change(manor);
  show();
  // Removing a room takes its choices away, and the focus with them.
  if (document.activeElement === document.body) selectedButton().focus({ preventScroll: true });
}

/** @param {number} spot */
function tap(spot) {
  const manor = state.design;
  const wasSelected = spot === selectedPlace().spot;
  state.selected = spot;
  const place = selectedPlace();
  const [name] = place.names;
  if (place.isWall) {
    change(withWall(manor, place.names, NEXT_WALL[wallOf(manor, place.names)]));
  } else if (!name) {
    const spare = parts.rooms.find((room) => !manor.rooms.flat().includes(room.name));
    if (spare) change(withRoom(manor, place, spare.name));
    else toast(msg("All the rooms are in use. Remove one first."), "danger");
  } else if (wasSelected) {
    // After the rug comes the pillar, and then the floors again without it.
    const [floor, hasPillar] = [floorOf(manor, name), manor.pillar.includes(name)];
    change(withFloor(manor, name, hasPillar ? floor : NEXT_FLOOR[floor], !hasPillar && floor === "rug"));
  }
  show();
  if (manor !== state.design) announce(selectedButton().getAttribute("aria-label") ?? "");
}

const selectedButton = () => /** @type {HTMLElement} */ (byId("grid").querySelector("[aria-current]"));

/** @param {HTMLElement} element */
function bringToNotice(element) {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest" });
}

const { ifSound, saveAnd } = wireEditor(state, {
  longestName: parts.longest_name,
  show,
  openProblems: () => bringToNotice(byId("faults")),
});

/**
 * The table is handed the manor itself, so it need not be saved. Its ending links back to this page.
 * @param {object} settings
 * @param {{bot?: string}[]} seats
 */
function play(settings, seats) {
  const editor = (location.pathname + location.search).slice(`${state.page}/`.length);
  const table = { game: "shaky", settings: { ...settings, manor: state.design }, seats, start: true };
  return openTable(table, `?${new URLSearchParams({ editor })}`);
}

function chooseBot() {
  const buttons = Object.entries(BOTS).map(([bot, name]) =>
    h(
      "button",
      { type: "button", class: "button", onclick: () => play({}, [{}, { bot }]).catch(complain) },
      h("img", { src: `/static/images/bot-${bot}.svg`, alt: "", width: 56, height: 56 }),
      name,
    ),
  );
  openSheet({ title: msg("Race a bot"), content: h("div", { class: "rivals" }, buttons) });
}

const trials = {
  tilt: () => play({ mode: "practice" }, [{}]),
  race: chooseBot,
  expert: () =>
    askExpert(state.design, () => {
      show();
      byId("verdict").scrollIntoView({ block: "nearest" });
    }),
};
for (const [id, action] of Object.entries(trials)) byId(id).addEventListener("click", () => ifSound(byId(id), action));
byId("download").addEventListener("click", () =>
  saveAnd(() => h("a", { href: `${state.api}/${state.id}/toml`, download: true }).click()),
);
byId("grid").addEventListener("keydown", (event) => {
  const place = selectedPlace();
  const beside = spotBeside(state.design, place.spot, event.key);
  if (beside !== undefined && !event.altKey) {
    // Before the redraw, or the press guard would take this for a move that the player did not ask for.
    /** @type {HTMLElement} */ (byId("grid").querySelector(`[data-key="spot ${beside}"]`)).focus();
    state.selected = beside;
    show();
  } else if (["Delete", "Backspace"].includes(event.key) && !place.isWall && place.names[0]) {
    change(withRoom(state.design, place, ""));
  } else {
    return;
  }
  event.preventDefault();
});

const playtest = () => ({ game: "shaky", design: state.id, settings: { manor: state.id } });
const listTesters = () => showTesters(byId("testers"), playtest(), () => saveAnd(() => openChallenge(playtest())));
listTesters();
addEventListener("pageshow", (event) => event.persisted && listTesters()); // Back from sharing it.

state.selected = placesOf(state.design).find(({ names }) => names[0])?.spot ?? 0;
show();
state.check(); // A sound manor is checked too, so that the server's checker is awake by the first tap.
