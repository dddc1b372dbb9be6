/** Following a private link. Its token is in the fragment, which no server log sees. */

import { api } from "../api.js";
import { byId } from "../dom.js";

const token = location.hash.slice(1);
history.replaceState(null, "", location.pathname);

/** @param {string} id */
function show(id) {
  for (const part of ["waiting", "asking", "failed"]) byId(part).hidden = part !== id;
}

/** @param {Error} error */
function fail(error) {
  byId("reason").textContent = error.message;
  show("failed");
}

async function follow() {
  await api("POST", "/api/me/link/follow", { token });
  location.replace("/");
}

async function inspect() {
  const { name, needs_consent } = await api("POST", "/api/me/link/inspect", { token });
  if (!needs_consent) return follow();
  if (name) byId("owner").textContent = name;
  show("asking");
}

byId("follow").addEventListener("click", () => follow().catch(fail));
inspect().catch(fail);
