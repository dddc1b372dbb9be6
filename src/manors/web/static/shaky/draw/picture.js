/** Pictures as data, so that one drawing serves both the canvas of a box and the SVG of a card. */

import { svg } from "../../dom.js";

/** @typedef {{d: string, fill?: string, stroke?: string, width?: number}} Shape `d` is an SVG path. */
/** @typedef {{x: number, y: number, scale: number, parts: Picture}} Group */
/** @typedef {{text: string, fill: string, size: number}} Words Centred on the origin. */
/** @typedef {(Shape | Group | Words)[]} Picture Back to front. */

export const FONT = "Fraunces, Georgia, serif";

/** @type {(fill: string, d: string) => Shape} */
export const solid = (fill, d) => ({ d, fill });
/** @type {(stroke: string, width: number, d: string) => Shape} */
export const line = (stroke, width, d) => ({ d, stroke, width });
/** @type {(x: number, y: number, parts: Picture, scale?: number) => Group} */
export const placed = (x, y, parts, scale = 1) => ({ x, y, scale, parts });

/** @type {(x: number, y: number, across: number, down?: number) => string} */
export const disc = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 1 ${2 * across} 0a${across} ${down} 0 1 1 ${-2 * across} 0z`;

/** @type {(x: number, y: number, width: number, height: number, corner?: number) => string} */
export function slab(x, y, width, height, corner = 0) {
  const [r, across, down] = [corner, width - 2 * corner, height - 2 * corner];
  const bend = `a${r} ${r} 0 0 1`;
  const right = `h${across}${bend} ${r} ${r}v${down}${bend} ${-r} ${r}`;
  return `M${x + r} ${y}${right}h${-across}${bend} ${-r} ${-r}v${-down}${bend} ${r} ${-r}z`;
}

/** @type {(x: number, y: number, radius: number) => string} */
export function star(x, y, radius) {
  const corners = Array.from({ length: 10 }, (_, corner) => {
    const [angle, reach] = [(corner * Math.PI) / 5, corner % 2 ? radius * 0.48 : radius];
    return `${x + Math.sin(angle) * reach} ${y - Math.cos(angle) * reach}`;
  });
  return `M${corners.join(" ")}z`;
}

/**
 * The same shapes in one colour, grown all round.
 * @type {(shapes: Shape[], colour: string, growth: number) => Shape[]}
 */
export const silhouette = (shapes, colour, growth) =>
  shapes.map(({ d, fill, width = 0 }) => ({ d, fill: fill && colour, stroke: colour, width: width + 2 * growth }));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 */
export function paint(context, picture) {
  context.lineCap = context.lineJoin = "round";
  for (const part of picture) {
    if ("parts" in part) {
      context.save();
      context.transform(part.scale, 0, 0, part.scale, part.x, part.y);
      paint(context, part.parts);
      context.restore();
    } else if ("text" in part) {
      // Set large and scaled down, because letters a few pixels high are spaced to whole pixels.
      context.save();
      context.scale(part.size / 100, part.size / 100);
      context.font = `700 100px ${FONT}`;
      context.textAlign = "center";
      context.fillStyle = part.fill;
      context.fillText(part.text, 0, 34);
      context.restore();
    } else {
      const path = new Path2D(part.d);
      if (part.fill) {
        context.fillStyle = part.fill;
        context.fill(path);
      }
      if (part.stroke && part.width) {
        context.strokeStyle = part.stroke;
        context.lineWidth = part.width;
        context.stroke(path);
      }
    }
  }
}

/**
 * @param {Picture} picture
 * @returns {SVGElement}
 */
export function toSvg(picture) {
  const parts = picture.map((part) => {
    if ("parts" in part) {
      return svg("g", { transform: `translate(${part.x} ${part.y}) scale(${part.scale})` }, toSvg(part.parts));
    }
    if ("text" in part) {
      const font = { "font-family": FONT, "font-size": part.size, "font-weight": 700, "text-anchor": "middle" };
      return svg("text", { ...font, y: part.size * 0.34, fill: part.fill }, part.text);
    }
    return svg("path", { d: part.d, fill: part.fill ?? "none", stroke: part.stroke, "stroke-width": part.width });
  });
  return svg("g", { "stroke-linecap": "round", "stroke-linejoin": "round" }, parts);
}

/**
 * A canvas off the page, to paint on once and copy from often.
 * @param {number} width
 * @param {number} height
 */
export function offscreen(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
