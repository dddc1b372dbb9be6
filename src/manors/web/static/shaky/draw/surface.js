/** A box's canvas, and layers of the same size that are painted once and then only copied to it. */

import { sheet } from "./picture.js";

/** @typedef {import("./plan.js").Point} Point */
/** @typedef {(pen: CanvasRenderingContext2D) => void} Painter It paints in millimetres about the box's centre. */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} scale Pixels to the millimetre.
 */
export function createSurface(pen, scale) {
  const { width, height } = pen.canvas;

  /** @param {CanvasRenderingContext2D} target */
  function inMillimetres(target) {
    target.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    return target;
  }

  return {
    pen,
    scale,
    width,
    height,
    inMillimetres: () => inMillimetres(pen),

    /**
     * @param {Painter} painter
     * @param {HTMLCanvasElement} [over] A layer to start from.
     */
    layer(painter, over) {
      const paper = sheet(width, height);
      if (over) paper.drawImage(over, 0, 0);
      painter(inMillimetres(paper));
      return paper.canvas;
    },

    /** @param {HTMLCanvasElement} layer It replaces all that was drawn. */
    start(layer) {
      pen.resetTransform();
      pen.imageSmoothingEnabled = false;
      pen.globalCompositeOperation = "copy";
      pen.drawImage(layer, 0, 0);
      pen.globalCompositeOperation = "source-over";
    },

    /**
     * Copy parts of a layer, moved by whole pixels. Without a GPU that is many times faster than drawing it again.
     * @param {HTMLCanvasElement} layer
     * @param {number[][]} parts Left, top, width and height, in pixels.
     * @param {Point} by In millimetres.
     */
    copy(layer, parts, by) {
      const [dx, dy] = [Math.round(by.x * scale), Math.round(by.y * scale)];
      pen.resetTransform();
      pen.imageSmoothingEnabled = false;
      for (const [x, y, across, down] of parts) pen.drawImage(layer, x, y, across, down, x + dx, y + dy, across, down);
    },
  };
}

/** @typedef {ReturnType<typeof createSurface>} Surface */
