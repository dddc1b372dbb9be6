/** Saving a design that may have been changed or deleted in another window meanwhile. */

import { Refusal } from "../api.js";
import { h } from "../dom.js";
import { msg } from "../ui/messages.js";
import { confirmSheet, openSheet } from "../ui/sheet.js";

/** @typedef {"copy" | "replace"} Way */

/**
 * @param {import("./state.js").EditorState<any, any>} state
 * @param {Way} [way]
 * @returns {Promise<boolean>} False if the player chose not to save after all.
 */
export async function saveOrAsk(state, way) {
  try {
    await state.save(way);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal && state.id && way !== "copy")) throw error;
    if (error.code !== "stale" && error.code !== "missing") throw error;
    const chosen = await (error.code === "stale" ? askAboutChanged(error.message) : askAboutDeleted());
    return chosen !== null && saveOrAsk(state, chosen);
  }
}

/** @returns {Promise<Way | null>} */
async function askAboutDeleted() {
  const text = msg("What you see here can be saved afresh.");
  return (await confirmSheet({ title: msg("Deleted in another window"), text, yes: msg("Save it again") }))
    ? "copy"
    : null;
}

/**
 * @param {string} reason
 * @returns {Promise<Way | null>}
 */
function askAboutChanged(reason) {
  return new Promise((resolve) => {
    /** @type {(way: Way, look: string, words: string) => HTMLElement} */
    const button = (way, look, words) => {
      const onclick = () => {
        resolve(way);
        sheet.close();
      };
      return h("button", { type: "button", class: `button ${look}`, autofocus: way === "copy", onclick }, words);
    };
    const content = [
      h("p", {}, reason, " ", msg("Your version can be saved beside the other, or take its place.")),
      h(
        "div",
        { class: "row" },
        button("copy", "primary", msg("Keep both")),
        button("replace", "danger", msg("Replace it with mine")),
      ),
    ];
    const sheet = openSheet({ title: msg("Two versions"), content, onClose: () => resolve(null) });
  });
}
