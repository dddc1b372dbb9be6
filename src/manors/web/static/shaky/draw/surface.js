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

  /**
   * @param {CanvasRenderingContext2D} target
   * @param {HTMLCanvasElement} [layer]
   */
  function start(target, layer) {
    target.resetTransform();
    target.clearRect(0, 0, width, height);
    if (layer) target.drawImage(layer, 0, 0);
  }

  return {
    pen,
    scale,
    width,
    height,
    inMillimetres: () => inMillimetres(pen),

    /** @param {Painter} painter */
    layer(painter) {
      const paper = sheet(width, height);
      painter(inMillimetres(paper));
      return paper.canvas;
    },

    /**
     * A layer that is painted again when the wanted room changes. It keeps its canvas: Safari is slow to free one.
     * @param {(pen: CanvasRenderingContext2D, room: number | null) => void} painter
     * @param {HTMLCanvasElement} [over] A layer to start from.
     * @returns {(room: number | null) => HTMLCanvasElement}
     */
    layerByRoom(painter, over) {
      const paper = sheet(width, height);
      /** @type {number | null | undefined} */
      let painted;
      return (room) => {
        if (room !== painted) {
          start(paper, over);
          painter(inMillimetres(paper), room);
          painted = room;
        }
        return paper.canvas;
      };
    },

    /** @param {HTMLCanvasElement} layer It replaces all that was drawn. */
    start: (layer) => start(pen, layer),

    /**
     * Copy a layer, moved by whole pixels. Without a GPU that is far faster than painting it again.
     * @param {HTMLCanvasElement} layer
     * @param {Point} by In millimetres.
     */
    copy(layer, by) {
      pen.resetTransform();
      pen.drawImage(layer, Math.round(by.x * scale), Math.round(by.y * scale));
    },
  };
}

/** @typedef {ReturnType<typeof createSurface>} Surface */
