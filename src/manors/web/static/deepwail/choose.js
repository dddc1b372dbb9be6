/** Choosing the two characters: both for one player, or one each. */

import { h, patch } from "../dom.js";
import { play } from "../sound/sound.js";
import { badge } from "../table/badge.js";
import { hostButton } from "../table/seats.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, pmsg, rich } from "../ui/messages.js";
import { speak } from "../ui/speech.js";
import { withTerms } from "../ui/terms.js";
import { abilityOf, cardFace, effectSymbols, NO_ABILITY, pictureUrl, symbol } from "./card.js";
import { showCard } from "./close-up.js";

/** @typedef {import("./table.js").View} View */

/** By the number of characters that this screen chooses. */
const INSTRUCTIONS = [msg("The players are choosing."), msg("Choose your character."), msg("Choose two characters.")];

/**
 * @param {HTMLElement} element
 * @param {import("./table.js").Send} send
 * @param {ReturnType<typeof import("./partner.js").createAbsence>} absence
 * @param {import("../table/connection.js").Link} link
 */
export function createChooser(element, send, absence, link) {
  /** What this screen has picked, sent or not. @type {string[]} */
  let picked = [];
  let asked = "";

  /** @param {View} view */
  function update(view) {
    const { game, table, you } = view;
    const needed = you.seats.length ? (game.partners ? game.controls.length : 2) : 0;
    const partner = needed === 1 ? 1 - you.seats[0] : null;
    const taken = partner === null ? null : game.chosen[partner];
    const isFirstView = !asked;
    asked = `${game.question} ${INSTRUCTIONS[needed]}`;
    if (isFirstView) {
      picked = you.seats.flatMap((seat) => game.chosen[seat] ?? []);
      speak(asked);
    }
    const isSent = needed === 1 && picked.length === 1 && game.chosen[you.seats[0]] === picked[0];
    picked = picked.filter((name) => name !== taken).slice(-needed);

    /** @param {import("./types.js").Face[]} sides */
    function candidate(sides) {
      const [calm, terrified] = sides;
      const { name, title } = calm;
      const place = picked.indexOf(name);
      const seat = name === taken ? partner : needed === 2 && game.partners && place >= 0 ? place : null;
      const pick = () => {
        if (name === taken) return;
        picked = place < 0 ? [...picked, name] : picked.filter((each) => each !== name);
        play("tap");
        if (place < 0) speak(`${title}. ${abilityOf(calm)}`);
        update(view);
      };
      const abilities = { calm: calm.effect || NO_ABILITY, terrified: terrified.effect || NO_ABILITY };
      const state = {
        "aria-label": msg("{character}. Calm: {calm} Terrified: {terrified}", { character: title, ...abilities }),
        "aria-pressed": String(place >= 0),
        "aria-disabled": name === taken && "true",
        disabled: !needed,
      };
      const owner = seat === null ? pmsg("character", "Chosen") : h("bdi", {}, table.seats[seat].name);
      const mark = seat === null ? icon("check") : badge(table.seats[seat]);
      return h(
        "li",
        {},
        h(
          "button",
          { type: "button", class: "candidate", "data-key": name, ...state, onclick: pick },
          cardFace(calm),
          (place >= 0 || name === taken) && h("span", { class: "tag active" }, mark, owner),
        ),
        h(
          "button",
          {
            type: "button",
            class: "other-side",
            "data-key": `${name} sides`,
            onclick: () => showCard(sides, terrified),
          },
          terrified.effect && h("span", { class: "symbols" }, symbol("symbol-panic"), effectSymbols(terrified)),
          h("span", {}, rich(msg("<strong>Terrified:</strong> {terrified}"), abilities)),
        ),
      );
    }

    /** @param {number} place It shows who has been picked, or that someone is still to be. */
    function slot(place) {
      const face = game.deck.characters.find(([{ name }]) => name === picked[place])?.[0];
      return h("span", { class: "slot" }, face && h("img", { src: pictureUrl(face.picture), alt: "" }));
    }

    const waiting =
      partner !== null &&
      isSent &&
      rich(msg("Waiting for {partner}…"), { partner: h("bdi", {}, table.seats[partner].name) });
    const isReady = picked.length === needed && !waiting;
    const onclick = () => isReady && send({ type: "choose", characters: picked });
    const missing = nmsg("Choose {n} more", "Choose {n} more", needed - picked.length);
    const away = absence(view);
    patch(
      element,
      h("h2", {}, game.question),
      h("p", { class: "muted" }, INSTRUCTIONS[needed], " ", withTerms(msg("Each side has an ability."))),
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
            onclick,
          },
          [0, 1].slice(0, needed).map(slot),
          h("span", {}, waiting || (isReady ? msg("In we go") : missing)),
          isReady && icon("play"),
        ),
      hostButton(view, link),
    );
  }
  return { update, readAloud: () => speak(asked) };
}
