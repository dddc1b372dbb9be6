/** Stopping the server. */

import { api } from "../api.js";
import { byId } from "../dom.js";
import { complain } from "../ui/toast.js";

async function quit() {
  await api("POST", "/api/quit");
  byId("asking").hidden = true;
  for (const links of document.querySelectorAll("header, footer")) links.remove(); // They lead nowhere now.
  byId("stopped").hidden = false;
  byId("stopped").focus();
}

byId("quit").addEventListener("click", () => quit().catch(complain));
