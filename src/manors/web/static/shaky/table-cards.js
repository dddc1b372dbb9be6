/** The cards on the table: the pile, and the one that is flipped beside it. */

import { byId, h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, pmsg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { speak } from "../ui/speech.js";
import { objectIcon, objectsFace, roomFace } from "./draw/cards.js";
import { describeObjects, intoRoom } from "./names.js";
import { changeDetector } from "./view.js";

/** @typedef {import("./types.js").Plan} Plan */
/** @typedef {import("./types.js").MatchView} MatchView */
/** @typedef {{side?: import("./types.js").Side, caption: string, meaning: string[], look: string}} Card */

/**
 * @param {Plan} plan
 * @param {import("./types.js").Side | undefined} side Without one, a card with nothing to tell.
 */
export function face(plan, side) {
  if (side?.objects) return objectsFace(plan, side.objects);
  return side?.room === undefined ? h("span", { class: "card-blank" }) : roomFace(plan, side.room);
}

/**
 * @param {Plan} plan
 * @param {string[]} kinds
 */
export function objectRow(plan, kinds, look = "") {
  const each = kinds.map((kind, index) => h("span", { "--n": index / kinds.length }, objectIcon(plan, kind)));
  return h("span", { class: `object-row ${look}` }, each);
}

/**
 * @param {MatchView} game
 * @returns {Card}
 */
function pileCard({ game, pile }) {
  const caption = pile ? nmsg("{n} card", "{n} cards", pile.count) : msg("The pile");
  const next =
    game === "1" ? msg("This game uses only the room, on the hidden side.") : msg("The top one is flipped next.");
  const meaning = [msg("Each card has objects on one side and a room on the other."), next];
  return { side: pile?.top, caption, meaning, look: "is-pile is-unflipped" };
}

/**
 * @param {Plan} plan
 * @param {import("./types.js").Variant} game
 * @param {import("./types.js").ChallengeJson} challenge
 * @returns {Card[]}
 */
function flippedCards(plan, game, { room, wanted, card }) {
  const leftOut = game === "variation" ? card.objects : undefined;
  const meaning = [
    intoRoom(plan.rooms[room]),
    leftOut
      ? msg("Bring every object that is not on the card, and nothing else.")
      : msg("Only these: {objects}.", { objects: describeObjects(wanted) }),
    msg("An object in a doorway does not count."),
  ];
  // Game 1 flips one card. Its objects are always the same, and stand over the pile as a reminder.
  const [objectsLook, roomLook] = game === "1" ? ["is-pile", "is-flipped"] : ["is-flipped", "is-pile"];
  return [
    {
      side: { objects: leftOut ?? wanted },
      caption: leftOut ? pmsg("over a small card", "All but these") : pmsg("over a small card", "Only these"),
      meaning,
      look: leftOut ? `${objectsLook} is-left-out` : objectsLook,
    },
    { side: { room }, caption: pmsg("over a small card", "In this room"), meaning, look: `${roomLook} is-room` },
  ];
}

/**
 * What a practice box is for: feeling which objects give way first.
 * @param {Plan} plan
 */
function frictionOrder(plan) {
  const kinds = Object.keys(plan.kinds).sort((a, b) => plan.kinds[a].friction - plan.kinds[b].friction);
  return h(
    "div",
    { class: "friction-order" },
    h("h2", { class: "card-caption" }, pmsg("over a column of objects", "Slides first")),
    h("ol", { class: "plain-list" }, ...kinds.map((kind) => h("li", {}, objectIcon(plan, kind)))),
    h("p", { class: "card-caption" }, pmsg("under a column of objects", "Slides last")),
  );
}

/** @param {Plan} plan */
export function createTableCards(plan) {
  const hasChanged = changeDetector();
  /** @type {{close: () => void} | undefined} */
  let enlarged;

  /** @param {Card} card It shows itself large, and explains itself, on a tap. */
  function place({ side, caption, meaning, look }) {
    function onclick() {
      const content = [h("div", { class: "card-large" }, face(plan, side)), h("p", {}, meaning.join(" "))];
      enlarged = openSheet({ title: caption, content });
      speak(meaning.join(" "));
    }
    return h(
      "button",
      { type: "button", class: `card-place ${look}`, "data-key": caption, "aria-haspopup": "dialog", onclick },
      h("span", { class: "card-caption" }, caption),
      h("span", { class: "card-body" }, face(plan, side), look.includes("is-room") && icon("download")),
    );
  }

  /** @param {MatchView} game */
  function cards(game) {
    if (game.mode === "practice") return frictionOrder(plan);
    if (game.challenge) return flippedCards(plan, game.game, game.challenge).map(place);
    return [place(pileCard(game)), h("span", { class: "card-space" })];
  }

  /** @param {MatchView | null} game */
  return (game) => {
    if (!hasChanged(game && [game.round, game.challenge ?? game.pile, game.phase === "over", plan.rooms])) return;
    enlarged?.close();
    patch(byId("cards"), game && cards(game));
  };
}
