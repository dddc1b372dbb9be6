/** The sheets that print a deck and download it. */

import { api } from "../../api.js";
import { fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { language, msg, pmsg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { toast } from "../../ui/toast.js";

export const DECKS = "/api/deepwail/decks";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;
const HOW_TO = {
  duplex: msg("Print at actual size on both sides, flipping on the long edge."),
  fold: msg("Print at actual size on one side. Fold each sheet down the middle, glue it, and then cut."),
};

/** @param {string} id */
export function openDownload(id) {
  /** @type {(suffix: string, words: string) => HTMLElement} */
  const link = (suffix, words) =>
    h("a", { class: "button", href: `${DECKS}/${id}/${suffix}`, download: true }, icon("download"), words);
  openSheet({
    title: msg("Download the deck"),
    content: [
      h("p", {}, msg("Either file can be uploaded again, here or on another server.")),
      link("csv", msg("CSV, for a spreadsheet")),
      link("toml", msg("TOML, for a text editor")),
    ],
  });
}

/**
 * @param {string} id
 * @param {string} name
 */
export function openPrint(id, name) {
  const howTo = h("p", { class: "muted" }, HOW_TO.duplex);
  const warnings = h("div", { class: "banner warning", role: "status", hidden: true });
  const problem = h("p", { class: "problem", role: "alert", hidden: true });
  const button = h("button", { class: "button primary" }, icon("download"), msg("Download the PDF"));
  const offsetFields = h(
    "fieldset",
    { class: "offsets" },
    offset("offset_x", msg("Move backs right, mm")),
    offset("offset_y", msg("Move backs down, mm")),
  );
  const offsets = h("details", {}, h("summary", {}, msg("If the backs miss their fronts")), offsetFields);
  const paper = LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4";
  const form = h(
    "form",
    { class: "stack print-options", onchange: explain, onsubmit: print },
    choice(pmsg("printing", "Paper"), "paper", { a4: "A4", letter: pmsg("printing", "Letter") }, paper),
    choice(pmsg("printing", "Backs"), "layout", { duplex: msg("Double-sided"), fold: msg("Fold-over") }, "duplex"),
    howTo,
    h(
      "div",
      {},
      tick("ink_saving", msg("Save ink: outlines to colour in"), false),
      tick("rules_card", msg("Add a rules and ranks card"), true),
      offsets,
    ),
    warnings,
    problem,
    button,
  );
  const sheet = openSheet({ title: msg("Print the cards"), content: form });

  // Only advice: if it cannot be had, the print itself says why.
  api("GET", `${DECKS}/${id}/print-warnings`).then(
    (/** @type {{warnings: string[]}} */ answer) => {
      fill(
        warnings,
        answer.warnings.map((warning) => h("p", {}, warning)),
      ).hidden = !answer.warnings.length;
    },
    () => {},
  );

  function explain() {
    offsets.hidden = new FormData(form).get("layout") === "fold";
    offsetFields.disabled = offsets.hidden; // Or a wrong offset that nobody can see would block the form.
    fill(howTo, offsets.hidden ? HOW_TO.fold : HOW_TO.duplex);
  }

  /** @param {SubmitEvent} event */
  async function print(event) {
    event.preventDefault();
    if (button.getAttribute("aria-busy") === "true") return;
    const query = new URLSearchParams({ rules_card: "false", language });
    for (const [key, value] of new FormData(form)) if (value) query.set(key, String(value));
    button.setAttribute("aria-busy", "true");
    try {
      await download(`${DECKS}/${id}/pdf?${query}`, `${name}.pdf`);
      sheet.close();
      toast(msg("The PDF is in your downloads."), "good");
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message).hidden = false;
    }
    button.removeAttribute("aria-busy");
  }
}

/**
 * Fetched first, so that a refusal is shown instead of being saved as a file.
 * @param {string} url
 * @param {string} filename
 */
async function download(url, filename) {
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) {
    const refusal = await response?.json().catch(() => null);
    throw new Error(
      refusal?.plain ?? refusal?.reason ?? msg("The PDF could not be fetched. Check the connection and try again."),
    );
  }
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(legend: string, name: string, options: Record<string, string>, chosen: string) => HTMLElement} */
const choice = (legend, name, options, chosen) =>
  h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h(
      "div",
      { class: "segmented" },
      Object.entries(options).map(([value, words]) =>
        h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, words)),
      ),
    ),
  );

/** @type {(name: string, words: string, checked: boolean) => HTMLElement} */
const tick = (name, words, checked) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", name, value: "true", checked }), words);

/** @type {(name: string, words: string) => HTMLElement} */
const offset = (name, words) =>
  h(
    "label",
    { class: "field" },
    h("span", {}, words),
    h("input", { type: "number", name, value: 0, min: -10, max: 10, step: 0.1 }),
  );
