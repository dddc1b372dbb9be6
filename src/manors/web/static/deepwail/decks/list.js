/** The page of a player's decks. */

import { api } from "../../api.js";
import { byId, fill, h, isolated, patch } from "../../dom.js";
import { forgetIfErased } from "../../table/erasure.js";
import { icon } from "../../ui/icons.js";
import { locale, msg, pmsg, rich } from "../../ui/messages.js";
import { confirmSheet } from "../../ui/sheet.js";
import { complain, toast } from "../../ui/toast.js";
import { deckAddress, draftAddresses, findDraft, keepDraft, NEW, newAddress } from "./drafts.js";
import { DECKS, openDownload, openPrint } from "./exports.js";
import { upload } from "./upload.js";

const chooser = /** @type {HTMLInputElement} */ (byId("file"));

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  const [button, problem] = [byId("upload"), byId("upload-problem")];
  problem.hidden = true;
  button.setAttribute("aria-busy", "true");
  try {
    const address = await upload(file);
    if (address) location.assign(address);
  } catch (error) {
    const reason = /** @type {Error} */ (error).message;
    fill(problem, rich(msg("{file}: {reason}"), { file: h("bdi", {}, file.name), reason })).hidden = false;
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
  const text = msg("“{name}” will be gone for good. Games that used it keep their own copy.", { name: isolated(name) });
  if (!(await confirmSheet({ title: msg("Delete this deck?"), text, yes: msg("Delete it"), danger: true }))) return;
  await api("DELETE", `${DECKS}/${id}`);
  keepDraft(deckAddress(id), null);
  tile.remove();
  byId("no-decks").hidden = byId("own-list").children.length > 0;
  showDrafts();
  byId("own").focus();
  toast(msg("The deck is deleted."), "good");
}

/** @param {string} address */
async function discard(address) {
  const text = msg("What was not saved will be gone for good.");
  if (!(await confirmSheet({ title: msg("Discard this draft?"), text, yes: msg("Discard it"), danger: true }))) return;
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
      { class: "banner warning row spread", "data-key": address },
      h("strong", { translate: "no" }, findDraft(address)?.name || msg("A deck with no name")),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: address }, icon("edit"), pmsg("a draft", "Carry on")),
        h(
          "button",
          { type: "button", class: "button quiet", onclick: () => discard(address) },
          icon("trash"),
          pmsg("a draft", "Discard"),
        ),
      ),
    ),
  );
  patch(byId("draft-list"), rows);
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
// Only the browser knows the player's time zone.
const clock = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
for (const saved of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-saved-at]"))) {
  fill(saved, msg("Saved: {time}", { time: clock.format(Number(saved.dataset.savedAt) * 1000) }));
}
byId("upload").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => open(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
forgetIfErased().then(() => {
  rescueOrphans();
  showDrafts();
});
