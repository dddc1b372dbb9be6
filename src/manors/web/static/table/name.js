/** The name page: check the name, then really navigate to the table. */

import { api } from "../api.js";
import { byId } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (byId("naming"));
const field = /** @type {HTMLInputElement | null} */ (document.getElementById("name"));
const { code, table, seat, secureUrl, secondSeat } = form.dataset;

/** @param {string | undefined} way "tilt", "touch" or "watch". */
async function enter(way) {
  try {
    const answer = new URLSearchParams(seat && field ? { was: field.defaultValue } : {});
    if (way !== "watch" && field) {
      const name = secondSeat ? field.value : (await api("PUT", "/api/me/name", { name: field.value })).name;
      answer.set("name", name);
    }
    const path = table ? `/t/${table}` : (await api("POST", "/api/join", { code })).url;
    location.assign(`${way === "tilt" ? secureUrl : ""}${path}${answer.has("name") ? `#${answer}` : ""}`);
  } catch (error) {
    byId("problem").textContent = /** @type {Error} */ (error).message;
    field?.setAttribute("aria-invalid", "true");
    field?.focus();
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(form.querySelector("[type=submit]")?.getAttribute("value") ?? undefined);
});
for (const button of form.querySelectorAll("button[type=button][value]")) {
  button.addEventListener("click", () => enter(button.getAttribute("value") ?? undefined));
}
