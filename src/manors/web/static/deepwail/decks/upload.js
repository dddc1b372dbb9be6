/** Uploading a deck file, and asking about the columns that the server could not place. */

import { api } from "../../api.js";
import { h, isolated } from "../../dom.js";
import { msg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { DECKS, FILES } from "./exports.js";

/** @type {import("../../designs/list.js").Send} */
export async function send(file) {
  const path = /\.zip$/i.test(file.name) ? `${FILES}/archive` : `${DECKS}/upload`;
  /** @param {string} columns */
  const post = (columns) => api("POST", `${path}?${new URLSearchParams({ filename: file.name, columns })}`, file);
  const answer = await post("");
  if (!answer.question) return answer;
  const columns = await askForColumns(answer.question);
  return columns === null ? null : post(columns);
}

/**
 * @param {import("./types.js").ColumnQuestion} question
 * @returns {Promise<string | null>} The choices, as the server takes them.
 */
function askForColumns({ wanted, spare }) {
  const NONE = "-";
  const menus = wanted.map(({ column, guess }) => {
    const options = spare.map(({ letter, title, samples }) => {
      const words = msg("{title}: {samples}…", {
        title: title ? isolated(title.slice(0, 30)) : msg("Column {letter}", { letter }),
        samples: isolated(samples.map((sample) => sample.slice(0, 12)).join(", ")),
      });
      return h("option", { value: letter, selected: letter === guess }, words);
    });
    return h(
      "select",
      { name: column, required: true },
      !guess && h("option", { value: "" }, msg("Choose a column")),
      options,
      h("option", { value: NONE }, msg("None of them")),
    );
  });

  function refuseRepeats() {
    for (const menu of menus) {
      const isRepeated = menu.value && menu.value !== NONE && menus.find((each) => each.value === menu.value) !== menu;
      menu.setCustomValidity(isRepeated ? msg("This column is chosen twice.") : "");
    }
  }

  return new Promise((resolve) => {
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      resolve(menus.map((menu) => `${menu.name}:${menu.value.replace(NONE, "")}`).join(","));
      sheet.close();
    };
    const content = h(
      "form",
      { class: "stack column-question", onchange: refuseRepeats, onsubmit },
      h(
        "p",
        {},
        msg("Some of the file’s columns have titles that Manors does not know. Which of them holds this, if any?"),
      ),
      wanted.map(({ label }, index) => h("label", { class: "field" }, h("span", {}, label), menus[index])),
      h("button", { class: "button primary" }, msg("Read the file")),
    );
    const sheet = openSheet({ title: msg("Which column is which?"), content, onClose: () => resolve(null) });
  });
}
