/** The cards on the table: the pile, and the one that is flipped beside it. */

import { byId, h } from "../dom.js";
import { openSheet } from "../ui/sheet.js";
import { describeObjects, objectIcon, objectsFace, roomFace } from "./draw/cards.js";
import { refill } from "./view.js";

/** @typedef {import("./view.js").Plan} Plan */
/** @typedef {import("./view.js").Game} Game */

/**
 * @param {Plan} plan
 * @param {import("./view.js").Side | null | undefined} side Without one, a card with nothing to tell.
 */
export function face(plan, side) {
  if (side?.objects) return objectsFace(plan, side.objects);
  return side?.room === undefined ? h("span", { class: "card-blank" }) : roomFace(plan, side.room);
}

/**
 * A row of objects, each with a badge.
 * @param {Plan} plan
 * @param {string[]} kinds
 * @param {string} look
 */
export function tokens(plan, kinds, look) {
  const each = kinds.map((kind, index) => h("span", { "--n": index / kinds.length }, objectIcon(plan, kind)));
  return h("span", { class: `tokens ${look}` }, each);
}

/**
 * A card in its place, which shows itself large and explains itself on a tap.
 * @param {Plan} plan
 * @param {{side?: import("./view.js").Side, caption: string, meaning: string, look: string}} card
 */
function place(plan, { side, caption, meaning, look }) {
  const large = () => h("div", { class: "card-large" }, face(plan, side));
  const onclick = () => openSheet({ title: caption, content: [large(), h("p", {}, meaning)] });
  return h(
    "button",
    { type: "button", class: `card-place ${look}`, "data-key": caption, "aria-haspopup": "dialog", onclick },
    h("span", { class: "card-caption" }, caption),
    h("span", { class: "card-body" }, face(plan, side)),
  );
}

/**
 * @param {Plan} plan
 * @param {Game} game
 */
function cards(plan, { game, pile, challenge }) {
  if (!challenge) {
    const caption = pile ? `${pile.count} cards` : "The pile";
    const next = game === "1" ? "Game 1 uses only the room, on the hidden side." : "The top one is flipped next.";
    const meaning = `Each card has objects on one side and a room on the other. ${next}`;
    return [place(plan, { side: pile?.top, caption, meaning, look: "is-pile" }), h("span", { class: "card-space" })];
  }
  const leftOut = game === "variation" ? challenge.card.objects : undefined;
  const room = plan.rooms[challenge.room].name;
  const wanted = leftOut ? "every object that is not on the card" : describeObjects(challenge.wanted);
  const meaning = `Get ${wanted} into the ${room}, and nothing else. An object in a doorway does not count.`;
  // Game 1 flips one card. Its objects are always the same, and stand over the pile as a reminder.
  const [objectsLook, roomLook] = game === "1" ? ["is-pile", "is-flipped"] : ["is-flipped", "is-pile"];
  return [
    place(plan, {
      side: { objects: leftOut ?? challenge.wanted },
      caption: leftOut ? "All but these" : "Only these",
      meaning,
      look: leftOut ? `${objectsLook} is-left-out` : objectsLook,
    }),
    place(plan, { side: { room: challenge.room }, caption: "In this room", meaning, look: roomLook }),
  ];
}

/**
 * What a practice box is for: feeling which objects give way first.
 * @param {Plan} plan
 */
function slipperiness(plan) {
  const kinds = Object.keys(plan.kinds).sort((a, b) => plan.kinds[a].friction - plan.kinds[b].friction);
  return h(
    "div",
    { class: "ladder" },
    h("h2", { class: "card-caption" }, "Slides first"),
    h(
      "ol",
      { class: "plain-list" },
      kinds.map((kind) => h("li", {}, objectIcon(plan, kind))),
    ),
    h("p", { class: "card-caption" }, "Slides last"),
  );
}

/**
 * @param {Plan} plan
 * @param {Game | null} game
 */
export function showChallenge(plan, game) {
  refill(byId("challenge"), game?.challenge ?? [game?.mode, game?.pile], () => {
    if (!game) return null;
    return game.mode === "practice" ? slipperiness(plan) : cards(plan, game);
  });
}
