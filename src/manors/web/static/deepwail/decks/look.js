/** The sheet with a deck's colours and backs. */

import { h, patch } from "../../dom.js";
import { msg, pmsg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { cardFace, isOwnPicture } from "../card.js";
import { BACK_SHAPE, ownPictures, pictureButton } from "./pictures.js";

const PARTS = ["entrance", "location", "encounter", "calm", "terrified", "paper"];

/**
 * @param {import("./state.js").DeckState} state
 * @param {import("./types.js").Vocabulary} vocabulary
 * @param {() => void} changed
 * @returns {() => void} Draws it again, as when the server's cards arrive.
 */
export function openLook(state, { backs, colours, kinds }, changed) {
  const content = h("div", { class: "stack" });
  /** @type {Record<string, string>} */
  const labels = {
    ...Object.fromEntries(Object.entries(kinds).map(([kind, { label }]) => [kind, label])),
    calm: pmsg("side of a card", "calm"),
    terrified: pmsg("side of a card", "terrified"),
    paper: pmsg("printing", "Paper"),
  };

  /** An empty cell brings back the usual look. @type {(cells: Record<string, string>, field?: string) => void} */
  function change(cells, field) {
    const look = Object.entries({ ...state.deck.look, ...cells }).filter(([, cell]) => cell);
    state.change({ look: Object.fromEntries(look) }, field);
    changed();
  }

  /** @param {string} part */
  function colourField(part) {
    const chosen = state.deck.look?.[part] ?? "";
    const input = h("input", {
      type: "color",
      name: part,
      value: /^#[\da-f]{6}$/.test(chosen) ? chosen : colours[part],
      oninput: ({ target }) => change({ [part]: target.value }, `colour ${part}`),
    });
    return h("label", { class: "colour", "data-key": `colour ${part}` }, input, h("span", {}, labels[part]));
  }

  /** @type {(key: string, kind: string, label: string) => HTMLElement} */
  function backField(key, kind, label) {
    const { look = {} } = state.deck;
    const shown = state.proof.faces.flat().find((face) => face.kind === kind)?.back;
    const choice = {
      current: isOwnPicture(look[key] ?? "") ? look[key] : (shown ?? backs[0]),
      names: [...ownPictures([look.back, look.entrance_back]), ...backs],
      labelOf: (/** @type {string} */ name) =>
        // Translators: one of the built-in pictures for the backs of cards.
        isOwnPicture(name) ? msg("Your picture") : msg("Design {number}", { number: backs.indexOf(name) + 1 }),
      shape: BACK_SHAPE,
      pick: (/** @type {string} */ name) => change({ [key]: name }),
    };
    const button = pictureButton(choice, { id: `field-${key}`, "data-key": key });
    return h("div", { class: "field" }, h("label", { for: `field-${key}` }, label), button);
  }

  function show() {
    const faces = state.proof.faces.flat();
    const samples = PARTS.flatMap((part) => faces.find((face) => (face.side ?? face.kind) === part) ?? []);
    const reset = () => change(Object.fromEntries(PARTS.map((part) => [part, ""])));
    patch(
      content,
      h(
        "div",
        { class: "samples", "aria-hidden": "true" },
        samples.map((face) => cardFace(face)),
      ),
      h("div", { class: "colours" }, PARTS.map(colourField)),
      h("div", {}, h("button", { type: "button", class: "button", onclick: reset }, msg("Use the usual colours"))),
      h(
        "div",
        { class: "row" },
        backField("back", "location", msg("Back of the cards")),
        backField("entrance_back", "entrance", msg("Back of the Entrance")),
      ),
    );
  }

  show();
  openSheet({ title: msg("Colours and backs"), wide: true, content });
  return show;
}
