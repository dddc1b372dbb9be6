/** A Deepwail table, from the lobby to the rank. */

import { byId, h } from "../dom.js";
import { play } from "../sound/sound.js";
import { connect } from "../table/connection.js";
import { createLobby, takeBack } from "../table/lobby.js";
import { complain } from "../ui/toast.js";
import { createChooser } from "./choose.js";
import { showEnding } from "./ending.js";
import { createNight } from "./night.js";
import { createAbsence } from "./partner.js";

/** @typedef {import("./types.js").View} View */

const PHASES = ["loading", "lobby", "choosing", "playing", "over"];

/** How long the last round stays on the table, so that its last card can be read. */
const LINGER_MS = { left: 900, escaped: 1500, lost: 3200 };

/** @type {View} */
let view;
/** @type {ReturnType<typeof createNight> | undefined} */
let night;
let isEnding = false;

const link = connect(byId("night").dataset.table ?? "", { onView });
const lobby = createLobby(byId("lobby"), link, { settings: houseRules });
const absence = createAbsence(link);
const choose = createChooser(byId("choosing"), send, absence);

/** @type {import("./types.js").Send} */
async function send(body, seat = view.you.seats[0]) {
  try {
    await link.move(seat, body);
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

/** @param {string} phase */
function show(phase) {
  document.body.dataset.phase = phase;
  for (const each of PHASES) byId(each).hidden = each !== phase;
  byId("night").hidden = phase !== "playing" && phase !== "over";
}

/** @param {any} latest */
function onView(latest) {
  view = latest;
  if (!view.game) {
    show("lobby");
    lobby.update(latest);
  } else if (view.game.phase === "choosing") {
    show("choosing");
    choose(view);
  } else {
    playOn();
  }
}

function playOn() {
  const cameFrom = document.body.dataset.phase;
  if (!isEnding) show("playing");
  night ??= createNight(view, send, absence);
  night.update(view);
  if (cameFrom === "choosing") {
    play("shuffle");
    night.focus();
  }
  const { result, board } = view.game;
  if (!result || isEnding) return;
  isEnding = true;
  const end = () => {
    show("over");
    showEnding(byId("over"), view, result, () => link.command("again").catch(complain));
    if (cameFrom === "playing") play(result.rank ? "win" : "lose");
  };
  if (cameFrom !== "playing" || view.table.settings.mode === "kitchen") end();
  else setTimeout(end, LINGER_MS[board.ending ?? "left"]);
}

/** @param {any} lobbyView */
function houseRules({ table: { settings }, you }) {
  const { deck, tutor } = settings;
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    link
      .command("configure", { settings: { deck, tutor, calm_between_rounds: target.checked } })
      .catch(takeBack(target));
  const input = h("input", {
    type: "checkbox",
    "data-key": "calm",
    checked: settings.calm_between_rounds,
    // The page is never told a chosen seed, so new settings would lose it.
    disabled: !you.host || settings.fixed_shuffle,
    onchange,
  });
  return h(
    "div",
    { class: "stack", "--gap": "0.5rem" },
    h("h2", {}, "Tonight"),
    h("p", {}, "You play one character each, and score together."),
    h("p", {}, "Deck: ", h("strong", {}, settings.deck_name)),
    h("label", { class: "check" }, input, "House rule: start every round calm"),
  );
}
