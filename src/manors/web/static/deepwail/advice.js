/** Getting advice from the server, which may have to solve the game first. */

import { api, Refusal } from "../api.js";

/**
 * @typedef {object} Option
 * @property {import("./types.js").Action} action
 * @property {string} label
 * @property {number} worth
 * @property {number} loss
 * @property {boolean} best
 * @property {boolean} costly
 */

/**
 * @typedef {{status: "ready", state: number, exact: boolean, risk: number | null, why: string, options: Option[]}} Advice
 * @typedef {{status: "solving", progress: number, ahead: number}} Solving
 * @typedef {{status: "failed", reason: string}} Failed
 * @typedef {Advice | Solving | Failed} Answer
 */

const POLL_MS = { solving: 500, failed: 5000, ready: 100 };

/**
 * @param {string} tableId
 * @param {() => void} onChange
 */
export function createAdviser(tableId, onChange) {
  /** The state that advice is wanted for. @type {number | null} */
  let wanted = null;
  /** @type {Answer | null} */
  let answer = null;
  /** @type {Promise<void>} */
  let asking = Promise.resolve();
  let timer = 0;

  /** @param {number} state */
  async function ask(state) {
    /** @type {Answer} */
    const received = await api("GET", `/api/deepwail/tables/${tableId}/advice`).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return { status: "failed", reason: error.message };
    });
    if (wanted !== state) return;
    const isOutdated = received.status === "ready" && received.state !== state;
    if (!isOutdated) answer = received;
    if (isOutdated || received.status !== "ready") {
      clearTimeout(timer);
      timer = setTimeout(() => ask(state), POLL_MS[received.status]);
    }
    onChange();
  }

  return {
    /** @param {number | null} state */
    want(state) {
      if (state === wanted) return;
      wanted = state;
      clearTimeout(timer);
      if (state === null || answer?.status === "ready") answer = null;
      if (state !== null) asking = ask(state);
    },
    answer: () => answer,
    /** Resolves once the server has answered about the wanted state, if only with its progress. */
    heard: () => asking,
  };
}

/**
 * Passing lets the partner leave, so it is worth what leaving is.
 * @param {Advice} advice
 * @param {import("./types.js").Offer} offer
 */
export function optionFor(advice, { move }) {
  const { kind, target } = move.action ?? { kind: move.type === "pass" ? "leave" : "", target: null };
  return advice.options.find(({ action }) => action.kind === kind && action.target === target);
}

/**
 * A figure that says so if it is not exact.
 * @param {Advice} advice
 * @param {number} ep
 */
export const figure = (advice, ep) => `${advice.exact ? "" : "about "}${ep.toFixed(ep > 0 && ep < 0.05 ? 3 : 1)}`;
