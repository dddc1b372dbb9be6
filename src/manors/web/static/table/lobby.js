/** The room before a game: who is coming, who is ready, and the host's choices. */

import { asIs, h, isolated, patch } from "../dom.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { listed, msg, nmsg, pmsg } from "../ui/messages.js";
import { confirmSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { badge } from "./badge.js";
import { invitation } from "./invitation.js";
import { hostButton } from "./seats.js";
import { cupGames, winCount } from "./tally.js";

/** @typedef {import("./connection.js").View} View */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {(changes: object) => void} Change Takes only what changes. */
/**
 * A game's own panels. The view that they are handed already shows the changes that are on their way to the server.
 * @typedef {object} Panels
 * @property {(view: View, change: Change) => Child} [settings]
 * @property {(seat: number) => Child} [seatNote] A small sign after the name.
 * @property {(view: View, seat: number, change: Change) => Child} [seatOptions]
 */

/** @type {Record<string, {level: string, kind: string, add: string}>} */
const BOTS = {
  easy: { level: pmsg("a bot's level", "easy"), kind: msg("easy bot"), add: msg("Add easy bot") },
  normal: { level: pmsg("a bot's level", "normal"), kind: msg("normal bot"), add: msg("Add normal bot") },
  expert: { level: pmsg("a bot's level", "expert"), kind: msg("expert bot"), add: msg("Add expert bot") },
};

/**
 * @param {HTMLElement} element
 * @param {import("./connection.js").Link} link
 * @param {Panels} [game]
 */
export function createLobby(element, link, game = {}) {
  const welcome = asIs(h("section", { class: "panel lobby-invitation", "aria-label": msg("Invitation") }));
  const lobby = h("div", { class: "lobby" });
  patch(element, lobby);
  /** @type {View} */
  let latest;
  /** Unanswered changes, in order. The next one builds on them, however slow the network. @type {Set<(view: View) => void>} */
  const pending = new Set();

  /**
   * Send a change, and show it until the server has answered.
   * @param {string} type
   * @param {object} fields
   * @param {(view: View) => void} foresee
   */
  async function change(type, fields, foresee) {
    pending.add(foresee);
    draw();
    await link.command(type, fields).catch(complain);
    pending.delete(foresee);
    draw();
  }

  /** @type {Change} */
  const configure = (settings) =>
    change("configure", { settings, merge: true }, ({ table }) => Object.assign(table.settings, settings));

  /**
   * A seat is known by its name, since seats move up when one is removed.
   * @param {string} name
   * @param {(seat: import("./types.js").SeatView) => unknown} alter
   * @returns {(view: View) => void}
   */
  const forSeat = (name, alter) => (view) => view.table.seats.filter((seat) => seat.name === name).forEach(alter);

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

  /** @param {View} view @param {number} seat */
  function seatRow(view, seat) {
    const { name, wins, bot, vacant } = view.table.seats[seat];
    const isMine = view.you.seats.includes(seat);
    const named = { name: isolated(name) };
    const rename = { href: `/t/${view.table.id}/name?seat=${seat}`, "aria-label": msg("Rename {name}", named) };
    const leave = { "aria-label": isMine ? msg("Give up {name}’s seat", named) : msg("Remove {name}", named) };
    // A guest may be kept out too, so the host is asked which.
    const ask = () => import("./hosting.js").then(({ askHowToRemove }) => askHowToRemove(view, seat, link), complain);
    if (!(isMine || bot || vacant)) Object.assign(leave, { "aria-haspopup": "dialog", onclick: ask });
    /** @type {Change} */
    const setOptions = (options) =>
      change(
        "seat_options",
        { seat, name, options, merge: true },
        forSeat(name, (own) => Object.assign(own.options, options)),
      );
    return h(
      "li",
      { class: "lobby-seat", "data-key": `seat ${name}` },
      h("span", { class: "lobby-face" }, isMine ? badgeButton(view, seat) : badge(view.table.seats[seat])),
      h(
        "span",
        { class: "lobby-who" },
        h("bdi", { class: "lobby-name" }, name),
        seatStatus(view, seat),
        game.seatNote?.(seat),
      ),
      view.table.games_played > 0 && winCount(wins),
      isMine && h("a", { class: "button quiet icon-only", "data-key": `rename ${seat}`, ...rename }, icon("edit")),
      (isMine || view.you.host) &&
        button("quiet icon-only", [isMine ? "stand" : "remove", { seat, name }], leave, icon("close")),
      h("div", { class: "lobby-seat-options" }, game.seatOptions?.(view, seat, setOptions)),
    );
  }

  /** @param {View} view @param {number} seat */
  function badgeButton({ table }, seat, key = `badge ${seat}`) {
    const { name } = table.seats[seat];
    const attributes = {
      "aria-label": msg("Change {name}’s badge", { name: isolated(name) }),
      "aria-haspopup": "dialog",
      "data-key": key,
      onclick: () => import("./badge-picker.js").then(({ pickBadge }) => pickBadge(link, name), complain),
    };
    return button("icon-only badge-button", ["badge"], attributes, badge(table.seats[seat]), icon("shuffle"));
  }

  /** @param {View} view */
  function cupChoice({ table, you }) {
    if (!table.has_cup || !(you.host || table.cup)) return null;
    const isUnderWay = Boolean(table.cup?.game);
    const question = { title: msg("End the cup?"), text: msg("There will be no podium."), yes: msg("End the cup") };
    async function onclick() {
      if (!isUnderWay || (await confirmSheet({ ...question, danger: true })))
        link.command("cup", { on: !table.cup }).catch(complain);
    }
    const words = [icon("trophy"), pmsg("several games and a podium", "Cup")];
    const toggle = you.host
      ? button("", ["cup"], { onclick, "aria-pressed": String(Boolean(table.cup)) }, ...words)
      : h("b", { class: "display" }, words);
    const note = table.cup ? cupGames(table) : h("span", { class: "muted small" }, msg("All the games, then a podium"));
    return h("div", { class: "lobby-cup", "data-key": "cup" }, toggle, note);
  }

  /** They stand above the seats, so that adding one does not move them. @param {View} view */
  function moreSeats({ table, you, may_sit }) {
    const isFull = table.seats.length >= table.seat_range[1];
    const bots = table.bot_levels.map((level) => {
      const attributes = { "aria-label": BOTS[level]?.add, disabled: isFull };
      return button("", ["add_bot", { level }], attributes, portrait(level), BOTS[level]?.level ?? level);
    });
    const words = you.seats.length ? msg("Player on this screen") : msg("Take a seat");
    return [
      button("wide", ["sit"], { "data-key": words, disabled: isFull || !may_sit }, icon("plus"), words),
      you.host &&
        bots.length > 0 &&
        h("div", { class: "lobby-bots", "data-key": "bots" }, h("span", { class: "muted" }, msg("Add a bot:")), bots),
    ];
  }

  async function start() {
    const { seats, seat_range } = latest.table;
    const question = {
      title: msg("Nobody has joined yet"),
      text: msg("If you start now, you play alone. Friends who come later can only watch."),
      yes: msg("Play alone"),
      no: msg("Keep waiting"),
    };
    if (seats.length > 1 || seat_range[1] === 1 || (await confirmSheet(question)))
      link.command("start").catch(complain);
  }

  /** @param {View} view */
  function hostActions({ table, you }) {
    const count = table.seats.length;
    const missing = table.seat_range[0] - count;
    const unready = table.seats.filter((seat, number) => !seat.ready && !you.seats.includes(number));
    const names = listed(unready.map((seat) => isolated(seat.name)));
    let note = "";
    if (missing > 0) note = nmsg("Waiting for {n} more player.", "Waiting for {n} more players.", missing);
    else if (unready.length) note = msg("Not ready yet: {names}.", { names });
    else if (count === 2) note = msg("Both are ready.");
    else if (count > 2) note = nmsg("All {n} is ready.", "All {n} are ready.", count);
    const attributes = { disabled: missing > 0, onclick: start };
    return [actionNote(note), button("primary large wide", ["start"], attributes, icon("play"), msg("Start the game"))];
  }

  /** @param {View} view */
  function guestActions(view) {
    const { table, you } = view;
    if (!you.seats.length) return [actionNote(msg("You are watching. The host starts the game."))];
    const isReady = you.seats.every((seat) => table.seats[seat].ready);
    const ready = !isReady;
    function onclick() {
      for (const seat of you.seats) {
        const foresee = forSeat(table.seats[seat].name, (own) => Object.assign(own, { ready }));
        change("ready", { seat, ready }, foresee);
      }
    }
    const style = `${isReady ? "good" : "primary"} large wide`;
    const words = pmsg("a player's button in the lobby", "Ready");
    return [
      actionNote(isReady ? msg("Waiting for the host to start.") : ""),
      h(
        "div",
        { class: "lobby-own" },
        // A phone shows little else of the lobby without scrolling.
        you.seats.length === 1 && badgeButton(view, you.seats[0], "own badge"),
        button(style, ["ready"], { onclick, "aria-pressed": String(isReady) }, isReady && icon("check"), words),
      ),
    ];
  }

  /** @param {View} view */
  function seatsPanel(view) {
    const { seats, spectators } = view.table;
    const watching = nmsg("{n} watching", "{n} watching", spectators);
    const rows = seats.map((_, seat) => seatRow(view, seat));
    return h(
      "section",
      { class: "panel stack lobby-seats", "aria-label": msg("Players"), "data-key": "seats" },
      h(
        "div",
        { class: "row spread" },
        h("h2", {}, msg("Players")),
        spectators > 0 && h("span", { class: "chip" }, icon("eye"), watching),
        hostButton(view, link),
      ),
      moreSeats(view),
      rows.length
        ? h("ul", { class: "plain-list" }, rows)
        : h("p", { class: "empty" }, msg("Nobody has sat down yet.")),
    );
  }

  function draw() {
    /** @type {View} */
    const view = JSON.parse(JSON.stringify(latest));
    for (const foresee of pending) foresee(view);
    const settings = game.settings?.(view, configure);
    const cup = cupChoice(view);
    const actions = view.you.host ? hostActions(view) : guestActions(view);
    const { code, game: name, title } = view.table;
    const cover = h("img", { src: `/static/${name}/cover.svg`, alt: "" });
    patch(welcome, h("div", { class: "lobby-cover" }, cover, h("h2", {}, title)), invitation(view));
    patch(
      lobby,
      code && welcome,
      (cup || settings) && h("div", { class: "panel lobby-settings", "data-key": "settings" }, cup, settings),
      seatsPanel(view),
      h("div", { class: "lobby-actions", "data-key": "actions" }, actions),
    );
  }

  return {
    /** @param {View} view */
    update(view) {
      const known = latest?.table.seats.map((seat) => seat.name);
      for (const { name } of view.table.seats) {
        if (known && !known.includes(name)) announce(msg("{name} is at the table.", { name: isolated(name) }));
      }
      latest = view;
      draw();
    },
  };
}

/** It keeps its line when it is empty, so that the button under it stays where it is. @param {string} words */
const actionNote = (words) => h("p", { class: "muted small" }, words);

/** @param {string} level */
const portrait = (level) => level in BOTS && h("img", { src: `/static/images/bot-${level}.svg`, alt: "" });

/** @param {View} view @param {number} number */
function seatStatus({ table, you }, number) {
  const { bot, here, vacant, ready } = table.seats[number];
  const isMine = you.seats.includes(number);
  if (bot) return h("span", { class: "chip" }, portrait(bot), BOTS[bot]?.kind ?? bot);
  if (vacant) return h("span", { class: "chip" }, msg("Free seat"));
  if (!here) return h("span", { class: "chip" }, icon("clock"), pmsg("a player's state", "Away"));
  if (!ready) return h("span", { class: "chip" }, isMine ? pmsg("your own seat", "You") : msg("Getting ready"));
  return h(
    "span",
    { class: "chip good" },
    icon("check"),
    isMine ? msg("You, ready") : pmsg("a player's state", "Ready"),
  );
}
