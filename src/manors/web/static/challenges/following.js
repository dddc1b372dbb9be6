/** Keeping up with a challenge. It is asked for again and again, so any node can answer. */

import { api, Refusal } from "../api.js";
import { complain } from "../ui/toast.js";

/** @typedef {import("./types.js").ChallengeView} ChallengeView */

/**
 * @param {string} id
 * @param {number} everyMs
 * @param {(view: ChallengeView) => void} show Called whenever it has changed.
 * @returns {{refresh: () => Promise<void>, showMore: () => Promise<void>}}
 */
export function follow(id, everyMs, show) {
  let pages = 1;
  let asked = 0;
  let shown = "";
  let timer = 0;
  let isFailing = false;

  async function load() {
    /** @type {ChallengeView} */
    const view = await api("GET", `/api/challenges/${id}`);
    for (let page = 1; page < pages && view.next; page++) {
      const more = await api("GET", `/api/challenges/${id}?after=${view.next}`);
      Object.assign(view, { board: [...view.board, ...more.board], next: more.next });
    }
    return view;
  }

  async function refresh() {
    const mine = ++asked;
    clearTimeout(timer);
    try {
      const view = await load();
      if (mine !== asked) return;
      isFailing = false;
      if (JSON.stringify(view) !== shown) show(view);
      shown = JSON.stringify(view);
    } catch (error) {
      if (mine !== asked) return;
      // The page that is sent for a deleted challenge says so.
      if (error instanceof Refusal && error.code === "missing" && pages === 1 && !isFailing) location.reload();
      else if (!isFailing) complain(error);
      isFailing = true;
    }
    timer = setTimeout(() => document.hidden || refresh(), everyMs * pages);
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  refresh();
  return {
    refresh,
    showMore() {
      pages++;
      return refresh();
    },
  };
}
