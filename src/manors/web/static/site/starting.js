/** Buttons that open a table or a challenge, and the memory of which games this browser has played. */

import { openChallenge, openTable } from "../api.js";
import { complain } from "../ui/toast.js";

const OPENERS = "[data-table], [data-challenge]";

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

/** @param {HTMLButtonElement} button Its `data-table` or `data-challenge` is the request. The fields of its form join the settings. */
async function start(button) {
  const { table, challenge, query } = button.dataset;
  const request = JSON.parse(table ?? challenge ?? "");
  if (button.form) Object.assign(request.settings, Object.fromEntries(new FormData(button.form)));
  button.setAttribute("aria-busy", "true");
  try {
    await (table ? openTable(request, query) : openChallenge(request));
    if (table) rememberPlaying(request.game);
  } catch (error) {
    button.removeAttribute("aria-busy");
    complain(error);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest(OPENERS);
  if (button instanceof HTMLButtonElement) start(button);
});

// The Back button may bring the page back just as it was left.
addEventListener("pageshow", () => {
  for (const button of document.querySelectorAll(OPENERS)) button.removeAttribute("aria-busy");
});
