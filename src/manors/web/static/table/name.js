/** The name page: check the name, then really navigate to the table. The answer travels in the fragment. */

import { api, secureLink } from "../api.js";
import { byId } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (byId("naming"));
const field = /** @type {HTMLInputElement | HTMLSelectElement | null} */ (document.getElementById("name"));
const { code, table, seat, readyMade, secureUrl, secondSeat } = form.dataset;

/** A ready-made name that was left as it is goes by its key, so that each player reads it in their language. */
function answer() {
  if (!field) return new URLSearchParams();
  const { was = "" } = field.dataset;
  const isChosen = field instanceof HTMLSelectElement;
  if (readyMade && field.value === (isChosen ? readyMade : was))
    return new URLSearchParams(seat ? {} : { ready_made: readyMade });
  return new URLSearchParams({ [isChosen ? "ready_made" : "name"]: field.value, ...(seat && { was }) });
}

/** @param {URLSearchParams} chosen */
async function remember(chosen) {
  if (!chosen.has("name") || secondSeat) return;
  chosen.set("name", (await api("PUT", "/api/me/name", { name: chosen.get("name") })).name);
}

/** @param {URLSearchParams} chosen */
async function tableUrl(chosen) {
  const path = table ? `/t/${table}` : (await api("POST", "/api/join", { code })).url;
  return String(chosen) ? `${path}#${chosen}` : path;
}

/**
 * A guest joins over HTTPS, and one who has a seat already takes it along.
 * @param {URLSearchParams} chosen
 */
async function secureWayIn(chosen) {
  return seat ? secureLink(secureUrl, await tableUrl(chosen)) : `${secureUrl}/j/${code}#${chosen}`;
}

/** @param {Error} error */
function fail(error) {
  byId("problem").textContent = error.message;
  field?.setAttribute("aria-invalid", "true");
  field?.focus();
}

/** @param {string | null | undefined} way "tilt", "touch" or "watch". */
async function enter(way) {
  const chosen = way === "watch" ? new URLSearchParams() : answer();
  await remember(chosen);
  location.assign(await (way === "tilt" ? secureWayIn : tableUrl)(chosen));
}

/** @param {URLSearchParams} chosen What was answered on this page's HTTP twin. */
async function arrive(chosen) {
  history.replaceState(null, "", location.pathname);
  if (field) field.value = chosen.get("name") ?? field.value;
  await remember(chosen);
  location.replace(await tableUrl(chosen));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(form.querySelector("[type=submit]")?.getAttribute("value")).catch(fail);
});
for (const button of form.querySelectorAll("button[type=button][value]")) {
  button.addEventListener("click", () => enter(button.getAttribute("value")).catch(fail));
}
const carried = new URLSearchParams(location.hash.slice(1));
if (code && field && (carried.has("name") || carried.has("ready_made"))) arrive(carried).catch(fail);
