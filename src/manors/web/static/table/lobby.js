/** The room before a game: who is coming, who is ready, and the host's choices. */

import { fill, h, isolated, keepingFocus } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/toast.js";
import { invitation } from "./invitation.js";

/** @typedef {import("./connection.js").View} View */
/** @typedef {import("../dom.js").Child} Child */

/**
 * @param {HTMLElement} element
 * @param {import("./connection.js").Link} link
 * @param {{settings?: (view: View) => Child, seatOptions?: (view: View, seat: number) => Child}} [game]
 *   The game's own panels. Give their controls a `data-key`, and they keep the focus through a redraw.
 */
export function createLobby(element, link, game = {}) {
  const welcome = h("section", { class: "panel lobby-invitation", "aria-label": "Invitation" });
  const seats = h("section", { class: "panel stack lobby-seats", "aria-label": "Players" });
  const settings = h("div", { class: "panel lobby-settings" });
  const actions = h("div", { class: "lobby-actions" });
  fill(element, h("div", { class: "lobby" }, welcome, settings, seats, actions));
  /** @type {string[] | null} */
  let names = null;

  /**
   * @param {string} style
   * @param {[string, object?]} command
   * @param {import("../dom.js").Attributes} attributes
   * @param {Child[]} words
   */
  function button(style, command, attributes, ...words) {
    const onclick = () => link.command(...command).catch(complain);
    const key = JSON.stringify(command);
    return h("button", { type: "button", class: `button ${style}`, "data-key": key, onclick, ...attributes }, words);
  }

  /** @param {View} view @param {number} number */
  function seatRow(view, number) {
    const seat = view.table.seats[number];
    const isMine = view.you.seats.includes(number);
    const rename = { href: `/t/${view.table.id}/name?seat=${number}`, "aria-label": `Rename ${seat.name}` };
    const whose = { seat: number, name: seat.name };
    const leave = { "aria-label": isMine ? `Give up ${seat.name}’s seat` : `Remove ${seat.name}` };
    return h(
      "li",
      { class: "lobby-seat" },
      h("span", { class: "lobby-face" }, seat.bot ? portrait(seat.bot) : icon("person")),
      h("span", { class: "lobby-who" }, h("bdi", { class: "lobby-name" }, seat.name), standing(view, number)),
      isMine && h("a", { class: "button quiet icon-only", "data-key": `rename ${number}`, ...rename }, icon("edit")),
      (isMine || view.you.host) &&
        button("quiet icon-only", [isMine ? "stand" : "remove", whose], leave, icon("close")),
      h("div", { class: "lobby-seat-options" }, game.seatOptions?.(view, number)),
    );
  }

  /** @param {View} view */
  function moreSeats({ table, you }) {
    if (table.seats.length >= table.seat_range[1]) return null;
    const bots = table.bot_levels.map((level) =>
      button("", ["add_bot", { level }], { "aria-label": `Add ${level} bot` }, portrait(level), level),
    );
    return [
      button("wide", ["sit"], {}, icon("plus"), you.seats.length ? "Player on this screen" : "Take a seat"),
      you.host &&
        bots.length > 0 &&
        h("div", { class: "lobby-bots" }, h("span", { class: "muted" }, "Add a bot:"), bots),
    ];
  }

  /** @param {View} view */
  function hostActions({ table, you }) {
    const missing = table.seat_range[0] - table.seats.length;
    const unready = table.seats.filter((seat, number) => !seat.ready && !you.seats.includes(number));
    let note = "";
    if (missing > 0) note = `Waiting for ${missing} more ${missing === 1 ? "player" : "players"}.`;
    else if (unready.length) note = `Not ready yet: ${unready.map((seat) => isolated(seat.name)).join(", ")}.`;
    else if (table.seats.length === 2) note = "Both are ready.";
    else if (table.seats.length > 2) note = `All ${table.seats.length} are ready.`;
    return [
      button("primary large wide", ["start"], { disabled: missing > 0 }, icon("play"), "Start the game"),
      note && h("p", { class: "muted small" }, note),
    ];
  }

  /** @param {View} view */
  function guestActions({ table, you }) {
    if (!you.seats.length) return [h("p", { class: "muted" }, "You are watching. The host starts the game.")];
    const isReady = you.seats.every((seat) => table.seats[seat].ready);
    const onclick = () =>
      Promise.all(you.seats.map((seat) => link.command("ready", { seat, ready: !isReady }))).catch(complain);
    const style = `${isReady ? "good" : "primary"} large wide`;
    return [
      button(style, ["ready"], { onclick, "aria-pressed": String(isReady) }, isReady && icon("check"), "Ready"),
      isReady && h("p", { class: "muted small" }, "Waiting for the host to start."),
    ];
  }

  return {
    /** @param {View} view */
    update(view) {
      const { table, you } = view;
      const card = invitation(view);
      if (card.parentNode !== welcome) {
        const cover = h("img", { src: `/static/images/${table.game}.svg`, alt: "" });
        fill(welcome, h("div", { class: "lobby-cover" }, cover, h("h2", {}, table.title)), card);
      }
      welcome.hidden = !table.code;
      keepingFocus(() => {
        fill(
          seats,
          h(
            "div",
            { class: "row spread" },
            h("h2", {}, "Players"),
            table.spectators > 0 && h("span", { class: "chip" }, icon("eye"), `${table.spectators} watching`),
          ),
          table.seats.length
            ? h(
                "ul",
                { class: "plain-list" },
                table.seats.map((_, number) => seatRow(view, number)),
              )
            : h("p", { class: "empty" }, "Nobody has sat down yet."),
          moreSeats(view),
        );
        fill(settings, game.settings?.(view)).hidden = !settings.firstChild;
        fill(actions, you.host ? hostActions(view) : guestActions(view));
      });
      const now = table.seats.map((seat) => seat.name);
      for (const name of now) if (names && !names.includes(name)) announce(`${name} is at the table.`);
      names = now;
    },
  };
}

/**
 * A refused change brings no new view, so the box would go on showing it.
 * @param {HTMLInputElement} box
 * @returns {(refusal: unknown) => void}
 */
export const takeBack = (box) => (refusal) => {
  box.checked = !box.checked;
  complain(refusal);
};

/** @param {string} level */
const portrait = (level) => h("img", { src: `/static/images/bot-${level}.svg`, alt: "" });

/** @param {View} view @param {number} number */
function standing({ table, you }, number) {
  const seat = table.seats[number];
  if (seat.bot) return h("span", { class: "chip" }, `${seat.bot} bot`);
  if (!seat.here) return h("span", { class: "chip" }, icon("clock"), "Away");
  const isMine = you.seats.includes(number);
  if (seat.ready) return h("span", { class: "chip good" }, icon("check"), isMine ? "You, ready" : "Ready");
  return h("span", { class: "chip" }, isMine ? "You" : "Getting ready");
}
