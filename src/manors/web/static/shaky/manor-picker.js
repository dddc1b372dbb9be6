/** Choosing a manor from pictures of the plans, in the lobby and in the home page's sheets. */

import { api } from "../api.js";
import { h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg } from "../ui/messages.js";
import { planPicture } from "./draw/plan-picture.js";

/** @typedef {import("./types.js").ManorChoice} ManorChoice */

/**
 * Radio buttons called "manor", which a form reads like any other.
 * @param {(id: string) => void} [onPick]
 */
export async function createManorPicker(onPick) {
  /** @type {{manors: ManorChoice[]}} */
  const { manors } = await api("GET", "/api/shaky/manor-choices");
  const caption = h("p", { class: "small", "aria-live": "polite" });
  const choices = manors.map(({ id, name, plan }) => {
    const onchange = () => {
      show(id);
      onPick?.(id);
    };
    const input = h("input", { type: "radio", name: "manor", value: id, "aria-label": name, onchange });
    return { input, label: h("label", {}, input, h("span", {}, planPicture(plan))) };
  });
  const words = msg("Your manors");
  const editor = h("a", { class: "button quiet", href: "/manors", "aria-label": words, title: words }, icon("edit"));
  const labels = choices.map(({ label }) => label);
  const grid = h("div", { class: "manor-grid" }, labels, editor);
  const legend = h("legend", { class: "visually-hidden" }, msg("Which manor"));

  /**
   * @param {unknown} id
   * @param {string} [name] For a manor that is not on the list, such as an unsaved one.
   */
  function show(id, name = "") {
    const chosen = manors.find((manor) => manor.id === id);
    for (const { input } of choices) input.checked = input.value === id;
    patch(caption, h("b", {}, h("bdi", {}, chosen?.name ?? name)), " ", h("span", { class: "muted" }, chosen?.gist));
  }

  show(manors[0].id);
  return { element: h("fieldset", { class: "manor-picker" }, legend, grid, caption), show };
}
