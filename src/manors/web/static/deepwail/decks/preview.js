/** How the selected card will look, or where the selected rank stands among the deck's. */

import { h } from "../../dom.js";
import { msg } from "../../ui/messages.js";
import { cardFace, pictureUrl } from "../card.js";

/**
 * Names and flavour show at once. Effects and numbers wait for the server.
 * @param {import("./state.js").DeckState} state
 * @param {import("./types.js").Vocabulary} vocabulary
 */
export function preview({ card, selected, proof }, { most }) {
  const { kind, name = "", text = "" } = card?.cells ?? {};
  const title = name.slice(0, most.name);
  if (kind !== "rank") {
    const typed = { title, text: text.slice(0, most.text) };
    const sides = (proof.faces[selected] ?? []).map((face) => cardFace({ ...face, ...typed }, { flavour: true }));
    return h("div", { class: `sides sides-${sides.length}` }, sides);
  }
  const own = proof.ranks.find((rank) => rank.entry === selected);
  const rows = proof.ranks.map((rank) =>
    h(
      "li",
      { "data-key": `rank ${rank.entry}`, "aria-current": rank === own && "true" },
      h("bdi", {}, rank === own ? title : rank.name),
      h("span", {}, msg("from {ep} EP", { ep: rank.ep })),
    ),
  );
  return h(
    "div",
    { class: "rank-preview" },
    own && h("img", { src: pictureUrl(own.picture), alt: "" }),
    h("ol", { class: "plain-list" }, rows.reverse()),
  );
}
