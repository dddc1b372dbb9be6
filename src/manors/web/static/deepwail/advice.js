/** Getting advice from the server, which may have to solve the game first, and weighing it for one screen. */

import { api, Refusal } from "../api.js";

/**
 * @typedef {import("./coach-types.js").OptionJson} Option
 * @typedef {import("./coach-types.js").AdviceJson} Advice
 * @typedef {{status: "solving", progress: number, ahead: number}} Solving
 * @typedef {{status: "failed", reason: string}} Failed
 * @typedef {(Advice & {status: "ready", state: number}) | Solving | Failed} Answer
 * @typedef {import("./types.js").OfferJson} Offer
 */

const POLL_MS = { solving: 500, failed: 5000, outdated: 100, chances: 1000 };

/**
 * @param {string} tableId
 * @param {() => void} onChange
 */
export function createAdviser(tableId, onChange) {
  /** @type {{state: number, target: number | undefined} | null} */
  let wanted = null;
  /** @type {Answer | null} */
  let answer = null;
  /** @type {Promise<void>} */
  let asking = Promise.resolve();
  let timer = 0;
  let onSettled = () => {};

  /** @param {NonNullable<typeof wanted>} asked */
  async function ask(asked) {
    /** @type {Answer} */
    const received = await api("GET", `/api/deepwail/tables/${tableId}/advice`).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { status: "failed", reason: error.message };
    });
    if (wanted !== asked) return;
    const reason = whyAskAgain(received, asked.state);
    if (reason !== "outdated") answer = received;
    if (reason) timer = setTimeout(() => ask(asked), POLL_MS[reason]);
    if (!reason || reason === "failed") onSettled();
    onChange();
  }

  return {
    /**
     * @param {number | null} state
     * @param {number} [target]
     */
    want(state, target) {
      if (state === (wanted?.state ?? null) && (state === null || target === wanted?.target)) return;
      wanted = state === null ? null : { state, target };
      clearTimeout(timer);
      onSettled();
      if (!wanted || answer?.status === "ready") answer = null;
      if (wanted) asking = ask(wanted);
    },
    answer: () => answer,
    /** Resolves once the server has answered about the wanted state, if only with its progress. */
    heard: () => asking,
    /** Resolves once the advice is final, or has failed, or is no longer wanted. */
    settled: () =>
      new Promise((resolve) => {
        onSettled = () => resolve(null);
        if (!wanted || (answer && !whyAskAgain(answer, wanted.state))) onSettled();
      }),
  };
}

/**
 * @param {Answer} answer
 * @param {number} state
 * @returns {keyof typeof POLL_MS | null}
 */
function whyAskAgain(answer, state) {
  if (answer.status !== "ready") return answer.status;
  if (answer.state !== state) return "outdated";
  return answer.chances_progress === undefined ? null : "chances";
}

/**
 * Passing lets the partner leave, so it is worth what leaving is.
 * @param {Advice} advice
 * @param {Offer} offer
 */
function optionFor(advice, { move }) {
  const { kind, target } = move.action ?? { kind: move.type === "pass" ? "leave" : "", target: null };
  return advice.options.find(({ action }) => action.kind === kind && action.target === target);
}

/**
 * An offer against the best that this screen can do. Only a partner can use the partner's ability.
 * @param {Advice} advice
 * @param {Offer} offer
 * @param {Offer[]} offers All that this screen has.
 * @returns {{loss: number, better: Option, isBestOfAll: boolean} | undefined}
 */
export function weigh(advice, offer, offers) {
  const option = optionFor(advice, offer);
  if (!option) return undefined;
  const own = offers.flatMap((each) => optionFor(advice, each) ?? []);
  // Someone who has only an ability on offer can also wait, and leave the move to their partner.
  const mayWait = own.every(({ action }) => action.kind === "ability");
  const better = (mayWait ? advice.options : own).reduce((a, b) => (b.loss < a.loss ? b : a), option);
  return { loss: option.loss - better.loss, better, isBestOfAll: better.best };
}
