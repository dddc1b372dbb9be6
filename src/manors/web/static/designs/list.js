/** The page of a player's designs for one game. */

import { api } from "../api.js";
import { byId, fill, h, isolated, patch } from "../dom.js";
import { forgetIfErased } from "../table/erasure.js";
import { icon } from "../ui/icons.js";
import { locale, msg, pmsg, rich } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain, toast } from "../ui/toast.js";
import { draftAddresses, findDraft, keepDraft, newAddress } from "./drafts.js";

/** @typedef {(file: File) => Promise<{id: string | null, draft: import("./drafts.js").Draft} | null>} Send */

const { page = "", api: route = "" } = byId("designs").dataset;
const NEW = `${page}/new`;
const chooser = /** @type {HTMLInputElement} */ (byId("file"));

/** @type {Send} */
const sendPlainly = (file) => api("POST", `${route}/upload?${new URLSearchParams({ filename: file.name })}`, file);

/**
 * Go to the editor of what was uploaded. A design that could not be saved travels there as a draft.
 * @param {string | null} id
 * @param {import("./drafts.js").Draft} draft
 */
function openUploaded(id, draft) {
  const address = id ? `${page}/${id}` : newAddress(NEW);
  if (id) {
    // The draft only carries the notes to the editor. The same file may have been uploaded and edited before.
    if (draft.notes?.length && !findDraft(address)) keepDraft(address, draft);
  } else if (!keepDraft(address, draft)) {
    throw new Error(msg("It has problems, and the editor cannot open it while this browser blocks site data."));
  }
  location.assign(address);
}

/**
 * @param {File | undefined} file
 * @param {Send} send
 */
async function upload(file, send) {
  if (!file) return;
  const [button, problem] = [byId("upload"), byId("upload-problem")];
  problem.hidden = true;
  button.setAttribute("aria-busy", "true");
  try {
    const answer = await send(file);
    if (answer) openUploaded(answer.id, answer.draft);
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
  if (!(await confirmSheet({ title: msg("Delete for good?"), text, yes: msg("Delete it"), danger: true }))) return;
  await api("DELETE", `${route}/${id}`);
  keepDraft(`${page}/${id}`, null);
  tile.remove();
  byId("no-designs").hidden = byId("own-list").children.length > 0;
  showDrafts();
  byId("own").focus();
  toast(msg("Deleted: {name}", { name: isolated(name) }), "good");
}

/** @param {string} address */
async function discard(address) {
  const text = msg("What was not saved will be gone for good.");
  if (!(await confirmSheet({ title: msg("Discard this draft?"), text, yes: msg("Discard it"), danger: true }))) return;
  keepDraft(address, null);
  showDrafts();
  byId("own").focus();
}

/** A draft whose design was deleted in another browser carries on as a new one. */
function rescueOrphans() {
  for (const address of draftAddresses(page).filter((each) => !each.startsWith(NEW))) {
    if (tiles().some((tile) => `${page}/${tile.dataset.id}` === address.split("?")[0])) continue;
    if (keepDraft(newAddress(NEW), findDraft(address))) keepDraft(address, null);
  }
}

function showDrafts() {
  const rows = draftAddresses(page).map((address) =>
    h(
      "li",
      { class: "banner warning row spread", "data-key": address },
      h("strong", { translate: "no" }, findDraft(address)?.name || msg("A draft with no name")),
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

const tiles = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".design"))];

/**
 * @param {object} [game]
 * @param {Record<string, (id: string, name: string) => void>} [game.actions] For a tile's buttons, by `data-do`.
 * @param {Send} [game.send] Uploads a file. It gives null if the player gave up.
 */
export function wireList({ actions = {}, send = sendPlainly } = {}) {
  for (const tile of tiles()) {
    const { id = "", name = "" } = tile.dataset;
    const all = { ...actions, delete: () => remove(tile, id, name).catch(complain) };
    for (const [key, action] of /** @type {[string, typeof actions[string]][]} */ (Object.entries(all))) {
      tile.querySelector(`[data-do="${key}"]`)?.addEventListener("click", () => action(id, name));
    }
  }
  // Only the browser knows the player's time zone.
  const clock = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  for (const saved of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-saved-at]"))) {
    fill(saved, msg("Saved: {time}", { time: clock.format(Number(saved.dataset.savedAt) * 1000) }));
  }
  byId("upload").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => upload(chooser.files?.[0], send));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    upload(event.dataTransfer?.files[0], send);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  forgetIfErased().then(() => {
    rescueOrphans();
    showDrafts();
  });
}
