/** The page of a player's decks. */

import { api } from "../../api.js";
import { byId, fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { confirmSheet } from "../../ui/sheet.js";
import { complain, toast } from "../../ui/toast.js";
import { deckAddress, draftAddresses, findDraft, keepDraft, NEW, newAddress } from "./drafts.js";
import { DECKS, openDownload, openPrint } from "./exports.js";

const chooser = /** @type {HTMLInputElement} */ (byId("file"));

/** @param {File | undefined} file */
async function upload(file) {
  if (!file) return;
  const [button, problem] = [byId("upload"), byId("upload-problem")];
  problem.hidden = true;
  button.setAttribute("aria-busy", "true");
  try {
    const { id, draft } = await api("POST", `${DECKS}/upload?filename=${encodeURIComponent(file.name)}`, file);
    const address = id ? deckAddress(id) : newAddress();
    if (!keepDraft(address, draft) && !id) {
      throw new Error("It has problems, and the editor cannot open it while this browser blocks site data.");
    }
    location.assign(address);
  } catch (error) {
    fill(problem, `${file.name}: ${/** @type {Error} */ (error).message}`).hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }
  button.removeAttribute("aria-busy");
  chooser.value = "";
}

/**
 * @param {HTMLElement} tile
 * @param {string} id
 * @param {string} name
 */
async function remove(tile, id, name) {
  const text = `“${name}” will be gone for good. Games that used it keep their own copy.`;
  if (!(await confirmSheet({ title: "Delete this deck?", text, yes: "Delete it", danger: true }))) return;
  await api("DELETE", `${DECKS}/${id}`);
  keepDraft(deckAddress(id), null);
  tile.remove();
  byId("no-decks").hidden = byId("own-list").children.length > 0;
  showDrafts();
  byId("own").focus();
  toast("The deck is deleted.", "good");
}

/** @param {string} address */
async function discard(address) {
  const text = "What was not saved will be gone for good.";
  if (!(await confirmSheet({ title: "Discard this draft?", text, yes: "Discard it", danger: true }))) return;
  keepDraft(address, null);
  showDrafts();
  byId("own").focus();
}

/** A draft whose deck was deleted in another browser carries on as a new deck. */
function rescueOrphans() {
  for (const address of draftAddresses().filter((each) => !each.startsWith(NEW))) {
    if (tiles().some((tile) => deckAddress(tile.dataset.id ?? "") === address.split("?")[0])) continue;
    if (keepDraft(newAddress(), findDraft(address))) keepDraft(address, null);
  }
}

function showDrafts() {
  const rows = draftAddresses().map((address) =>
    h(
      "li",
      { class: "banner warning row spread" },
      h("strong", {}, findDraft(address)?.name || "A deck with no name"),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: address }, icon("edit"), "Carry on"),
        h(
          "button",
          { type: "button", class: "button quiet", onclick: () => discard(address) },
          icon("trash"),
          "Discard",
        ),
      ),
    ),
  );
  fill(byId("draft-list"), rows);
  byId("drafts").hidden = !rows.length;
}

const tiles = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".deck"))];

for (const tile of tiles()) {
  const { id = "", name = "" } = tile.dataset;
  const actions = {
    print: () => openPrint(id, name),
    download: () => openDownload(id),
    delete: () => remove(tile, id, name).catch(complain),
  };
  for (const [key, action] of Object.entries(actions)) {
    tile.querySelector(`[data-do="${key}"]`)?.addEventListener("click", action);
  }
}
byId("upload").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => upload(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  upload(event.dataTransfer?.files[0]);
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
rescueOrphans();
showDrafts();
