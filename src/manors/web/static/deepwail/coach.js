/** The coach at the table: advice on request or always, the tutor's "are you sure?", and retrying a mistake. */

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { confirmSheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";
import { createAdviser, figure, optionFor } from "./advice.js";
import { fullAdvice, progress, risk, shortAdvice, verdict } from "./report.js";
import { judgeRetry } from "./retry.js";

/** @typedef {import("./types.js").Offer} Offer */
/** @typedef {import("./types.js").View} View */

/**
 * @param {View} first
 * @param {import("./types.js").Send} send
 * @param {{note: HTMLElement, buttons: () => Map<HTMLElement, Offer>, refit: () => void}} prompt
 *   Where advice also shows in short.
 */
export function createCoach(first, send, { note, buttons, refit }) {
  const { id, settings } = first.table;
  let game = first.game;
  const switches = { always: settings.mode === "kitchen", tutor: Boolean(settings.tutor), ...recall(id) };
  /** @type {number | null} */
  let askedAt = null;
  let announced = "";
  let playsUnchecked = false;
  const adviser = createAdviser(id, draw);
  const report = h("div", { class: "coach-report stack", tabindex: -1 });
  const asker = h("button", { type: "button", class: "button wide", onclick: ask }, icon("bulb"), "Ask the coach");
  const controls = h(
    "div",
    {},
    asker,
    toggle("always", "Advise on every move"),
    toggle("tutor", "Tutor: check before a costly move"),
  );
  const panel = h("div", { class: "coach" }, game.no_coach ? h("p", {}, game.no_coach) : [report, controls]);
  let warmedFor = "";

  /** Advice is a move in the log, because it costs everyone at the table their record. */
  async function consent() {
    if (game.advised) return true;
    const whose = game.partners ? "for either of you" : "this time";
    const text = `With the coach’s help, the score sets no record ${whose}. The review after the game is always free.`;
    const isSure = game.unranked || (await confirmSheet({ title: "Take advice?", text, yes: "Take advice" }));
    return Boolean(isSure) && send({ type: "advice" });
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

  function follow() {
    const isWanted = game.advised && !game.no_coach && game.phase === "playing";
    adviser.want(isWanted && (isShown() || switches.tutor || game.retrying) ? game.state : null);
    draw();
  }

  function draw() {
    const answer = adviser.answer();
    const advice = answer?.status === "ready" && isShown() && answer.options.length ? answer : null;
    const waiting = answer && answer.status !== "ready" ? answer : null;
    if (advice && document.activeElement === asker) report.focus();
    asker.hidden = switches.always || Boolean(advice);
    fill(report, advice ? fullAdvice(advice) : waiting && progress(waiting, switches.tutor));
    fill(note, advice ? shortAdvice(advice) : waiting && progress(waiting, switches.tutor));
    for (const [button, offer] of buttons()) {
      button.querySelector(".worth")?.remove();
      const option = advice && optionFor(advice, offer);
      button.classList.toggle("advised", Boolean(option));
      if (option) button.append(h("span", { class: option.best ? "worth best" : "worth" }, verdict(advice, option)));
    }
    refit();
    const spoken = advice ? `Coach: ${advice.why} ${risk(advice)}` : "";
    if (spoken && spoken !== announced) announce(spoken);
    announced = spoken;
  }

  /**
   * Whether to go ahead with a move, once the coach has had its say.
   * @param {Offer} offer
   */
  async function approves(offer) {
    if (!switches.tutor && !game.retrying) return true;
    if (!game.retrying && game.offers.length === 1) return true;
    await adviser.heard();
    const advice = adviser.answer();
    if (advice?.status !== "ready") {
      if (!game.retrying) return goesOnUnchecked();
      toast("The coach is still working this game out. Try again in a moment.");
      return false;
    }
    const option = optionFor(advice, offer);
    if (game.retrying) return judgeRetry(advice, option, settings.retry);
    if (!option?.costly) return true;
    const text = `“${offer.label}” gives up ${figure(advice, option.loss)} EP on average. There is a better move. ${advice.why}`;
    return confirmSheet({ title: "Are you sure?", text, yes: "Do it anyway", no: "Think again", danger: true });
  }

  /** Asked once. After a yes, the line of progress is the only reminder. */
  async function goesOnUnchecked() {
    const text = "It cannot check this move yet. If you play on, it joins in as soon as it is ready.";
    playsUnchecked ||= await confirmSheet({ title: "The tutor is still thinking", text, yes: "Play on", no: "Wait" });
    return playsUnchecked;
  }

  return {
    panel,
    approves,
    /** @param {View} view */
    update(view) {
      game = view.game;
      // Solving starts with the game and reviewing with its end, so that each is done when it is wanted.
      if (warmedFor !== game.phase && !game.no_coach && view.you.seats.length) {
        warmedFor = game.phase;
        api("POST", `/api/deepwail/tables/${id}/coach`).catch(() => {});
      }
      controls.hidden = game.phase === "over" || !view.you.seats.length;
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
