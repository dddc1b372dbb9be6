import { svg } from "../dom.js";

/**
 * A decorative icon, in the colour and size of the text around it.
 * @param {string} name An id in icons.svg.
 */
export function icon(name) {
  const drawing = svg("use", { href: `/static/ui/icons.svg#${name}` });
  return svg("svg", { class: `icon icon-${name}`, "aria-hidden": "true" }, drawing);
}
