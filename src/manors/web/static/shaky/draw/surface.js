/** A box's canvas, and layers of the same size that are painted once and then only copied to it. */

import { offscreen } from "./picture.js";

/** @typedef {import("./plan.js").Point} Point */
/** @typedef {(context: CanvasRenderingContext2D) => void} Painter It paints in millimetres about the box's centre. */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} scale Pixels to the millimetre.
 */
export function createSurface(context, scale) {
  const { width, height } = context.canvas;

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
    context,
    scale,
    width,
    height,
    inMillimetres: () => inMillimetres(context),

    /** @param {Painter} painter */
    layer(painter) {
      const layerContext = offscreen(width, height);
      painter(inMillimetres(layerContext));
      return layerContext.canvas;
    },

    /**
     * A layer that is painted again when the wanted room changes. It keeps its canvas: Safari is slow to free one.
     * @param {(context: CanvasRenderingContext2D, room: number | null) => void} painter
     * @param {HTMLCanvasElement} [over] A layer to start from.
     * @returns {(room: number | null) => HTMLCanvasElement}
     */
    layerByRoom(painter, over) {
      const layerContext = offscreen(width, height);
      /** @type {number | null | undefined} */
      let painted;
      return (room) => {
        if (room !== painted) {
          start(layerContext, over);
          painter(inMillimetres(layerContext), room);
          painted = room;
        }
        return layerContext.canvas;
      };
    },

    /** @param {HTMLCanvasElement} layer It replaces all that was drawn. */
    start: (layer) => start(context, layer),

    /**
     * Copy a layer, moved by whole pixels. Without a GPU that is far faster than painting it again.
     * @param {HTMLCanvasElement} layer
     * @param {Point} by In millimetres.
     */
    copy(layer, by) {
      context.resetTransform();
      context.drawImage(layer, Math.round(by.x * scale), Math.round(by.y * scale));
    },
  };
}

/** @typedef {ReturnType<typeof createSurface>} Surface */
