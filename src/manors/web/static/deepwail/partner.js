/** Playing on two screens: table talk, passing, and a partner who has gone. */

import { fill, h, keepingFocus } from "../dom.js";
import { play } from "../sound/sound.js";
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
 * @param {HTMLElement} element
 * @param {import("./types.js").Send} send
 */
export function createTableTalk(element, send) {
  let drawn = "";
  /** @type {string | null} */
  let heard = null;
  let countdown = 0;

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

  /**
   * @param {string} name
   * @param {number} seconds Until the partner's character may be played for them.
   */
  function showAbsence(name, seconds) {
    const until = Date.now() + 1000 * seconds;
    const words = () => {
      const left = Math.ceil((until - Date.now()) / 1000);
      return `${name} is away. ${left > 0 ? `In ${left} s you` : "You"} may play both characters.`;
    };
    const draw = () => fill(element, h("p", { class: "absence" }, words()));
    if (drawn !== "away") announce(words());
    drawn = "away";
    draw();
    countdown = setInterval(draw, 1000);
  }

  /** @param {View} view */
  return function update({ game, table, you }) {
    clearInterval(countdown);
    element.hidden = !game.partners || you.seats.length !== 1 || game.phase === "over";
    if (!game.partners || element.hidden) return;
    const [seat] = you.seats;
    const [own, other, { name }] = [game.partners[seat], game.partners[1 - seat], table.seats[1 - seat]];
    if (other.signal && other.signal !== heard) {
      announce(`${name} says: ${SIGNALS[other.signal]}`);
      play("tap");
    }
    heard = other.signal;
    if (other.take_over_in !== null) return showAbsence(name, other.take_over_in);
    if (drawn === JSON.stringify(own)) return;
    drawn = JSON.stringify(own);
    const signals = Object.entries(SIGNALS).map(([signal, words]) =>
      button(`“${words}”`, own.signal === signal, { type: "signal", signal: own.signal === signal ? null : signal }),
    );
    const passing = button("Always pass", own.always_pass, { type: "always_pass", on: !own.always_pass });
    keepingFocus(() => fill(element, signals, passing));
  };
}
