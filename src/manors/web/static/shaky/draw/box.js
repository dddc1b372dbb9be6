/** One box on a canvas. It leans with its tilt, and draws only when something has changed. */

import { reducedMotion } from "../../dom.js";
import { LEVEL, turned } from "../input/tilt.js";
import { roomName } from "../names.js";
import { wantedMarks, wrongMarks } from "./marks.js";
import { advance } from "./objects.js";
import { FONT } from "./picture.js";
import { createRenderer, MARGIN } from "./renderer.js";

/** @typedef {import("./plan.js").Plan} Plan */
/** @typedef {import("./plan.js").Pose} Pose */
/** @typedef {import("./plan.js").Point} Point */
/**
 * @typedef {object} Scene
 * @property {Pose[]} objects As the server sends them.
 * @property {Point} [tilt] Downhill, along the box's own axes. A length of 1 is the full tilt.
 * @property {number} [turn] Quarter turns clockwise, 0 to 3.
 * @property {number | null} [room] The wanted one.
 * @property {string[] | null} [wanted] Kinds to mark, as a help.
 * @property {import("./marks.js").Wrong | null} [wrong] What a wrong call got wrong.
 * @property {Pose[] | null} [ghost] The objects of an earlier run.
 * @property {boolean} [shaking]
 * @property {boolean} [coarse] With fewer pixels, for a screen that cannot keep up.
 * @property {string} [rim] The colour of the outer wall, like "#rrggbb".
 */

const LEAN_DEGREES = 11;
const SLIDE = 0.008; // How far a distant box moves downhill, as a share of its longer side.
const MOST_PIXEL_RATIO = 2; // More costs an old phone dearly, and cannot be seen on things that move.
const COARSE_PIXEL_RATIO = 1.5;

/**
 * Width over height of the canvas that an unturned box fills.
 * @param {Plan} plan
 */
export function boxAspect({ width, height }, distant = false) {
  const margins = distant ? 0 : 2 * MARGIN;
  return (width + margins) / (height + margins);
}

/**
 * The quarter turns that show a box largest in a space.
 * @param {Plan} plan
 * @param {{width: number, height: number}} space
 */
export const bestTurn = (plan, { width, height }) => Number((plan.width - plan.height) * (width - height) < 0);

/**
 * A CSS transform. A distant box only slides, by whole pixels: without a GPU, perspective on a television's worth of
 * boxes would halve the frame rate.
 * @param {Point} tilt On the screen.
 * @param {boolean} shaking
 * @param {number} length Of the box's longer side, in pixels.
 * @param {boolean} distant
 */
function leanOf(tilt, shaking, length, distant) {
  const time = performance.now();
  const jolt = shaking ? { x: Math.sin(time / 17) * 0.6, y: Math.sin(time / 23) * 0.6 } : LEVEL;
  const slide = distant ? tilt : LEVEL;
  const [x, y] = [slide.x + jolt.x, slide.y + jolt.y].map((part) => Math.round(part * SLIDE * length));
  const angle = distant ? 0 : Math.hypot(tilt.x, tilt.y) * LEAN_DEGREES;
  const tipped = angle > 0.01 ? `perspective(${length * 2.4}px) rotate3d(${-tilt.y}, ${tilt.x}, 0, ${angle}deg)` : "";
  return `${x || y ? `translate(${x}px, ${y}px)` : ""} ${tipped}`.trim();
}

/**
 * Whole numbers that change when the picture would.
 * @param {import("./renderer.js").Snapshot} snapshot
 */
function fingerprint({ room, tilt, poses, ghost, gaits, marks }) {
  const numbers = [room ?? -1, poses.length, tilt.x * 200, tilt.y * 200];
  for (const { x, y, angle } of poses.concat(ghost)) numbers.push(x * 20, y * 20, angle * 200);
  for (const { gaze } of gaits) numbers.push(gaze.z * 1000);
  for (const [index, mark] of marks) numbers.push(index, mark.charCodeAt(0));
  return numbers.map(Math.round);
}

/**
 * @param {HTMLCanvasElement} canvas CSS must give it a width and a height. The box is centred in them.
 * @param {Plan} plan
 * @param {{distant?: boolean}} [look] A distant box is watched and not steered. It must fill its canvas, which is opaque.
 */
export function createBoxView(canvas, plan, { distant = false } = {}) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: !distant }));
  canvas.style.willChange = "transform"; // So that leaning never repaints the page around it.
  let pixelRatio = 1;
  let size = { width: 0, height: 0 };
  /** @type {ReturnType<typeof createRenderer> | null} */
  let renderer = null;
  /** @type {Scene | null} */
  let scene = null;
  /** @type {import("./objects.js").Gait[]} */
  let gaits = [];
  let mistake = { key: "", marks: /** @type {ReturnType<typeof wrongMarks>} */ ([]) };
  /** @type {number[]} */
  let drawn = [];
  let leaning = "";
  let settling = 0;

  /** @param {Scene} scene */
  function rendererFor({ turn = 0, rim, coarse }) {
    const ratio = Math.min(pixelRatio, coarse ? COARSE_PIXEL_RATIO : MOST_PIXEL_RATIO);
    if (renderer?.turn !== turn || renderer.rim !== rim || renderer.ratio !== ratio) {
      canvas.width = Math.round(size.width * ratio);
      canvas.height = Math.round(size.height * ratio);
      renderer = createRenderer(context, plan, { distant, turn, ratio, rim });
      gaits = [];
      drawn = [];
    }
    return renderer;
  }

  /**
   * @param {Point} tilt On the screen.
   * @param {boolean} shaking
   */
  function lean(tilt, shaking) {
    const transform = reducedMotion.matches ? "" : leanOf(tilt, shaking, Math.max(size.width, size.height), distant);
    if (transform !== leaning) canvas.style.transform = transform;
    leaning = transform;
  }

  /**
   * @param {Pose[]} poses
   * @param {import("./plan.js").Room} room
   * @param {Scene} scene
   */
  function marksOf(poses, room, { wanted, wrong }) {
    // A wrong call's marks are given out once, and stay on those objects as they move on.
    const key = wrong ? JSON.stringify([wrong, poses.length]) : "";
    if (key !== mistake.key) mistake = { key, marks: wrong ? wrongMarks(poses, room, wrong, plan.kinds) : [] };
    return new Map([...(wanted ? wantedMarks(poses, room, wanted) : []), ...mistake.marks]);
  }

  /**
   * @param {Scene} next
   * @param {number} [patience] Milliseconds to wait for another call, before it moves the eyes on by itself.
   */
  function draw(next, patience = 150) {
    scene = next;
    if (size.width < 1 || size.height < 1) return;
    const { turn = 0, room = null } = scene;
    const { layout, draw: drawSnapshot } = rendererFor(scene);
    const tilt = turned(scene.tilt ?? LEVEL, turn);
    const poses = scene.objects.map(layout.pose);
    const lively = !reducedMotion.matches;
    gaits = lively ? poses.map((pose, index) => advance(gaits[index], pose, plan.kinds.eye.width / 2)) : [];
    lean(tilt, scene.shaking ?? false);

    // Eyes finish turning to the player even if nobody draws again, as in a paused replay.
    clearTimeout(settling);
    if (gaits.some(({ gaze }) => gaze.z < 1)) settling = setTimeout(draw, patience, next, 20);

    const ghost = scene.ghost?.map(layout.pose) ?? [];
    const marks = room === null ? new Map() : marksOf(poses, layout.rooms[room], scene);
    const snapshot = { room, tilt: distant ? LEVEL : tilt, poses, ghost, gaits, marks };
    const showing = fingerprint(snapshot);
    if (showing.length !== drawn.length || showing.some((number, index) => number !== drawn[index]))
      drawSnapshot(snapshot);
    drawn = showing;
  }

  function redraw() {
    renderer = null;
    if (scene) draw(scene);
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    pixelRatio = devicePixelRatio;
    redraw();
  });
  observer.observe(canvas);
  const font = `700 1em ${FONT}`;
  const names = plan.rooms.map(roomName).join("");
  if (!document.fonts.check(font, names)) document.fonts.load(font, names).then(redraw, () => {});

  return {
    /** @param {Scene} next */
    draw: (next) => draw(next),
    dispose() {
      observer.disconnect();
      clearTimeout(settling);
      renderer = scene = null;
    },
  };
}
