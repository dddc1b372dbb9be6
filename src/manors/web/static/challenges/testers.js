/** A designer's playtests of one deck or manor, to stand beside what the bots made of it. */

import { api, openChallenge } from "../api.js";
import { h, patch } from "../dom.js";
import { icon } from "../ui/icons.js";
import { locale, msg } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { boardTable, figure, triesWords } from "./board.js";

/** @typedef {import("./types.js").Listed & {mean: number | null}} Playtest */

const ROWS_SHOWN = 10;
const NEWEST_SHOWN = 3; // The records page has them all.

document.head.append(h("link", { rel: "stylesheet", href: "/static/challenges/board.css" }));

/**
 * @param {HTMLElement} element
 * @param {{game: string, design: string, settings: object}} playtest As `POST /api/challenges` takes it.
 * @param {() => void} [onclick] Shares it. An editor saves first, and has no `design` until then.
 */
export async function showTesters(element, playtest, onclick = () => openChallenge(playtest).catch(complain)) {
  /** @param {HTMLElement[]} results */
  const draw = (results) =>
    patch(
      element,
      h(
        "section",
        { class: "panel stack" },
        h("h2", {}, msg("Testers")),
        h("p", { class: "muted" }, msg("Anyone with the link can play this version, as often as they like.")),
        h("button", { type: "button", class: "button", onclick }, icon("people"), msg("Share with testers")),
        results,
      ),
    );
  if (!element.firstChild) draw([]);
  if (!playtest.design) return;
  try {
    const { challenges } = await api("GET", `/api/playtests/${playtest.design}`);
    draw(await Promise.all(challenges.slice(0, NEWEST_SHOWN).map(results)));
  } catch (error) {
    complain(error);
  }
}

/** @param {Playtest} playtest */
async function results({ id, url, mean, made }) {
  /** @type {import("./types.js").ChallengeView} */
  const view = await api("GET", `/api/challenges/${id}`);
  const date = new Date(made).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "div",
    { class: "stack", "data-key": `playtest-${id}` },
    h(
      "div",
      { class: "row" },
      h("h3", {}, msg("Version of {date}", { date })),
      h("span", { class: "chip" }, triesWords(view)),
      mean !== null &&
        h("span", { class: "chip primary" }, msg("Average: {score}", { score: figure(mean, view.unit) })),
      h("a", { class: "button quiet", href: url }, icon("link"), msg("See the board")),
    ),
    view.board.length > 0 && boardTable(view, view.board.slice(0, ROWS_SHOWN)),
  );
}
