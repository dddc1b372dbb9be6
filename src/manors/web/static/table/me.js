/** Moving a player's records to another browser, and deleting them. */

import { api } from "../api.js";
import { byId } from "../dom.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";

async function makeLink() {
  const field = /** @type {HTMLInputElement} */ (byId("link"));
  field.value = (await api("POST", "/api/me/link")).url;
  byId("link-field").hidden = false;
  field.focus();
  field.select();
  field.scrollLeft = 0;
}

async function deleteAll() {
  const text = "Your records, games and decks will be gone for good, in every browser that shares them.";
  if (!(await confirmSheet({ title: "Delete everything?", text, yes: "Delete it all", danger: true }))) return;
  await api("DELETE", "/api/me");
  localStorage.clear(); // Unsaved decks are kept there.
  byId("own-things").hidden = true;
  byId("deleted").hidden = false;
  byId("deleted").focus();
}

byId("make-link").addEventListener("click", () => makeLink().catch(complain));
byId("delete").addEventListener("click", () => deleteAll().catch(complain));
