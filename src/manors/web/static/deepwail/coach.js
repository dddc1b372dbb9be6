/** The coach at the table: advice on request or always, the tutor's "are you sure?", and retrying a mistake. */

import { h, patch } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { msg } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { createAdviser, weigh } from "./advice.js";
import { goalButton, goalInWords } from "./goal.js";
import { badge, fullAdvice, givesUp, progress, risk, shortAdvice } from "./report.js";
import { judgeRetry } from "./retry.js";

/** @typedef {import("./types.js").OfferJson} Offer */
/** @typedef {import("./table.js").View} View */

/**
 * @param {View} first
 * @param {import("./table.js").Send} send
 * @param {{note: HTMLElement, buttons: () => Map<HTMLElement, Offer>, refit: () => void}} prompt
 *   Where advice also shows in short.
 */
export function createCoach(first, send, { note, buttons, refit }) {
  const { id, settings } = first.table;
  let view = first;
  let game = first.game;
  const switches = { always: settings.mode === "kitchen", tutor: Boolean(settings.tutor), ...recall(id) };
  /** @type {number | null} */
  let askedAt = null;
  let announced = "";
  let playsUnchecked = false;
  const adviser = createAdviser(id, draw);
  const goal = h("div");
  const report = h("div", { class: "coach-report stack", tabindex: -1 });
  const asker = h("button", { type: "button", class: "button wide", onclick: ask }, icon("bulb"), msg("Ask the coach"));
  const controls = h(
    "div",
    {},
    asker,
    toggle("always", msg("Advise on every move")),
    toggle("tutor", msg("Tutor: check before a costly move")),
  );
  const panel = h("div", { class: "coach" }, game.no_coach ? h("p", {}, game.no_coach) : [goal, report, controls]);

  /** Advice is a move in the log, because it costs everyone at the table their record. */
  async function consent() {
    if (game.advised) return true;
    const text = `${priceOfAdvice()} ${msg("The review after the game is always free.")}`;
    const isFree = game.unranked && !settings.challenge?.counts;
    const isSure = isFree || (await confirmSheet({ title: msg("Take advice?"), text, yes: msg("Take advice") }));
    return Boolean(isSure) && send({ type: "advice" });
  }

  function priceOfAdvice() {
    if (settings.challenge) return msg("With the coach’s help, this try is marked on the board, and not ranked.");
    if (game.partners) return msg("With the coach’s help, the score sets no record for either of you.");
    return msg("With the coach’s help, the score sets no record this time.");
  }

  async function ask() {
    if (!(await consent())) return;
    askedAt = game.state;
    follow();
  }

  /**
   * @param {"always" | "tutor"} name
   * @param {string} words
   */
  function toggle(name, words) {
    const input = h("input", { type: "checkbox", checked: switches[name] });
    input.addEventListener("change", async () => {
      input.checked = input.checked && (await consent());
      switches[name] = input.checked;
      remember(id, switches);
      follow();
    });
    return h("label", { class: "check" }, input, words);
  }

  const isShown = () => switches.always || askedAt === game.state;

  const isTaught = () => Boolean(game.lesson) && !game.retrying;

  function follow() {
    const isPossible = game.advised && !game.no_coach && game.phase === "playing" && !isTaught();
    const isWanted = isPossible && (isShown() || switches.tutor || game.retrying);
    adviser.want(isWanted ? game.state : null, game.goal?.target);
    draw();
  }

  function draw() {
    const answer = adviser.answer();
    const advice = answer?.status === "ready" && isShown() && answer.options.length ? answer : null;
    const waiting = answer && answer.status !== "ready" ? answer : null;
    if (advice && document.activeElement === asker) report.focus();
    asker.hidden = switches.always || Boolean(advice);
    const aim = game.goal && h("p", { class: "muted" }, goalInWords(game.goal));
    const lesson = isTaught() && h("p", {}, msg("The lesson chooses these moves. The coach joins in after it."));
    patch(goal, game.goal_is_open ? goalButton(view, send) : aim, lesson);
    patch(report, advice ? fullAdvice(advice) : waiting && progress(waiting, switches.tutor));
    patch(
      note,
      advice ? shortAdvice(advice) : waiting && progress(waiting, switches.tutor),
      game.goal_is_open && goalButton(view, send),
    );
    for (const [button, offer] of buttons()) {
      button.querySelector(".worth")?.remove();
      const weight = advice && weigh(advice, offer, game.offers);
      button.classList.toggle("advised", Boolean(weight));
      if (weight) button.append(h("span", { class: weight.loss ? "worth" : "worth best" }, badge(advice, weight.loss)));
    }
    refit();
    const spoken = advice ? msg("Coach: {advice}", { advice: `${advice.why} ${risk(advice)}` }) : "";
    if (spoken && spoken !== announced) announce(spoken);
    announced = spoken;
  }

  /**
   * Whether to go ahead with a move, once the coach has had its say.
   * @param {Offer} offer
   */
  async function approves(offer) {
    const hasChoice = game.offers.length > 1 || offer.move.action?.kind === "ability";
    if (!game.retrying && !(switches.tutor && hasChoice && !isTaught())) return true;
    await (game.retrying ? adviser.settled() : adviser.heard());
    const advice = adviser.answer();
    if (advice?.status !== "ready") return !game.retrying && goesOnUnchecked();
    const weight = weigh(advice, offer, game.offers);
    if (!weight) return !game.retrying;
    if (game.retrying) return judgeRetry(advice, offer.label, weight.loss, settings.retry);
    if (weight.loss < advice.costly_loss) return true;
    const better = weight.isBestOfAll ? advice.why : msg("Better: {move}", { move: weight.better.label });
    const text = `${givesUp(advice, offer.label, weight.loss)} ${better}`;
    const [yes, no] = [msg("Do it anyway"), msg("Think again")];
    return confirmSheet({ title: msg("Are you sure?"), text, yes, no, danger: true });
  }

  /** Asked once. After a yes, the line of progress is the only reminder. */
  async function goesOnUnchecked() {
    playsUnchecked ||= await confirmSheet({
      title: msg("The tutor is still thinking"),
      text: msg("It cannot check this move yet. If you play on, it joins in as soon as it is ready."),
      yes: msg("Play on"),
      no: msg("Wait"),
    });
    return playsUnchecked;
  }

  return {
    panel,
    approves,
    /** @param {View} latest */
    update(latest) {
      view = latest;
      game = view.game;
      controls.hidden = game.phase === "over" || !view.you.seats.length || isTaught();
      follow();
    },
  };
}

/**
 * The switches last for one table, so that the next game starts with its record intact.
 * @param {string} id
 * @returns {{always?: boolean, tutor?: boolean}}
 */
function recall(id) {
  try {
    return JSON.parse(sessionStorage.getItem(`coach ${id}`) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {string} id
 * @param {object} switches
 */
function remember(id, switches) {
  try {
    sessionStorage.setItem(`coach ${id}`, JSON.stringify(switches));
  } catch {
    // Storage may be switched off. The switches then last until a reload.
  }
}
