/** Shaky Manor's part of the lobby: the game, the points to win, and each seat's help. */

import { h } from "../dom.js";
import { takeBack } from "../table/lobby.js";
import { icon } from "../ui/icons.js";
import { term } from "../ui/terms.js";
import { complain } from "../ui/toast.js";
import { GAMES, HELP } from "./words.js";

/** @typedef {import("./view.js").View} View */

/** @param {import("../table/connection.js").Link} link */
export function houseRules(link) {
  /** @type {boolean[]} Whose list of help is unfolded. The lobby redraws it with every view. */
  const unfolded = [];

  return {
    /** @param {View} view */
    settings({ table, you }) {
      const { game, points } = table.settings;
      const chosen = GAMES[/** @type {keyof typeof GAMES} */ (game)];
      const gist = h("p", { class: "muted small" }, chosen.gist);
      if (!you.host) return h("div", {}, h("p", {}, term(chosen.term, chosen.name), `, first to ${points}`), gist);

      const change = (/** @type {object} */ changes) => () =>
        link.command("configure", { settings: { game, points, ...changes } }).catch(complain);
      const games = Object.entries(GAMES).map(([key, { name }]) =>
        h(
          "button",
          { type: "button", "data-key": name, "aria-pressed": String(key === game), onclick: change({ game: key }) },
          name,
        ),
      );
      const stepper = (/** @type {number} */ step, /** @type {string} */ label) =>
        h(
          "button",
          {
            type: "button",
            class: "button icon-only",
            "data-key": label,
            "aria-label": label,
            disabled: points + step < 1,
            onclick: change({ points: points + step }),
          },
          icon(step > 0 ? "plus" : "minus"),
        );
      return h(
        "div",
        { class: "stack", "--gap": "0.5rem" },
        h("div", { class: "segmented", role: "group", "aria-label": "Game" }, games),
        gist,
        h(
          "div",
          { class: "row" },
          stepper(-1, "Fewer points"),
          h("p", { class: "display goal" }, `First to ${points}`),
          stepper(1, "More points"),
        ),
      );
    },

    /**
     * @param {View} view
     * @param {number} seat
     */
    seatOptions({ table, you }, seat) {
      const { options } = table.seats[seat];
      const given = Object.keys(HELP).filter((key) => options[key]);
      const summary = given.length ? `Help: ${given.map((key) => HELP[key].name).join(", ")}` : "";
      if (!you.host) return summary && h("p", { class: "small muted" }, summary);
      if (table.seats[seat].bot) return null;
      const boxes = Object.entries(HELP).map(([key, { gist }]) => {
        const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
          link.command("seat_options", { seat, options: { ...options, [key]: !options[key] } }).catch(takeBack(target));
        const box = h("input", {
          type: "checkbox",
          "data-key": `${key} ${seat}`,
          checked: given.includes(key),
          onchange,
        });
        return h("label", { class: "check" }, box, gist);
      });
      const ontoggle = (/** @type {{target: HTMLDetailsElement}} */ { target }) => {
        unfolded[seat] = target.open;
      };
      const title = h("summary", { "data-key": `help ${seat}` }, summary || "Help for a small child");
      return h("details", { class: "seat-help small", open: unfolded[seat], ontoggle }, title, boxes);
    },
  };
}
