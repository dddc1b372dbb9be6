/** Buttons that open a table, and the memory of which games this browser has met. */

import { api } from "../api.js";
import { complain } from "../ui/toast.js";

/** @param {string} game */
export function hasMet(game) {
  try {
    return localStorage.getItem(`manors.met.${game}`) !== null;
  } catch {
    return false;
  }
}

/** @param {string} game */
export function meet(game) {
  try {
    localStorage.setItem(`manors.met.${game}`, "yes");
  } catch {
    // Where storage is refused, the lesson is offered again.
  }
}

/** @param {HTMLElement} button Its `data-table` is the request. A game chosen in the same sheet joins it. */
async function start(button) {
  const table = JSON.parse(button.dataset.table ?? "");
  const chosen = button.closest(".sheet")?.querySelector("input[name=game]:checked");
  if (chosen instanceof HTMLInputElement) table.settings.game = chosen.value;
  button.setAttribute("aria-busy", "true");
  try {
    const { url } = await api("POST", "/api/tables", table);
    meet(table.game);
    location.assign(url + (button.dataset.query ?? ""));
  } catch (error) {
    button.removeAttribute("aria-busy");
    complain(error);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-table]");
  if (button instanceof HTMLElement && !document.querySelector("[data-table][aria-busy]")) start(button);
});

// The Back button may bring the page back just as it was left.
addEventListener("pageshow", () => document.querySelector("[data-table][aria-busy]")?.removeAttribute("aria-busy"));
