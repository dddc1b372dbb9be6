/** Text in the page's language. docs/languages.md describes its use. */

/** @typedef {Record<string, string | number>} Arguments */
/** @typedef {string | number | Node | ((content: (string | Node)[]) => Node)} RichArgument */

export const language = document.documentElement.lang;

/** The locale for `Intl`. Our English is British. */
export const locale = language === "en" ? "en-GB" : language;

/**
 * A page in another language than English loads this ahead of its modules.
 * @type {{translations: Record<string, string[]>, pluralForms: number[]}}
 */
const catalogue = /** @type {any} */ (window).catalogue ?? { translations: {}, pluralForms: [] };

const PLAIN_TAGS = ["b", "i", "em", "strong", "small", "kbd", "code"];
const UNGROUPED = new Intl.NumberFormat(locale, { useGrouping: false, maximumFractionDigits: 6 });

/** @param {string | number} value */
const written = (value) => (typeof value === "number" ? UNGROUPED.format(value) : value);

/**
 * @param {string} wording
 * @param {Arguments} [values]
 */
function filled(wording, values) {
  return values ? wording.replace(/\{(\w+)\}/g, (whole, name) => written(values[name] ?? whole)) : wording;
}

/**
 * `msg("{name} wins!", { name })`. A placeholder with no argument is left for `rich`.
 * @param {string} text
 * @param {Arguments} [values]
 */
export function msg(text, values) {
  return filled(catalogue.translations[text]?.[0] ?? text, values);
}

/**
 * A message whose context tells it from others with the same English.
 * @param {string} context
 * @param {string} text
 * @param {Arguments} [values]
 */
export function pmsg(context, text, values) {
  return filled(catalogue.translations[`${context}\x04${text}`]?.[0] ?? text, values);
}

/**
 * `nmsg("{n} card", "{n} cards", count)`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} n
 * @param {Arguments} [values]
 */
export function nmsg(singular, plural, n, values) {
  // gettext has no form for fractions. That for 2 is right in most languages.
  const whole = Number.isInteger(n) ? Math.abs(n) : 2;
  const form = catalogue.pluralForms[whole < 100 ? whole : 100 + (whole % 100)];
  return filled(catalogue.translations[singular]?.[form] ?? (whole === 1 ? singular : plural), { n, ...values });
}

/**
 * A message with elements in it, as children for `h`. Nothing in it is ever read as HTML.
 * `rich(msg("{name} reads <link>the rules</link>."), { name: h("bdi", {}, name), link: (words) => h("a", { href }, words) })`
 * @param {string} wording
 * @param {Record<string, RichArgument>} [values]
 * @returns {(string | Node)[]}
 */
export function rich(wording, values = {}) {
  const pieces = [];
  let done = 0;
  for (const found of wording.matchAll(/\{(\w+)\}|<(\w+)>(.*?)<\/\2>/gs)) {
    const [whole, placeholder, tag, content] = found;
    const value = values[placeholder ?? tag] ?? (PLAIN_TAGS.includes(tag) ? wrapping(tag) : whole);
    pieces.push(wording.slice(done, found.index));
    if (typeof value === "function") pieces.push(value(rich(content ?? "", values)));
    else pieces.push(value instanceof Node ? value : written(value));
    done = found.index + whole.length;
  }
  return [...pieces, wording.slice(done)].filter(Boolean);
}

/**
 * @param {string} tag
 * @returns {(content: (string | Node)[]) => Node}
 */
const wrapping = (tag) => (content) => {
  const element = document.createElement(tag);
  element.append(...content);
  return element;
};

/**
 * Such as "a, b and c".
 * @param {string[]} items
 * @param {"and" | "or"} [style]
 */
export function listed(items, style = "and") {
  return new Intl.ListFormat(locale, { type: style === "or" ? "disjunction" : "conjunction" }).format(items);
}

/** Making a format is slow, and a clock asks for one in every frame. @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/**
 * @param {number} value
 * @param {number} [digits] How many follow the decimal mark.
 * @param {{signed?: boolean, style?: "decimal" | "percent"}} [options]
 */
export function number(value, digits = 0, { signed = false, style = "decimal" } = {}) {
  const key = `${digits} ${signed} ${style}`;
  const signDisplay = signed ? "exceptZero" : "auto";
  const format =
    formats.get(key) ??
    new Intl.NumberFormat(locale, { style, signDisplay, minimumFractionDigits: digits, maximumFractionDigits: digits });
  formats.set(key, format);
  // Or a small loss would read "-0.0".
  return format.format(Math.abs(value) * 10 ** (digits + (style === "percent" ? 2 : 0)) < 0.5 ? 0 : value);
}

/**
 * @param {number} share From 0 to 1.
 * @param {number} [digits]
 */
export const percent = (share, digits = 0) => number(share, digits, { style: "percent" });
