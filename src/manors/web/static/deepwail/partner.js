/** Playing on two screens: table talk, passing, and a partner who has gone. */

import { asIs, h, isolated, patch } from "../dom.js";
import { play } from "../sound/sound.js";
import { badge } from "../table/badge.js";
import { freeableSeats, freeingButton } from "../table/seats.js";
import { announce } from "../ui/announce.js";
import { msg, nmsg, pmsg, rich } from "../ui/messages.js";
import { speak } from "../ui/speech.js";
import { symbol } from "./card.js";

/** @typedef {import("./table.js").View} View */

/** @type {Record<string, {picture: string, words: string}>} */
const SIGNALS = {
  "go on": { picture: "symbol-reveal", words: pmsg("to a partner", "“Go on!”") },
  leave: { picture: "symbol-leave", words: pmsg("to a partner", "“Leave!”") },
  // Translators: use your ability. The three stand side by side on a phone, so keep them short.
  "use yours": { picture: "symbol-ability", words: pmsg("to a partner", "“Use yours!”") },
};

/** @param {string} signal */
const illustrated = (signal) => [symbol(SIGNALS[signal].picture), SIGNALS[signal].words];

/** @param {View["table"]["seats"][number]} seat */
const nameOf = ({ name, vacant }) => (vacant ? msg("Free seat") : name);

/**
 * Whose each character is, for the board.
 * @param {View} view
 */
export function owners({ game, table, you }) {
  return (game.partners ?? []).map(({ signal }, seat) => ({
    name: you.seats.length === 1 && you.seats[0] === seat ? msg("You") : nameOf(table.seats[seat]),
    badge: badge(table.seats[seat]),
    active: game.active === seat,
    says: signal ? illustrated(signal) : null,
  }));
}

/**
 * A line that counts down to the moment from which an absent partner's character may be played for them.
 * @param {import("../table/connection.js").Link} link
 */
export function createAbsence(link) {
  const line = asIs(h("p", { class: "absence" }));
  let countdown = 0;
  let wasAway = false;

  /**
   * @param {View} view
   * @returns {import("../dom.js").Child[] | null} Null unless the partner is away.
   */
  return (view) => {
    clearInterval(countdown);
    const { game, table, you } = view;
    const partner = 1 - you.seats[0];
    const seconds =
      you.seats.length === 1 && game.phase !== "over" ? (game.partners?.[partner].take_over_in ?? null) : null;
    const isNews = !wasAway;
    wasAway = seconds !== null;
    if (seconds === null) return null;
    const { name, vacant } = table.seats[partner];
    const who = vacant && table.code ? msg("A seat is free: the code is {code}.") : msg("{name} is away.");
    const until = Date.now() + 1000 * seconds;
    const draw = () => {
      const left = Math.ceil((until - Date.now()) / 1000);
      const soon = nmsg("In {n} s you may play both characters.", "In {n} s you may play both characters.", left);
      const absent = rich(who, { name: h("bdi", {}, name), code: h("bdi", {}, table.code) });
      patch(line, absent, " ", left > 0 ? soon : msg("You may play both characters."));
    };
    draw();
    countdown = setInterval(draw, 1000);
    if (isNews) announce(line.textContent ?? "");
    return [line, freeableSeats(view).includes(partner) && freeingButton(view, partner, link, msg("Free the seat"))];
  };
}

/**
 * @param {HTMLElement} element
 * @param {import("./table.js").Send} send
 * @param {ReturnType<typeof createAbsence>} absence
 */
export function createTableTalk(element, send, absence) {
  /** @type {string | null} */
  let heard = null;

  /**
   * @param {string} key
   * @param {import("../dom.js").Child[]} words
   * @param {boolean} isPressed
   * @param {object} move
   */
  const button = (key, words, isPressed, move) =>
    h(
      "button",
      {
        type: "button",
        class: "button",
        "data-key": key,
        "aria-pressed": String(isPressed),
        onclick: () => send(move),
      },
      words,
    );

  /** @param {View} view */
  return function update(view) {
    const { game, table, you } = view;
    const away = absence(view); // Even when hidden, so that its countdown stops.
    element.hidden = !game.partners || you.seats.length !== 1 || game.phase === "over";
    if (!game.partners || element.hidden) return;
    const [seat] = you.seats;
    const [own, other, { name }] = [game.partners[seat], game.partners[1 - seat], table.seats[1 - seat]];
    if (other.signal && other.signal !== heard) {
      const said = msg("{name} says: {words}", { name: isolated(name), words: SIGNALS[other.signal].words });
      announce(said);
      speak(said);
      play("tap");
    }
    heard = other.signal;
    const signals = Object.keys(SIGNALS).map((signal) => {
      const isSaid = own.signal === signal;
      return button(signal, illustrated(signal), isSaid, { type: "signal", signal: isSaid ? null : signal });
    });
    // Translators: a switch, so that the partner never has to wait for this player before leaving.
    const alwaysPass = [symbol("symbol-done"), msg("Always pass")];
    const passing = button("always pass", alwaysPass, own.always_pass, { type: "always_pass", on: !own.always_pass });
    patch(element, away ?? [...signals, passing]);
  };
}
