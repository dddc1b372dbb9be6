/** A Deepwail table, from the lobby to the rank. */

import { byId, h } from "../dom.js";
import { play } from "../sound/sound.js";
import { connect } from "../table/connection.js";
import { createLobby } from "../table/lobby.js";
import { msg, rich } from "../ui/messages.js";
import { speechSwitch } from "../ui/speech.js";
import { complain } from "../ui/toast.js";
import { createChooser } from "./choose.js";
import { readEnding, setsNoRecord, showEnding } from "./ending.js";
import { createGame } from "./game.js";
import { createAbsence } from "./partner.js";

/** @typedef {Omit<import("../table/connection.js").View, "game"> & {game: import("./types.js").GameView}} View */
/** @typedef {(body: object, seat?: number) => Promise<boolean>} Send Resolves to whether the move was made. */

const PHASES = ["loading", "lobby", "choosing", "playing", "over"];

/** How long the last round stays on the table, so that its last card can be read. @type {Record<string, number>} */
const LAST_ROUND_MS = { left: 900, escaped: 1500, lost: 3200 };

/** @type {View} */
let view;
/** @type {ReturnType<typeof createGame> | undefined} */
let game;
let isEnding = false;

const link = connect(byId("game").dataset.table ?? "", { onView });
const lobby = createLobby(byId("lobby"), link, { settings: houseRules });
const absence = createAbsence(link);
const chooser = createChooser(byId("choosing"), send, absence, link);
byId("mute").before(speechSwitch(readAloud));

function readAloud() {
  if (view?.game?.result) readEnding(view.game.result);
  else (game ?? chooser).readAloud();
}

/** @type {Send} */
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
  byId("game").hidden = phase !== "playing" && phase !== "over";
}

/** @param {any} latest */
function onView(latest) {
  view = latest;
  if (!view.game) {
    show("lobby");
    lobby.update(latest);
  } else if (view.game.phase === "choosing") {
    show("choosing");
    chooser.update(view);
  } else {
    playOn();
  }
}

function playOn() {
  const cameFrom = document.body.dataset.phase;
  if (!isEnding) show("playing");
  game ??= createGame(view, send, absence, link);
  game.update(view);
  if (cameFrom === "choosing") {
    play("shuffle");
    game.focus();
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
  else setTimeout(end, LAST_ROUND_MS[board.ending ?? "left"]);
}

/**
 * @param {import("../table/connection.js").View} lobbyView
 * @param {(settings: object) => void} change
 */
function houseRules({ table: { settings }, you }, change) {
  const input = h("input", {
    type: "checkbox",
    "data-key": "calm",
    checked: settings.calm_between_rounds,
    disabled: !you.host,
    onchange: ({ currentTarget }) => change({ calm_between_rounds: currentTarget.checked }),
  });
  return h(
    "div",
    { class: "stack", "--gap": "0.5rem" },
    h("h2", {}, msg("Tonight")),
    h("p", {}, msg("You play one character each, and score together.")),
    h("p", {}, rich(msg("Deck: <strong>{deck}</strong>"), { deck: settings.deck_title })),
    h("label", { class: "check" }, input, msg("House rule: start every round calm")),
    settings.unranked && h("p", { class: "muted" }, setsNoRecord(settings.unranked)),
  );
}
