/** The host's controls: who may come in, who must go, and what they are called. */

import { api } from "../api.js";
import { h, isolated } from "../dom.js";
import { icon } from "../ui/icons.js";
import { msg, nmsg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { badge } from "./badge.js";
import { openLiveSheet, styles } from "./live-sheet.js";

/** @typedef {import("./connection.js").View} View */
/** @typedef {import("./connection.js").Link} Link */

/** @param {Link} link */
export function openHosting(link) {
  return openLiveSheet(link, { title: msg("Host’s controls") }, (view) => {
    const { table, you } = view;
    if (!you.host || table.next) return null;

    /** @type {(option: "locked" | "ready_made_names", words: string, note: string) => HTMLElement} */
    function tickBox(option, words, note) {
      /** @param {{currentTarget: HTMLInputElement}} event */
      function onchange({ currentTarget: box }) {
        const { checked } = box;
        link.command("table_options", { [option]: checked }).catch((refusal) => {
          box.checked = !checked;
          complain(refusal);
        });
      }
      const box = { type: "checkbox", checked: Boolean(table[option]), disabled: table[option] === "server", onchange };
      return h(
        "label",
        { class: "check" },
        h("input", box),
        h("span", {}, h("b", {}, words), " ", h("small", {}, note)),
      );
    }

    const letIn = { type: "button", class: "button", onclick: () => link.command("let_in").catch(complain) };
    const keptOut = nmsg("{n} browser is kept out.", "{n} browsers are kept out.", table.kept_out);
    const whyReadyMade =
      table.ready_made_names === "server" ? msg("This server allows no others.") : msg("Typed names are hidden.");
    const rows = table.seats.map((_, seat) => seatRow(view, seat, link));
    return [
      tickBox("locked", msg("Lock the table"), msg("Nobody new can join or watch.")),
      tickBox("ready_made_names", msg("Ready-made names only"), whyReadyMade),
      h("ul", { class: "plain-list host-seats" }, rows),
      table.kept_out > 0 && h("p", { class: "row spread" }, keptOut, h("button", letIn, msg("Let them back in"))),
    ];
  });
}

/** @param {View} view @param {number} seat @param {Link} link */
function seatRow(view, seat, link) {
  const { name, bot, vacant } = view.table.seats[seat];
  const named = { name: isolated(name) };
  /** @type {(sign: string, label: string, onclick: () => unknown) => HTMLElement} */
  const tool = (sign, label, onclick) =>
    h("button", { type: "button", class: "button icon-only", "aria-label": label, onclick }, icon(sign));
  const isGuest = !bot && !vacant && !view.you.seats.includes(seat);
  return h(
    "li",
    { "data-key": `guest ${name}` },
    badge(view.table.seats[seat]),
    h("bdi", { class: "display" }, name),
    vacant && h("span", { class: "chip" }, msg("Free seat")),
    isGuest && tool("close", msg("Remove {name}", named), () => askHowToRemove(view, seat, link)),
    tool("edit", msg("Rename {name}", named), () => askForName(view, seat, link).catch(complain)),
  );
}

/** @param {View} view @param {number} seat @param {Link} link */
export async function askHowToRemove({ table }, seat, link) {
  const { name } = table.seats[seat];
  /** @type {(command: string, look: string, words: string, note: string) => HTMLElement} */
  function removal(command, look, words, note) {
    function onclick() {
      sheet.close();
      link.command(command, { seat, name }).catch(complain);
    }
    const button = h("button", { type: "button", class: `button wide ${look}`, onclick }, words);
    return h("div", { class: "removal" }, button, h("p", { class: "muted small" }, note));
  }
  await styles;
  const sheet = openSheet({
    title: msg("Remove {name}", { name: isolated(name) }),
    content: [
      removal("remove", "", msg("Free the seat"), msg("They can come back with the code, unless the table is locked.")),
      removal(
        "keep_out",
        "danger",
        msg("Remove and keep out"),
        msg("Their browser can neither play nor watch, in this game or the next ones."),
      ),
    ],
  });
}

/** @param {View} view @param {number} seat @param {Link} link */
async function askForName({ table, you }, seat, link) {
  const was = table.seats[seat].name;
  /** @type {{longest: number, ready_made: Record<string, string>}} */
  const { longest, ready_made } = await api("GET", "/api/names");
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {{name: string} | {ready_made: string}} choice */
  async function rename(choice) {
    try {
      await link.command("rename", { seat, was, ...choice });
    } catch (refusal) {
      problem.textContent = /** @type {Error} */ (refusal).message;
      return;
    }
    sheet.close();
    // Shaking an iPhone offers to undo the typing, until the page is left.
    if ("name" in choice && you.seats.length && /iPhone|iPad/.test(navigator.userAgent)) location.reload();
  }

  const field = h("input", {
    value: was,
    required: true,
    maxlength: longest,
    spellcheck: "false",
    autocomplete: "off",
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    rename({ name: field.value });
  }
  const typing = h(
    "form",
    { class: "host-naming", onsubmit },
    h("label", { class: "field" }, h("span", {}, msg("New name")), field),
    h("button", { type: "submit", class: "button primary" }, msg("Rename")),
  );
  const offers = Object.entries(ready_made)
    .filter(([, name]) => !table.seats.some((other) => other.name === name))
    .map(([key, name]) =>
      h("button", { type: "button", class: "button", onclick: () => rename({ ready_made: key }) }, name),
    );
  const sheet = openSheet({
    title: msg("Rename {name}", { name: isolated(was) }),
    content: [!table.ready_made_names && typing, problem, h("div", { class: "ready-made-names" }, offers)],
  });
}
