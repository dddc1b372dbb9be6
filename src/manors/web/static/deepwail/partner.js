/** Playing on two screens: table talk, passing, and a partner who has gone. */

import { fill, h, keepingFocus } from "../dom.js";
import { play } from "../sound/sound.js";
import { freeableSeats, freeingButton } from "../table/seats.js";
import { announce } from "../ui/announce.js";

/** @typedef {import("./types.js").View} View */

/** @type {Record<string, string>} */
const SIGNALS = { "go on": "Go on!", leave: "Leave!", "use yours": "Use yours!" };

/**
 * Whose each character is, for the board.
 * @param {View} view
 */
export function owners({ game, table, you }) {
  return (game.partners ?? []).map(({ signal }, seat) => ({
    name: you.seats.length === 1 && you.seats[0] === seat ? "You" : table.seats[seat].name,
    active: game.active === seat,
    says: signal && `“${SIGNALS[signal]}”`,
  }));
}

/**
 * A line that counts down to the moment from which an absent partner's character may be played for them.
 * @param {import("../table/connection.js").Link} link
 */
export function createAbsence(link) {
  const line = h("p", { class: "absence" });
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
    const who = vacant && table.code ? `A seat is free: the code is ${table.code}.` : `${name} is away.`;
    const until = Date.now() + 1000 * seconds;
    const draw = () => {
      const left = Math.ceil((until - Date.now()) / 1000);
      fill(line, `${who} ${left > 0 ? `In ${left} s you` : "You"} may play both characters.`);
    };
    draw();
    countdown = setInterval(draw, 1000);
    if (isNews) announce(line.textContent ?? "");
    return [line, freeableSeats(view).includes(partner) && freeingButton(view, partner, link, "Free the seat")];
  };
}

/**
 * @param {HTMLElement} element
 * @param {import("./types.js").Send} send
 * @param {ReturnType<typeof createAbsence>} absence
 */
export function createTableTalk(element, send, absence) {
  let drawn = "";
  /** @type {string | null} */
  let heard = null;

  /**
   * @param {string} words
   * @param {boolean} isPressed
   * @param {object} move
   */
  const button = (words, isPressed, move) =>
    h(
      "button",
      {
        type: "button",
        class: "button",
        "data-key": words,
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
      announce(`${name} says: ${SIGNALS[other.signal]}`);
      play("tap");
    }
    heard = other.signal;
    if (away) {
      drawn = "";
      keepingFocus(() => fill(element, away));
      return;
    }
    if (drawn === JSON.stringify(own)) return;
    drawn = JSON.stringify(own);
    const signals = Object.entries(SIGNALS).map(([signal, words]) =>
      button(`“${words}”`, own.signal === signal, { type: "signal", signal: own.signal === signal ? null : signal }),
    );
    const passing = button("Always pass", own.always_pass, { type: "always_pass", on: !own.always_pass });
    keepingFocus(() => fill(element, signals, passing));
  };
}
