/** A box's canvas, and layers of the same size that are painted once and then only copied to it. */

import { offscreen } from "./picture.js";

/** @typedef {import("./plan.js").Point} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Rectangle */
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
     * The same rectangles in whole pixels of the canvas, and within it.
     * @type {(rectangles: Rectangle[]) => Rectangle[]}
     */
    inPixels(rectangles) {
      /** @type {(length: number, whole: number) => number} */
      const pixel = (length, whole) => Math.round(Math.max(0, Math.min(whole, whole / 2 + length * scale)));
      return rectangles.map(({ left, top, right, bottom }) => ({
        left: pixel(left, width),
        top: pixel(top, height),
        right: pixel(right, width),
        bottom: pixel(bottom, height),
      }));
    },

    /**
     * Copy parts of a layer, moved by whole pixels. Without a GPU that is far faster than painting them again.
     * @param {HTMLCanvasElement} layer
     * @param {Point} by In millimetres.
     * @param {Rectangle[]} parts In pixels.
     */
    copy(layer, by, parts) {
      const [dx, dy] = [Math.round(by.x * scale), Math.round(by.y * scale)];
      context.resetTransform();
      for (const { left, top, right, bottom } of parts) {
        const [across, down] = [right - left, bottom - top];
        context.drawImage(layer, left, top, across, down, left + dx, top + dy, across, down);
      }
    },
  };
}

/** @typedef {ReturnType<typeof createSurface>} Surface */
