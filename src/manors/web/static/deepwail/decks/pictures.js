/** Choosing a picture: a built-in one, one that the deck has already, or a new file. */

import { h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { msg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { isOwnPicture, pictureUrl } from "../card.js";
import { openCrop } from "./crop.js";

export const FRONT_SHAPE = 4 / 3;
export const BACK_SHAPE = 63 / 88;

/**
 * @typedef {object} PictureChoice
 * @property {string} current
 * @property {string[]} names
 * @property {(name: string) => string} labelOf
 * @property {number} shape
 * @property {(name: string) => void} pick
 */

/** @param {(string | undefined)[]} names */
export const ownPictures = (names) => [...new Set(names.flatMap((name) => (name && isOwnPicture(name) ? name : [])))];

/**
 * Attributes that let an element take a dropped picture.
 * @param {Pick<PictureChoice, "shape" | "pick">} choice
 */
export const takesDrops = ({ shape, pick }) => ({
  ondrop(/** @type {DragEvent} */ event) {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    openCrop(file, shape, pick);
  },
});

/**
 * @param {PictureChoice} choice
 * @param {import("../../dom.js").Attributes} attributes
 */
export const pictureButton = (choice, attributes) =>
  h(
    "button",
    {
      type: "button",
      class: "button picture-button",
      "--shape": choice.shape,
      onclick: () => openPictures(choice),
      ...takesDrops(choice),
      ...attributes,
    },
    h("img", { src: pictureUrl(choice.current), alt: "" }),
    choice.labelOf(choice.current),
  );

/** @param {PictureChoice} choice */
function openPictures({ current, names, labelOf, shape, pick }) {
  /** @param {string} name */
  const done = (name) => {
    sheet.close();
    pick(name);
  };
  const buttons = names.map((name) =>
    h(
      "button",
      { type: "button", "aria-pressed": String(name === current), onclick: () => done(name) },
      h("img", { src: pictureUrl(name), alt: "", loading: "lazy" }),
      labelOf(name),
    ),
  );
  const chooser = h("input", {
    type: "file",
    accept: "image/png,image/jpeg,image/webp", // An iPhone then hands over its HEIC photos as JPEG.
    hidden: true,
    onchange({ target }) {
      if (target.files[0]) openCrop(target.files[0], shape, done);
      target.value = "";
    },
  });
  const upload = { type: "button", class: "button primary", autofocus: true, onclick: () => chooser.click() };
  const content = h(
    "div",
    { class: "stack", ...takesDrops({ shape, pick: done }) },
    h(
      "div",
      { class: "row" },
      h("button", upload, icon("upload"), msg("Upload a picture")),
      h("p", { class: "muted" }, msg("PNG, JPEG or WebP. You can also drop one on the card.")),
      chooser,
    ),
    h("div", { class: "pictures", "--shape": shape }, buttons),
  );
  const sheet = openSheet({ title: msg("Choose a picture"), wide: true, content });
}
