/** The form that sets up a game. */

import { openTable } from "../api.js";
import { byId, fill } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (byId("new-game"));

/** @param {string} name */
const field = (name) => String(new FormData(form).get(name) ?? "").trim();

/** A part with `data-when="field=one two"` applies only while that field has one of those values. */
function showWhatApplies() {
  for (const part of /** @type {NodeListOf<HTMLFieldSetElement>} */ (form.querySelectorAll("[data-when]"))) {
    const [name, values] = (part.dataset.when ?? "").split("=");
    part.hidden = part.disabled = !values.split(" ").includes(field(name));
  }
}

function table() {
  const [mode, players] = [field("mode"), field("players")];
  const settings = {
    mode: mode === "tutor" ? "normal" : mode,
    tutor: mode === "tutor",
    deck: field("deck") || undefined,
    calm_between_rounds: Boolean(field("calm")),
    seed: field("seed") ? Number(field("seed")) : undefined,
  };
  const names = players === "shared" ? [field("first"), field("second")] : [field("own")];
  const seats = names.map((name) => (name ? { name } : {}));
  return { game: "deepwail", settings, seats, start: players !== "apart" };
}

/** @param {Parameters<typeof openTable>[0]} request */
const begin = (request) =>
  openTable(request).catch((error) => fill(byId("problem"), error.message).scrollIntoView({ block: "center" }));

form.addEventListener("change", showWhatApplies);
addEventListener("pageshow", showWhatApplies);
showWhatApplies();
form.addEventListener("submit", (event) => {
  event.preventDefault();
  begin(table());
});
byId("learn").addEventListener("click", () => begin({ game: "deepwail", settings: { mode: "tutorial" }, start: true }));
