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
      pen.clearRect(0, 0, width, height);
      pen.drawImage(layer, 0, 0);
    },

    /**
     * Keep only parts of a layer, to be copied at whole pixels. Without a GPU that beats painting them again.
     * @param {HTMLCanvasElement} layer
     * @param {number[][]} parts Left, top, width and height, in pixels.
     * @returns {(by: Point) => void} Draws them, moved by so many millimetres.
     */
    cutOut(layer, parts) {
      const cuttings = parts.map(([x, y, across, down]) => {
        const paper = sheet(across, down);
        paper.drawImage(layer, -x, -y);
        return { x, y, image: paper.canvas };
      });
      layer.width = 0; // Safari limits the memory of all canvases together, and is slow to free it.
      return (by) => {
        pen.setTransform(1, 0, 0, 1, Math.round(by.x * scale), Math.round(by.y * scale));
        for (const { x, y, image } of cuttings) pen.drawImage(image, x, y);
      };
    },
  };
}

/** @typedef {ReturnType<typeof createSurface>} Surface */
