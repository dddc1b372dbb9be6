/** Shaky Manor's part of the lobby: the game, the manor, the points to win, and each seat's help. */

import { asIs, h } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg, pmsg, rich } from "../ui/messages.js";
import { complain } from "../ui/toast.js";
import { gameTerm } from "./headlines.js";
import { describeHelp, HELP } from "./names.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./types.js").Variant} Variant */
/** @typedef {(changes: object) => void} Change */

const KINDS_OF_HELP = /** @type {import("./types.js").Help[]} */ (Object.keys(HELP));

/**
 * A seat's help, which the host may change.
 * @param {View} view
 * @param {number} seat
 * @param {Change} change
 */
export function seatHelp({ table, you }, seat, change) {
  const { options, bot } = table.seats[seat];
  const given = KINDS_OF_HELP.filter((kind) => options[kind]);
  const summary = given.length ? describeHelp(given) : "";
  if (!you.host) return summary && h("p", { class: "small muted" }, summary);
  if (bot) return null;
  const boxes = KINDS_OF_HELP.map((kind) => {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => change({ [kind]: target.checked });
    const box = h("input", {
      type: "checkbox",
      "data-key": `${kind} ${seat}`,
      checked: given.includes(kind),
      onchange,
    });
    return h("label", { class: "check" }, box, HELP[kind].gist);
  });
  const title = h("summary", { "data-key": `help ${seat}` }, summary || msg("Help for a small child"));
  return h("details", { class: "seat-help small" }, title, boxes);
}

/** @type {ReturnType<typeof import("./manor-picker.js").createManorPicker> | undefined} */
let picker;
const pickerPlace = asIs(h("div", { class: "manor-place" }));

/**
 * The host's choice of a manor. Its pictures are fetched when it is first shown.
 * @param {{manor: unknown, plan: import("./types.js").ManorChoice["plan"] & {name: string}}} settings
 * @param {Change} change
 */
function manorChoice({ manor, plan }, change) {
  picker ??= import("./manor-picker.js").then((module) => module.createManorPicker((id) => change({ manor: id })));
  picker.then(({ element, show }) => {
    if (!element.parentNode) pickerPlace.append(element);
    show(manor, { name: plan.name, plan });
  }, complain);
  return pickerPlace;
}

/**
 * @param {import("./types.js").Plan} plan
 * @param {View} view
 * @param {Change} change
 */
export function matchSettings(plan, { table, you }, change) {
  const { game, points } = /** @type {{game: Variant, points: number}} */ (table.settings);
  const gist = h("p", { class: "muted small" }, plan.games[game].gist);
  if (!you.host) {
    const rules = nmsg("{game}, first to {n} point", "{game}, first to {n} points", points);
    const manor = h("p", { class: "display" }, icon("box"), " ", h("bdi", {}, table.settings.plan.name));
    return h("div", {}, h("p", {}, rich(rules, { game: gameTerm(plan, game) })), gist, manor);
  }
  const games = Object.entries(plan.games).map(([key, { name, number }]) => {
    const attributes = { "data-key": `game ${key}`, "aria-pressed": String(key === game) };
    const onclick = () => change({ game: key });
    return h("button", { type: "button", ...attributes, onclick }, name, " ", h("small", {}, number));
  });
  const stepper = (/** @type {number} */ step, /** @type {string} */ label) =>
    h(
      "button",
      {
        type: "button",
        class: "button icon-only",
        "data-key": `points ${step}`,
        "aria-label": label,
        disabled: points + step < 1,
        onclick: () => change({ points: points + step }),
      },
      icon(step > 0 ? "plus" : "minus"),
    );
  return h(
    "div",
    { class: "stack", "--gap": "0.5rem" },
    !table.cup &&
      h("div", { class: "segmented games", role: "group", "aria-label": pmsg("which of the three", "Game") }, games),
    gist,
    h(
      "div",
      { class: "row" },
      stepper(-1, msg("Fewer points")),
      // Translators: the first player with so many points wins.
      h("p", { class: "display goal" }, msg("First to {points}", { points })),
      stepper(1, msg("More points")),
    ),
    manorChoice(table.settings, change),
  );
}
