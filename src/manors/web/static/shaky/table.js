/** The Shaky Manor table. Views redraw the words, frames move the boxes, and a timer sends what the hands do. */

import { api } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { connect } from "../table/connection.js";
import { createLobby } from "../table/lobby.js";
import { isSheetOpen } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { createBoxes } from "./boxes.js";
import { showChallenge } from "./challenge.js";
import { createRattle, cue } from "./cues.js";
import { createWakeLock } from "./device.js";
import { decodeFrame, TICKS_PER_SECOND } from "./frame.js";
import { createHands } from "./hands.js";
import { houseRules } from "./house-rules.js";
import { createLegend } from "./legend.js";
import { openMenu } from "./menu.js";
import { createMoments } from "./moments.js";
import { createPlayback } from "./playback.js";
import { createPrompt } from "./prompt.js";
import { createSidelines } from "./sidelines.js";
import { createSteering } from "./steering.js";
import { isForAudience, offers, phaseOf } from "./view.js";

/** @typedef {import("./view.js").View} View */

/** @param {import("./view.js").Plan} plan */
function openTable(plan) {
  const table = byId("table");
  /** @type {View} */
  let view;
  /** @type {import("./frame.js").Frame | null} */
  let shownFrame = null;
  let lastDrawn = 0;

  const playback = createPlayback();
  const link = connect(table.dataset.table ?? "", {
    onView,
    onFrame: (buffer) => playback.add(decodeFrame(buffer, plan), performance.now()),
  });
  const hands = createHands({
    wantsKeys: () => !isSheetOpen() && phaseOf(view) !== "over",
    onGrab: () => byId("moment").querySelector("button") || byId("stage").focus({ preventScroll: true }),
    onAct: act,
    onPause: togglePause,
    onStep: (step) => moments.moveFocus(step),
    onChange: () => view && redraw(),
  });
  const boxes = createBoxes(plan, playback, hands, act);
  const again = () => link.command("again").catch(complain);
  const moments = createMoments(plan, { make, again, sideAwayFrom: boxes.sideAwayFrom });
  const prompt = createPrompt(plan, make);
  const sidelines = createSidelines(plan);
  const steer = createSteering(link, boxes.grip);
  const showLegend = createLegend(hands);
  const keepAwake = createWakeLock();
  const rattle = createRattle(hands.buzz);
  const lobby = createLobby(byId("lobby"), link, houseRules(link));

  /** @param {import("./view.js").Offer} offer */
  function make({ seat, action }) {
    const tick = action.type === "call" ? { tick: shownFrame?.tick ?? 0 } : {};
    const move = { ...action, ...tick, round: view.game?.round, phase: view.game?.phase };
    // A move that the game has overtaken needs no message: the new view says what happened.
    link.move(seat, move).catch((refusal) => refusal.code === "stale" || complain(refusal));
  }

  /** @param {number} seat Whose one button was pressed: it readies, flips, calls or picks, as the phase has it. */
  function act(seat) {
    const own = (/** @type {string} */ type) => offers(view, type).find((offer) => offer.seat === seat);
    const offer = own("resume") ?? own("flip") ?? own("call");
    if (offer) make(offer);
    else if (own("add") || phaseOf(view) === "over") moments.press();
    else if (!view.game && !view.you.host)
      link.command("ready", { seat, ready: !view.table.seats[seat].ready }).catch(complain);
  }

  function togglePause() {
    const [offer] = [...offers(view, "pause"), ...offers(view, "resume")];
    if (offer) make(offer);
  }

  function redraw() {
    const { game, you } = view;
    Object.assign(table.dataset, {
      phase: phaseOf(view),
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
    hands.seat(you.seats);
    prompt.update(view, hands.device());
    showChallenge(plan, game);
    showLegend(view);
    sidelines.update(view);
    boxes.update(view);
    // On a phone held sideways, the words share the header with these buttons.
    table.style.setProperty("--tools-width", `${byId("menu").parentElement?.offsetWidth}px`);
  }

  /** @param {View} next */
  function onView(next) {
    if (view) cue(view, next);
    else start();
    view = next;
    redraw();
  }

  /** @param {number} now */
  function draw(now) {
    requestAnimationFrame(draw);
    hands.poll();
    shownFrame = playback.advance(now);
    const clock = shownFrame && shownFrame.step === view.game?.step ? shownFrame.clock : 0;
    if (shownFrame) rattle(view, shownFrame);
    boxes.draw(view, clock, (now - lastDrawn) / 1000, sidelines.ghost(view, clock + playback.past()));
    prompt.draw(view, clock);
    moments.draw(view, clock);
    lastDrawn = now;
  }

  function start() {
    requestAnimationFrame(draw);
    // Sensors report only changes, so a timer sends.
    setInterval(() => steer(view), 1000 / TICKS_PER_SECOND);
    byId("pause").addEventListener("click", togglePause);
    byId("menu").addEventListener("click", () => openMenu(view, hands.sensors, link));
    hands.sensors.resume();
  }
}

api("GET", "/api/shaky/plan").then(openTable, (refusal) => {
  fill(byId("loading"), refusal.message, h("a", { class: "button primary", href: location.href }, "Try again"));
});
