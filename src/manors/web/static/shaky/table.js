/** The Shaky Manor table. Views redraw the words, frames move the boxes, and the hands steer them. */

import { api } from "../api.js";
import { byId, fill, h, patch } from "../dom.js";
import { connect } from "../table/connection.js";
import { createLobby } from "../table/lobby.js";
import { icon } from "../ui/icons.js";
import { msg } from "../ui/messages.js";
import { isSheetOpen } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { createBoxes } from "./boxes.js";
import { createKnocks, cue } from "./cues.js";
import { decodeFrame } from "./frame.js";
import { matchSettings, seatHelp } from "./house-rules.js";
import { createDevices } from "./input/devices.js";
import { createLag, lagBadge } from "./lag.js";
import { createLegend } from "./legend.js";
import { createGesture } from "./lessons.js";
import { createNotes } from "./notes.js";
import { createOverlays } from "./overlays.js";
import { createWakeLock } from "./platform.js";
import { createPlayback } from "./playback.js";
import { createPrompt } from "./prompt.js";
import { createSteering } from "./steering.js";
import { createTableCards } from "./table-cards.js";
import { IS_BIG_SCREEN, isForAudience, liveCall, offers, phaseOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {View} view */
function showCode({ table }) {
  const code = [h("span", { class: "label muted" }, msg("Join code")), h("b", { translate: "no" }, table.code)];
  const locked = [icon("lock"), h("span", { class: "label" }, msg("The table is locked"))];
  patch(byId("pinned-code"), table.locked ? locked : code).hidden = !IS_BIG_SCREEN || !table.code;
}

/** @param {import("./types.js").Plan} plan */
function openTable(plan) {
  const table = byId("table");
  /** @type {View} */
  let view;
  /** @type {import("./frame.js").Frame | null} */
  let shownFrame = null;
  /** @type {import("./input/devices.js").Device} */
  let device = "keys";
  /** It is fetched when it is first opened. @type {ReturnType<typeof import("./menu.js").createMenu> | undefined} */
  let menu;
  let clock = 0;
  let lastDrawn = 0;

  const playback = createPlayback();
  const link = connect(table.dataset.table ?? "", {
    onView,
    onFrame: (buffer) => playback.add(decodeFrame(buffer, plan), performance.now()),
    onStatus(status) {
      lag.hear(status);
      boxes.showCloseness(status.closeness ?? null);
    },
  });
  const devices = createDevices({
    wantsKeys: () => !isSheetOpen() && phaseOf(view) !== "over",
    onGrab: () => byId("overlay").querySelector("button") || byId("stage").focus({ preventScroll: true }),
    onAct: act,
    onPause: togglePause,
    onStep: (step) => overlays.moveFocus(step),
    onChange: () => view && redraw(),
  });
  const boxes = createBoxes(plan, playback, devices, act);
  const again = () => link.command("again").catch(complain);
  const overlays = createOverlays(plan, { make, again, link, endWith: boxes.endWith });
  const prompt = createPrompt(plan, make);
  const notes = createNotes(plan);
  const steering = createSteering(link, boxes.controls, playback);
  const lag = createLag(link);
  const showLegend = createLegend(devices);
  const showCards = createTableCards(plan);
  const showGesture = createGesture(boxes);
  const keepAwake = createWakeLock();
  const knocks = createKnocks(plan, devices.buzz);
  const lobby = createLobby(byId("lobby"), link, {
    settings: (shown, change) => matchSettings(plan, shown, change),
    seatNote: lagBadge,
    seatOptions: seatHelp,
  });

  /** @param {import("./view.js").Offer} offer */
  function make({ seat, action }) {
    const tick = action.type === "call" ? { tick: shownFrame?.tick ?? 0 } : {};
    const move = { ...action, ...tick, round: view.game?.round, phase: view.game?.phase };
    // A move that the game has overtaken needs no message: the new view says what happened.
    link.move(seat, move).catch((refusal) => refusal.code === "stale" || complain(refusal));
  }

  /** @param {number} seat Whose one button was pressed: it readies, flips, calls or picks, as the phase has it. */
  function act(seat) {
    if (overlays.isFresh()) return;
    const own = (/** @type {import("./types.js").OfferedAction["type"]} */ type) =>
      offers(view, type).find((offer) => offer.seat === seat);
    const offer = own("resume") ?? own("flip") ?? liveCall(view, seat, clock);
    if (offer) make(offer);
    else if (own("add") || phaseOf(view) === "over") overlays.press();
    else if (!view.game && !view.you.host)
      link.command("ready", { seat, ready: !view.table.seats[seat].ready }).catch(complain);
  }

  function togglePause() {
    const [offer] = [...offers(view, "pause"), ...offers(view, "resume")];
    if (offer) make(offer);
  }

  async function openMenu() {
    const { createMenu } = await import("./menu.js");
    menu ??= createMenu(devices.sensors, link);
    if (!isSheetOpen()) menu.open(view);
  }

  function redraw() {
    const { game, you } = view;
    Object.assign(table.dataset, {
      phase: phaseOf(view),
      game: game?.game ?? "",
      host: you.host,
      lesson: game?.lesson?.id ?? "",
      screen: isForAudience(view) ? "big" : you.seats.length > 1 ? "shared" : "own",
    });
    byId("loading").hidden = true;
    table.hidden = false;
    byId("pause").hidden = !offers(view, "pause").length;
    byId("lobby").hidden = game !== null;
    if (!game) lobby.update(view);
    keepAwake(phaseOf(view) !== "over");
    devices.seat(you.seats);
    device = devices.device();
    prompt.update(view, device);
    showCards(game);
    showLegend(view);
    notes.update(view);
    showCode(view);
    steering.update(view);
    lag.update(view);
    boxes.update(view);
    menu?.update(view);
  }

  /** @param {View} next */
  function onView(next) {
    // Every part of the page holds this one plan, and the host may choose another manor in the lobby.
    Object.assign(plan, next.table.settings.plan);
    if (view) cue(plan, view, next);
    else start();
    view = next;
    redraw();
  }

  /** @param {number} now */
  function draw(now) {
    requestAnimationFrame(draw);
    devices.poll();
    shownFrame = playback.advance(now);
    clock = shownFrame && shownFrame.step === view.game?.step ? shownFrame.clock : 0;
    if (shownFrame) knocks(view, shownFrame);
    boxes.draw(view, clock, (now - lastDrawn) / 1000, notes.ghost(view, clock + playback.past()));
    prompt.draw(view, clock);
    overlays.draw(view, clock);
    showGesture(view, device);
    lastDrawn = now;
  }

  function start() {
    requestAnimationFrame(draw);
    byId("pause").addEventListener("click", togglePause);
    byId("menu").addEventListener("click", () => openMenu().catch(complain));
    // On a big screen and on a phone held sideways, the words share the header with its buttons.
    const tools = /** @type {HTMLElement} */ (byId("menu").parentElement);
    new ResizeObserver(() => table.style.setProperty("--tools-width", `${tools.offsetWidth}px`)).observe(tools);
    devices.sensors.resume();
  }
}

api("GET", "/api/shaky/plan").then(openTable, (refusal) => {
  fill(byId("loading"), refusal.message, h("a", { class: "button primary", href: location.href }, msg("Try again")));
});
