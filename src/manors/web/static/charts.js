/**
 * Small charts. Each is a figure whose numbers can also be read as a table.
 * Places are percentages, so a chart fits any width while its text keeps its size.
 */

import { h, svg } from "./dom.js";
import { locale, msg, percent } from "./ui/messages.js";

/** @typedef {(value: number) => string} Format */
/** @typedef {{x: number, y: number, label?: string, mark?: "good" | "bad"}} Point */
/** @typedef {{name: string, points: Point[]}} Series */

const MOST_DOTS = 40;
const SHADES = ["#a497cc", "#9db8f0", "#8fe0c8", "#5fa86b", "#ffa3ad", "#f28c3b", "#ffc857"];
const MARKS = { good: "M0-8 7 5H-7z", bad: "M0 8 7-5H-7z" };

document.head.append(h("link", { rel: "stylesheet", href: new URL("charts.css", import.meta.url).href }));

/** @type {Format} */
const plain = (value) => value.toLocaleString(locale, { maximumFractionDigits: 1 });
/** For CSS and SVG. @type {Format} */
const scaled = (share) => `${Number((share * 100).toFixed(2))}%`;

/**
 * Round numbers at even steps, from at or below `low` to at or above `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} [most] Steps between the two.
 */
export function ticks(low, high, most = 4) {
  const rough = (high - low || 1) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(first + 1, Math.ceil(high / step));
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * @param {string} title
 * @param {(Node | false)[]} content
 */
function figure(title, ...content) {
  return h("figure", { class: "chart" }, h("figcaption", {}, title), content);
}

/**
 * The same numbers as a table, folded away. Each row begins with its heading.
 * @param {string} title
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function foldedTable(title, headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map(([heading, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, heading), ...cells.map((cell) => h("td", {}, cell))),
  );
  const table = h("table", { "aria-label": title }, h("thead", {}, head), h("tbody", {}, body));
  const scroller = h("div", { class: "chart-table", tabindex: 0, role: "group", "aria-label": title }, table);
  return h("details", {}, h("summary", {}, msg("Show as a table")), scroller);
}

/**
 * @param {string[]} names
 * @param {(index: number) => SVGElement} sample
 */
function legend(names, sample) {
  const items = names.map((name, index) => h("li", {}, svg("svg", { "aria-hidden": "true" }, sample(index)), name));
  return h("ul", { class: "chart-legend" }, items);
}

/**
 * @param {Series} series
 * @param {number} index
 * @param {(point: Point) => {x: number, y: number}} place From 0 to 1, across and down.
 */
function plotSeries({ points }, index, place) {
  const path = points.map((point) => `${place(point).x},${place(point).y}`).join(" ");
  const line = svg("polyline", { class: "chart-line", points: path });
  const dots = points
    .filter((point) => point.mark || points.length <= MOST_DOTS)
    .map((point) =>
      svg(
        "svg",
        { x: scaled(place(point).x), y: scaled(place(point).y) },
        point.mark
          ? svg("path", { class: `chart-${point.mark}`, d: MARKS[point.mark] })
          : svg("circle", { class: "chart-dot", r: 3 }),
      ),
    );
  const stretched = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, line);
  return svg("g", { class: `chart-series-${index}` }, stretched, dots);
}

/**
 * Up to three lines over one axis. `onSelect` is a shortcut for a pointer: the page must offer a way by keyboard too.
 * @param {object} chart
 * @param {string} chart.title
 * @param {string} chart.xLabel
 * @param {string} [chart.yLabel]
 * @param {Series[]} chart.series
 * @param {Format} [chart.format]
 * @param {boolean} [chart.fromZero]
 * @param {number} [chart.selected] Index of a point of the first series.
 * @param {(point: Point, index: number) => void} [chart.onSelect]
 */
export function lineChart({ title, xLabel, yLabel, series, format = plain, fromZero, selected, onSelect }) {
  const all = series.flatMap(({ points }) => points);
  if (!all.length) return figure(title, h("p", {}, msg("Nothing to show yet.")));
  const xs = [...new Set(all.map(({ x }) => x))].sort((a, b) => a - b);
  const ys = [...all.map(({ y }) => y), ...(fromZero ? [0] : [])];
  const levels = ticks(Math.min(...ys), Math.max(...ys));
  const [left, right, bottom, top] = [xs[0], xs[xs.length - 1], levels[0], levels[levels.length - 1]];
  const across = (/** @type {number} */ x) => (left === right ? 0.5 : (x - left) / (right - left));
  const down = (/** @type {number} */ y) => (top - y) / (top - bottom);

  const grid = levels.map((level) =>
    svg(
      "svg",
      { y: scaled(down(level)) },
      svg("line", { class: "chart-grid", x2: "100%" }),
      svg("text", { x: "-0.7em", dy: "0.35em", "text-anchor": "end" }, format(level)),
    ),
  );
  const steps = ticks(left, right, 7).filter((x) => Number.isInteger(x) && x >= left && x <= right);
  const scale = steps.map((x) =>
    svg("text", { x: scaled(across(x)), y: "100%", dy: "1.5em", "text-anchor": "middle" }, plain(x)),
  );
  const [{ points: main }] = series;
  const cursorAt = selected !== undefined && main[selected] && scaled(across(main[selected].x));
  const ends = { first: format(all[0].y), last: format((main[main.length - 1] ?? all[0]).y) };
  const summary = msg("{title}: from {first} to {last}. The numbers follow as a table.", { title, ...ends });
  const plot = svg(
    "svg",
    { class: "chart-plot", role: "img", "aria-label": summary },
    grid,
    scale,
    cursorAt && svg("line", { class: "chart-cursor", x1: cursorAt, x2: cursorAt, y2: "100%" }),
    series.map((one, index) => plotSeries(one, index, ({ x, y }) => ({ x: across(x), y: down(y) }))).reverse(),
  );
  if (onSelect) {
    plot.classList.add("chart-selectable");
    plot.addEventListener("click", (event) => {
      const bounds = plot.getBoundingClientRect();
      const distances = main.map(({ x }) => Math.abs(across(x) - (event.clientX - bounds.left) / bounds.width));
      const index = distances.indexOf(Math.min(...distances));
      onSelect(main[index], index);
    });
  }

  const rows = xs.map((x) => {
    const points = series.map((one) => one.points.find((point) => point.x === x));
    const label = points.find((point) => point?.label)?.label;
    return [label ? `${plain(x)}. ${label}` : plain(x), ...points.map((point) => (point ? format(point.y) : ""))];
  });
  const names = series.map(({ name }) => name);
  const sample = (/** @type {number} */ index) =>
    svg("line", { class: `chart-line chart-series-${index}`, x2: "100%", y1: "50%", y2: "50%" });
  return figure(
    title,
    series.length > 1 && legend(names, sample),
    !!yLabel && h("p", { class: "chart-axis" }, yLabel),
    h("div", { class: "chart-frame", "--digits": Math.max(...levels.map((level) => format(level).length)) }, plot),
    h("p", { class: "chart-axis chart-axis-x" }, xLabel),
    foldedTable(title, [xLabel, ...names], rows),
  );
}

/**
 * Bars from zero, a row each. It is its own table.
 * @param {object} chart
 * @param {string} chart.title
 * @param {{label: string, value: number, note?: string, highlight?: boolean}[]} chart.bars
 * @param {Format} [chart.format]
 * @param {number} [chart.max] The value of a full bar.
 * @param {number[]} [chart.beside] The values of the charts beside it, so that all full bars are equally long.
 */
export function barChart({
  title,
  bars,
  format = plain,
  max = Math.max(...bars.map(({ value }) => value)),
  beside = [],
}) {
  const rows = bars.map(({ label, value, note, highlight }) => {
    const width = scaled(max > 0 ? Math.min(1, Math.max(0, value / max)) : 0);
    const bar = svg("svg", { "aria-hidden": "true" }, svg("rect", { width, height: "100%", rx: 4 }));
    return h(
      "tr",
      { class: highlight && "chart-highlight" },
      h("th", { scope: "row" }, label, note && h("small", {}, note)),
      h("td", {}, h("div", {}, bar, h("span", {}, format(value)))),
    );
  });
  const digits = Math.max(1, ...[...bars.map(({ value }) => value), ...beside].map((value) => format(value).length));
  return figure(
    title,
    h("table", { class: "chart-bars", "aria-label": title, "--digits": digits }, h("tbody", {}, rows)),
  );
}

/**
 * How each row's whole divides into ordered parts. Parts are numbered as well as shaded.
 * @param {object} chart
 * @param {string} chart.title
 * @param {string[]} chart.parts
 * @param {{label: string, values: number[]}[]} chart.rows
 * @param {string} [chart.rowLabel] What a row is.
 */
export function shareChart({ title, parts, rows, rowLabel = msg("Name") }) {
  /** @type {(part: number, x: number, width: number) => SVGElement} */
  const block = (part, x, width) =>
    svg(
      "svg",
      { class: "chart-part", x: scaled(x), width: scaled(width), "--shade": SHADES[part % SHADES.length] },
      svg("rect", { width: "100%", height: "100%" }),
      width > 0.06 && svg("text", { x: "50%", y: "50%", dy: "0.35em", "text-anchor": "middle" }, part + 1),
    );
  const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);
  const shared = rows.map(({ label, values }) => ({
    label,
    shares: values.map((value) => value / (sum(values) || 1)),
  }));
  const bars = shared.flatMap(({ label, shares }) => [
    h("span", {}, label),
    svg("svg", {}, ...shares.map((share, part) => block(part, sum(shares.slice(0, part)), share))),
  ]);
  const cells = shared.map(({ label, shares }) => [
    label,
    ...shares.map((share) => percent(share, Math.round(1000 * share) % 10 ? 1 : 0)),
  ]);
  return figure(
    title,
    legend(parts, (part) => block(part, 0, 1)),
    h(
      "div",
      { class: "chart-shares", role: "img", "aria-label": msg("{title}. The numbers follow as a table.", { title }) },
      bars,
    ),
    foldedTable(title, [rowLabel, ...parts], cells),
  );
}
