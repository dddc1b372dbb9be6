/** Saving a deck that was changed in another window meanwhile. */

import { Refusal } from "../../api.js";
import { h } from "../../dom.js";
import { openSheet } from "../../ui/sheet.js";

/**
 * @param {import("./work.js").Work} work
 * @returns {Promise<boolean>} False if the player thought better of it.
 */
export async function saveWithCare(work) {
  try {
    await work.save();
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "stale")) throw error;
    const way = await askWhichWay(error.message);
    if (!way) return false;
    await work.save(way);
  }
  return true;
}

/**
 * @param {string} reason
 * @returns {Promise<"copy" | "replace" | null>}
 */
function askWhichWay(reason) {
  return new Promise((resolve) => {
    /** @param {"copy" | "replace"} way */
    const choosing = (way) => () => {
      resolve(way);
      sheet.close();
    };
    const buttons = h(
      "div",
      { class: "row" },
      h("button", { type: "button", class: "button primary", autofocus: true, onclick: choosing("copy") }, "Keep both"),
      h("button", { type: "button", class: "button danger", onclick: choosing("replace") }, "Replace it with mine"),
    );
    const words = h("p", {}, `${reason} Yours can be saved beside it as a second deck, or take its place.`);
    const sheet = openSheet({ title: "Two versions", content: [words, buttons], onClose: () => resolve(null) });
  });
}
