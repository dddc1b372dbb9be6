/** What every editor has: the design's name, and the bar that undoes and saves. */

import { byId, patch } from "../dom.js";
import { forgetIfErased } from "../table/erasure.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, pmsg } from "../ui/messages.js";
import { isSheetOpen } from "../ui/sheet.js";
import { complain, toast } from "../ui/toast.js";
import { findDraft } from "./drafts.js";
import { saveOrAsk } from "./saving.js";

/** @typedef {import("./state.js").EditorState<any, any>} State */

export const readOpening = () => JSON.parse(byId("editor").dataset.opening ?? "");

const nameField = () => /** @type {HTMLInputElement} */ (byId("design-name"));

/** Bring the name and the bar up to date. @param {State} state */
export function showFrame(state) {
  const { length } = state.proof.problems;
  if (nameField().value !== state.design.name) nameField().value = state.design.name;
  patch(byId("problems"), icon("warning"), nmsg("{n} problem", "{n} problems", length)).hidden = !length;
  byId("status").parentElement?.classList.toggle("faulty", length > 0);
  patch(byId("status"), status(state));
  byId("undo").setAttribute("aria-disabled", String(!state.past.length));
  const refusal = state.refusal?.code === "offline" ? null : state.refusal;
  patch(byId("refusal"), refusal?.message).hidden = !refusal;
}

/** @param {State} state */
function status(state) {
  if (state.refusal?.code === "offline") {
    return state.isKept ? msg("Offline. Kept on this device") : msg("Offline. Keep this page open");
  }
  if (state.proof.problems.length) return msg("Mend it to save it");
  return state.id && !state.isChanged ? pmsg("a deck or a manor", "Saved") : msg("Not saved yet");
}

/**
 * @param {State} state
 * @param {object} editor
 * @param {number} editor.longestName
 * @param {() => void} editor.show Redraws the page.
 * @param {() => void} [editor.showSelected] Likewise, after the selection has jumped.
 * @param {() => void} editor.openProblems
 */
export function wireEditor(state, { longestName, show, showSelected = show, openProblems }) {
  /**
   * Do something that needs a sound design, while its button shows that it is busy.
   * @param {HTMLElement} button
   * @param {() => unknown} action
   */
  async function ifSound(button, action) {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    try {
      await state.check();
      if (state.proof.problems.length && !state.refusal) openProblems();
      else await action();
    } catch (error) {
      complain(error);
    } finally {
      button.removeAttribute("aria-busy");
    }
  }

  /**
   * Save, and then go on. Even an untouched design is sent, as another window may have changed or deleted it.
   * @param {() => unknown} next
   */
  const saveAnd = (next) =>
    ifSound(byId("save"), async () => {
      if (!(await saveOrAsk(state))) return;
      byId("restored").hidden = true;
      show();
      await next();
    });

  const save = () => saveAnd(() => toast(msg("Your work is saved."), "good"));

  function undo() {
    if (state.past.length) announce(msg("Undone."));
    state.undo();
    showSelected();
  }

  function discard() {
    state.change(state.saved);
    state.selected = 0;
    byId("restored").hidden = true;
    showSelected();
    name.focus();
  }

  for (const [id, action] of Object.entries({ save, undo, discard, problems: openProblems })) {
    byId(id).addEventListener("click", action);
  }
  const name = nameField();
  name.disabled = false; // What was typed before the script ran would have been lost.
  name.maxLength = longestName;
  name.addEventListener("input", () => {
    state.change({ name: name.value }, "design name");
    show();
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || isSheetOpen()) return;
    // A text field undoes its own typing.
    const isTyping = /** @type {Element} */ (event.target).matches("input:not([type]), [type=text], textarea");
    if (event.key === "s") save();
    else if (event.key === "z" && !isTyping) undo();
    else return;
    event.preventDefault();
  });
  addEventListener("beforeunload", (event) => {
    if (state.isKept) return;
    event.preventDefault();
    event.returnValue = true; // Browsers show words of their own.
  });

  byId("restored").hidden = !(state.id && state.isChanged);
  // The page does not wait for this, so it may have opened a draft that its owner has since deleted elsewhere.
  const hadDraft = findDraft(state.address) !== null;
  forgetIfErased().then(() => hadDraft && state.isChanged && !findDraft(state.address) && location.replace(state.page));
  return { ifSound, saveAnd };
}
