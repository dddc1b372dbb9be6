/** Buttons that open a table, and the memory of which games this browser has played. */

import { api } from "../api.js";
import { complain } from "../ui/toast.js";

/** @param {string} game */
export function hasPlayed(game) {
  try {
    return localStorage.getItem(`manors.met.${game}`) !== null;
  } catch {
    return false;
  }
}

/** @param {string} game */
function rememberPlaying(game) {
  try {
    localStorage.setItem(`manors.met.${game}`, "yes");
  } catch {
    // Where storage is refused, the lesson is offered again.
  }
}

/** @param {HTMLButtonElement} button Its `data-table` is the request. The fields of its form join the settings. */
async function start(button) {
  const table = JSON.parse(button.dataset.table ?? "");
  if (button.form) Object.assign(table.settings, Object.fromEntries(new FormData(button.form)));
  button.setAttribute("aria-busy", "true");
  try {
    const { url } = await api("POST", "/api/tables", table);
    rememberPlaying(table.game);
    location.assign(url + (button.dataset.query ?? ""));
  } catch (error) {
    button.removeAttribute("aria-busy");
    complain(error);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-table]");
  if (button instanceof HTMLButtonElement && !document.querySelector("[data-table][aria-busy]")) start(button);
});

// The Back button may bring the page back just as it was left.
addEventListener("pageshow", () => document.querySelector("[data-table][aria-busy]")?.removeAttribute("aria-busy"));
