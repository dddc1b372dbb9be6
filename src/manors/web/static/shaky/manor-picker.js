/** Choosing a manor from pictures of the plans, in the lobby and in the home page's sheets. */

import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { planPicture } from "./draw/plan-picture.js";

/** @typedef {import("./types.js").ManorChoice} ManorChoice */
/** @typedef {Pick<ManorChoice, "name" | "plan">} Shown */

/** @type {(manor: Shown, note: string) => HTMLElement[]} */
const face = ({ name, plan }, note) => [
  h("span", { class: "manor-picture" }, planPicture(plan)),
  h("span", { class: "manor-words" }, h("b", {}, h("bdi", {}, name)), " ", h("small", {}, note)),
];

/**
 * A button that shows the chosen manor, and opens a sheet of them all.
 * @param {(id: string) => void} onPick
 */
export async function createManorPicker(onPick) {
  /** @type {{manors: ManorChoice[]}} */
  const { manors } = await api("GET", "/api/shaky/manor-choices");
  const title = msg("Which manor");
  const element = h("button", { type: "button", class: "manor-choice", "aria-haspopup": "dialog", onclick: open });
  /** @type {unknown} */
  let chosen;

  function open() {
    const choices = manors.map((manor) => {
      function onclick() {
        sheet.close();
        show(manor.id, manor);
        onPick(manor.id);
      }
      const attributes = {
        type: "button",
        class: "manor-choice",
        "aria-pressed": String(manor.id === chosen),
        onclick,
      };
      return h("button", attributes, face(manor, manor.gist));
    });
    const editor = h("a", { class: "button", href: "/manors" }, icon("edit"), msg("Your manors"));
    const sheet = openSheet({ title, wide: true, content: h("div", { class: "manor-choices" }, choices, editor) });
  }

  /**
   * @param {unknown} id
   * @param {Shown} manor It may be one that is not on the list, such as an unsaved one.
   */
  function show(id, manor) {
    if (id === chosen) return;
    chosen = id;
    fill(element, face(manor, title), icon("next"));
  }

  show(manors[0].id, manors[0]);
  return { element, show };
}
