/** Following a private link. Its token is in the fragment, which no server log sees, and stays there for a reload. */

import { api } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { msg, rich } from "../ui/messages.js";
import { showLink } from "./link-field.js";

// The name page sends a seated player this way to HTTPS, and on to their table.
const table = new URLSearchParams(location.search).get("next")?.match(/^\/t\/\w+(#.*)?$/)?.[0];
const link = () => ({ token: location.hash.slice(1) });
const goOn = () => location.replace(table ?? "/");

/** @param {string} id */
function show(id) {
  for (const step of byId("steps").children) step.toggleAttribute("hidden", step.id !== id);
}

/** @param {import("../api.js").Refusal} refusal */
function fail({ code, message }) {
  const step = ["stale", "malformed"].includes(code) ? "spent" : "failed";
  fill(byId(`${step}-reason`), message);
  show(step);
}

const follow = () => api("POST", "/api/me/link/follow", link()).then(goOn, fail);

/** @param {{is_own?: boolean, is_unused?: boolean, needs_consent?: boolean, name?: string | null}} found */
function decide({ is_own, is_unused, needs_consent, name }) {
  if (is_own && is_unused && !table) {
    show("own");
    showLink(location.href);
  } else if (needs_consent) {
    const whose = name
      ? rich(msg("This private link belongs to <strong>{name}</strong>."), { name: h("bdi", {}, name) })
      : msg("This private link belongs to another browser.");
    fill(byId("owner"), whose);
    show("asking");
  } else follow();
}

function inspect() {
  show("waiting");
  api("POST", "/api/me/link/inspect", link()).then(decide, fail);
}

byId("follow").addEventListener("click", follow);
byId("retry").addEventListener("click", inspect);
addEventListener("hashchange", inspect);
inspect();
