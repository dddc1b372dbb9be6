/** Choosing the two characters: both for one player, or one each. */

import { fill, h, keepingFocus } from "../dom.js";
import { play } from "../sound/sound.js";
import { icon } from "../ui/icons.js";
import { term } from "../ui/terms.js";
import { cardFace } from "./card.js";
import { explainCard } from "./explain.js";

/** @typedef {import("./types.js").View} View */

/**
 * @param {HTMLElement} element
 * @param {import("./types.js").Send} send
 * @param {ReturnType<typeof import("./partner.js").createAbsence>} absence
 */
export function createChooser(element, send, absence) {
  /** What this screen has picked, sent or not. @type {string[]} */
  let picked = [];
  let isFirstView = true;

  /** @param {View} view */
  function update(view) {
    const { game, table, you } = view;
    const needed = you.seats.length ? (game.partners ? game.controls.length : 2) : 0;
    const partner = needed === 1 ? 1 - you.seats[0] : null;
    const taken = partner === null ? null : game.chosen[partner];
    if (isFirstView) picked = you.seats.flatMap((seat) => game.chosen[seat] ?? []);
    isFirstView = false;
    const isSent = needed === 1 && picked.length === 1 && game.chosen[you.seats[0]] === picked[0];
    picked = picked.filter((name) => name !== taken).slice(-needed);

    /** @param {import("./card.js").Face[]} sides */
    function candidate(sides) {
      const [{ name, effect }, terrified] = sides;
      const place = picked.indexOf(name);
      const seat = name === taken ? partner : needed === 2 && game.partners && place >= 0 ? place : null;
      const pick = () => {
        if (name === taken) return;
        picked = place < 0 ? [...picked, name] : picked.filter((each) => each !== name);
        play("tap");
        update(view);
      };
      const label = `${name}. Calm: ${effect || "No ability."} Terrified: ${terrified.effect || "No ability."}`;
      const state = {
        "aria-pressed": String(place >= 0),
        "aria-disabled": name === taken && "true",
        disabled: !needed,
      };
      return h(
        "li",
        {},
        h(
          "button",
          { type: "button", class: "candidate", "data-key": name, "aria-label": label, ...state, onclick: pick },
          cardFace(sides[0]),
          (place >= 0 || name === taken) &&
            h("span", { class: "tag active" }, icon("check"), seat === null ? "Chosen" : table.seats[seat].name),
        ),
        h(
          "button",
          { type: "button", class: "other-side", "data-key": `${name} sides`, onclick: () => explainCard(sides) },
          h("span", {}, h("strong", {}, "Terrified: "), terrified.effect || "No ability."),
        ),
      );
    }

    const waiting = partner !== null && isSent && `Waiting for ${table.seats[partner].name}…`;
    const isReady = picked.length === needed && !waiting;
    const enter = () => isReady && send({ type: "choose", characters: picked });
    const words = waiting || (isReady ? "Enter the manor" : `Choose ${needed - picked.length} more`);
    const how = ["The players are choosing.", "Choose your character.", "Choose two characters."][needed];
    const away = absence(view);
    keepingFocus(() =>
      fill(
        element,
        h("h2", {}, game.question),
        h("p", { class: "muted" }, `${how} Each side has an `, term("ability", "ability"), "."),
        away && h("div", { class: "talk" }, away),
        h("ul", { class: "candidates plain-list" }, game.deck.characters.map(candidate)),
        needed > 0 &&
          h(
            "button",
            {
              type: "button",
              class: "button primary large",
              "data-key": "enter",
              "aria-disabled": String(!isReady),
              onclick: enter,
            },
            words,
          ),
      ),
    );
  }
  return update;
}
