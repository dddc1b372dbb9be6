/** The end of a cup: its podium and its awards, large enough for a sofa. */

import { h, isolated } from "../dom.js";
import { play } from "../sound/sound.js";
import { announce } from "../ui/announce.js";
import { icon } from "../ui/icons.js";
import { listed, msg, nmsg, pmsg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { badge, colourOf } from "./badge.js";
import { openLiveSheet } from "./live-sheet.js";
import { winWords } from "./tally.js";

/** @typedef {import("./types.js").SeatView} SeatView */
/** @typedef {import("./types.js").Place} Place */

const STEPS = [1, 2, 3];
const FLAGS = 24;
const SPARKS = 40;

/** @param {SeatView} seat */
const player = (seat, hasRoomForName = true) =>
  h(
    "span",
    { class: "podium-player" },
    badge(seat),
    h("bdi", { class: !hasRoomForName && "visually-hidden" }, seat.name),
  );

/** @param {Place} row */
const score = ({ wins, points }) =>
  h("small", {}, h("span", {}, winWords(wins)), " ", h("span", {}, nmsg("{n} point", "{n} points", points)));

/** @param {Place[]} places @param {SeatView[]} seats */
function verdict(places, seats) {
  const names = places.filter(({ place }) => place === 1).map(({ seat }) => isolated(seats[seat].name));
  if (names.length === 1) return msg("{name} wins the cup!", { name: names[0] });
  return msg("{names} share the cup!", { names: listed(names) });
}

/** Those who are level stand on one step. @param {Place[]} rows @param {SeatView[]} seats */
function step(rows, seats) {
  const players = rows.map(({ seat }) => player(seats[seat]));
  return h(
    "li",
    { class: "podium-step", "data-place": rows[0].place, "--sharing": rows.length },
    rows[0].place === 1 && icon("trophy"),
    h("div", { class: "podium-players" }, players),
    h("div", { class: "podium-block" }, h("b", {}, rows[0].place), score(rows[0])),
  );
}

/** @param {import("./types.js").AwardView} award @param {SeatView[]} seats */
function rosette(award, seats) {
  const players = award.seats.map((seat) => player(seats[seat], award.seats.length === 1));
  const words = h("p", {}, h("b", {}, award.title), " ", h("small", {}, award.reason));
  return h("li", { class: "award on-paper" }, icon(award.icon), words, h("div", {}, players));
}

/** Flags and sparks in the players' colours. @param {SeatView[]} seats */
function decorations(seats) {
  /** @type {(look: string, length: number) => HTMLElement} */
  const scraps = (look, length) =>
    h(
      "div",
      { class: look, "aria-hidden": "true" },
      Array.from({ length }, (_, n) =>
        h("i", { "--n": n, "--luck": ((n * 37) % 23) / 23, "--colour": colourOf(seats[n % seats.length]) }),
      ),
    );
  return [scraps("bunting", FLAGS), scraps("sparks", SPARKS)];
}

/** @param {import("./connection.js").Link} link */
export function openPodium(link) {
  let isNews = true;
  return openLiveSheet(link, { title: pmsg("of a cup", "Podium"), look: "podium" }, ({ table, you }) => {
    const { cup, seats } = table;
    if (!cup) return null;
    const steps = STEPS.map((place) => cup.places.filter((row) => row.place === place)).filter((rows) => rows.length);
    const others = cup.places
      .filter(({ place }) => !STEPS.includes(place))
      .map((row) => h("li", {}, h("b", {}, row.place), player(seats[row.seat])));
    const awards = cup.awards.map((award) => rosette(award, seats));
    const again = {
      type: "button",
      class: "button primary large",
      onclick: () => link.command("again").catch(complain),
    };
    const onwards = table.next ? msg("Go to the next game") : msg("Play again");
    if (isNews) {
      announce(verdict(cup.places, seats));
      play("win");
    }
    isNews = false;
    return [
      ...decorations(seats),
      h("h3", { class: "podium-verdict" }, verdict(cup.places, seats)),
      h(
        "div",
        { class: "podium-places" },
        h(
          "ol",
          { class: "plain-list podium-steps" },
          steps.map((rows) => step(rows, seats)),
        ),
        others.length > 0 && h("ul", { class: "plain-list podium-others" }, others),
      ),
      awards.length > 0 && h("ul", { class: "plain-list awards", "aria-label": msg("Awards") }, awards),
      h(
        "div",
        { class: "row centred podium-actions" },
        (you.host || you.seats.length > 0) && h("button", again, icon("again"), onwards),
        h("a", { class: "button quiet", href: "/" }, icon("home"), pmsg("the first page", "Home")),
      ),
    ];
  });
}
