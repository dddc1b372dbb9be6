/** The sheets that print a deck and download it. */

import { api } from "../../api.js";
import { fill, h } from "../../dom.js";
import { icon } from "../../ui/icons.js";
import { language, msg, pmsg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { toast } from "../../ui/toast.js";

export const DECKS = "/api/deepwail/decks";
export const FILES = "/api/deepwail/files";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/;
const HOW_TO = {
  duplex: msg("Print at actual size on both sides, flipping on the long edge."),
  fold: msg("Print at actual size on one side. Fold each sheet down the middle, glue it, and then cut."),
  png: msg("A ZIP file with both sides of each card, at 300 dpi and with 3 mm of bleed."),
  tts: msg("A ZIP file with sheets of cards, and the settings to type in for each."),
};

/** @param {string} id */
export function openDownload(id) {
  /** @type {(suffix: string, words: string) => HTMLElement} */
  const link = (suffix, words) =>
    h("a", { class: "button", href: `${DECKS}/${id}/${suffix}`, download: true }, icon("download"), words);
  openSheet({
    title: msg("Download the deck"),
    content: [
      h("p", {}, msg("Each can be uploaded again. Only the ZIP file takes your own pictures to another server.")),
      link("csv", msg("CSV, for a spreadsheet")),
      link("toml", msg("TOML, for a text editor")),
      link("zip", msg("ZIP, with the pictures")),
    ],
  });
}

/**
 * @param {string} id
 * @param {string} name
 */
export function openPrint(id, name) {
  const howTo = h("p", { class: "muted" });
  const warnings = h("div", { class: "banner warning", role: "status", hidden: true });
  const problem = h("p", { class: "problem", role: "alert", hidden: true });
  const button = h("button", { class: "button primary" });
  const offsetFields = h(
    "fieldset",
    { class: "offsets" },
    offset("offset_x", msg("Move backs right, mm")),
    offset("offset_y", msg("Move backs down, mm")),
  );
  const offsets = h("details", {}, h("summary", {}, msg("If the backs miss their fronts")), offsetFields);
  const paper = LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4";
  const onPaper = [
    choice(pmsg("printing", "Paper"), "paper", { a4: "A4", letter: pmsg("printing", "Letter") }, paper),
    choice(pmsg("printing", "Backs"), "layout", { duplex: msg("Double-sided"), fold: msg("Fold-over") }, "duplex"),
  ];
  const formats = { pdf: "PDF", png: "PNG", tts: "Tabletop Simulator" };
  const form = h(
    "form",
    { class: "stack print-options", onchange: explain, onsubmit: print },
    choice(pmsg("printing", "Format"), "format", formats, "pdf", "no"),
    onPaper,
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
  explain();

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
    const chosen = new FormData(form);
    const isPdf = chosen.get("format") === "pdf";
    const way = /** @type {keyof typeof HOW_TO} */ (chosen.get(isPdf ? "layout" : "format"));
    for (const fieldset of onPaper) fieldset.hidden = !isPdf;
    offsets.hidden = way !== "duplex";
    offsetFields.disabled = offsets.hidden; // Or a wrong offset that nobody can see would block the form.
    fill(howTo, HOW_TO[way]);
    fill(button, icon("download"), isPdf ? msg("Download the PDF") : msg("Download the ZIP file"));
  }

  /** @param {SubmitEvent} event */
  async function print(event) {
    event.preventDefault();
    if (button.getAttribute("aria-busy") === "true") return;
    const query = new URLSearchParams({ rules_card: "false", language });
    for (const [key, value] of new FormData(form)) if (value) query.set(key, String(value));
    button.setAttribute("aria-busy", "true");
    try {
      const isPdf = query.get("format") === "pdf";
      const href = URL.createObjectURL(await fetchFile(`${DECKS}/${id}/pdf?${query}`));
      h("a", { href, download: isPdf ? `${name}.pdf` : `${name} (${query.get("format")}).zip` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      sheet.close();
      toast(isPdf ? msg("The PDF is in your downloads.") : msg("The ZIP file is in your downloads."), "good");
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message).hidden = false;
    }
    button.removeAttribute("aria-busy");
  }
}

/**
 * Rejects with a sentence, so that a refusal is shown instead of being taken for the file.
 * @param {string} url
 * @param {Blob} [body]
 */
export async function fetchFile(url, body) {
  const sent = body && { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } };
  const response = await fetch(url, sent).catch(() => null);
  if (response?.ok) return response.blob();
  const refusal = await response?.json().catch(() => null);
  throw new Error(
    refusal?.plain ?? refusal?.reason ?? msg("The server cannot be reached. Check the connection and try again."),
  );
}

/** @type {(legend: string, name: string, options: Record<string, string>, chosen: string, translate?: string) => HTMLElement} */
const choice = (legend, name, options, chosen, translate) =>
  h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h(
      "div",
      { class: "segmented", translate },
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
