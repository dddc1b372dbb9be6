/** Moving a player's records to another browser, and deleting them. */

import { api } from "../api.js";
import { byId } from "../dom.js";
import { msg } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { showLink } from "./link-field.js";

async function makeLink() {
  const { url } = await api("POST", "/api/me/link");
  byId("made").hidden = false;
  showLink(url);
}

async function deleteAll() {
  const question = {
    title: msg("Delete everything?"),
    text: msg("Your records, games and decks will be gone for good, in every browser that shares them."),
    yes: msg("Delete it all"),
    danger: true,
  };
  if (!(await confirmSheet(question))) return;
  await api("DELETE", "/api/me");
  localStorage.clear(); // Unsaved decks are kept there.
  byId("own-things").hidden = true;
  byId("deleted").hidden = false;
  byId("deleted").focus();
}

byId("make-link").addEventListener("click", () => makeLink().catch(complain));
byId("delete").addEventListener("click", () => deleteAll().catch(complain));
