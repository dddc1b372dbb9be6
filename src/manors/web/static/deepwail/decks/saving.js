/** Saving a deck that may have been changed or deleted in another window meanwhile. */

import { Refusal } from "../../api.js";
import { h } from "../../dom.js";
import { msg } from "../../ui/messages.js";
import { confirmSheet, openSheet } from "../../ui/sheet.js";

/** @typedef {"copy" | "replace"} Way */

/**
 * @param {import("./state.js").EditorState} state
 * @param {Way} [way]
 * @returns {Promise<boolean>} False if the player chose not to save after all.
 */
export async function saveOrAsk(state, way) {
  try {
    await state.save(way);
    return true;
  } catch (error) {
    const code = error instanceof Refusal && state.id && way !== "copy" && error.code;
    if (code !== "stale" && code !== "missing") throw error;
    const chosen = await (code === "stale" ? askAboutChanged() : askAboutDeleted());
    return chosen !== null && saveOrAsk(state, chosen);
  }
}

/** @returns {Promise<Way | null>} */
async function askAboutDeleted() {
  const text = msg("This deck has been deleted in another window. What you see here can be saved as a new deck.");
  return (await confirmSheet({ title: msg("The deck is gone"), text, yes: msg("Save it again") })) ? "copy" : null;
}

/** @returns {Promise<Way | null>} */
function askAboutChanged() {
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
      h(
        "p",
        {},
        msg("This deck has been changed in another window since you began."),
        " ",
        msg("Yours can be saved beside it as a second deck, or take its place."),
      ),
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
