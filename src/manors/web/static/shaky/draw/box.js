/** One box on a canvas. It leans with its tilt, and draws only when something has changed. */

import { CANDLE, faint } from "./colours.js";
import { paintFloor, paintWantedRoom } from "./floor.js";
import { wantedMarks, wrongMarks } from "./marks.js";
import { advance, createObjects } from "./objects.js";
import { FONT, sheet } from "./picture.js";
import { layOut, turnPoint } from "./plan.js";
import { createWalls } from "./walls.js";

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
 */

const MARGIN = 9.5; // Millimetres around the box, for its walls to lean into.
const LEAN_DEGREES = 11;
const MOST_PIXEL_RATIO = 2; // More costs an old phone dearly, and cannot be seen on things that move.
const DETAILED_FROM = 0.95; // CSS pixels to the millimetre, below which names cannot be read.
const LEVEL = { x: 0, y: 0 };

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Width over height of the canvas that an unturned box fills.
 * @param {Plan} plan
 */
export function boxAspect({ width, height }) {
  return (width + 2 * MARGIN) / (height + 2 * MARGIN);
}

/**
 * All that depends on the canvas's size and the box's turn.
 * @param {CanvasRenderingContext2D} pen
 * @param {Plan} plan
 * @param {number} turn
 * @param {number} ratio Canvas pixels to the CSS pixel.
 */
function createStage(pen, plan, turn, ratio) {
  const { width, height } = pen.canvas;
  const layout = layOut(plan, turn);
  const scale = Math.min(width / (layout.width + 2 * MARGIN), height / (layout.height + 2 * MARGIN));
  const detailed = scale / ratio >= DETAILED_FROM;
  const inMillimetres = (/** @type {CanvasRenderingContext2D} */ target) => {
    target.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    target.lineCap = target.lineJoin = "round";
    return target;
  };
  const plain = sheet(width, height);
  paintFloor(inMillimetres(plain), layout, detailed);
  let floor = { room: /** @type {number | null} */ (null), image: plain.canvas };

  /** @param {number | null} room */
  function drawFloor(room) {
    if (floor.room !== room) {
      const marked = sheet(width, height);
      marked.drawImage(plain.canvas, 0, 0);
      if (room !== null) paintWantedRoom(inMillimetres(marked), layout, room, detailed);
      floor = { room, image: marked.canvas };
    }
    pen.resetTransform();
    pen.clearRect(0, 0, width, height);
    pen.drawImage(floor.image, 0, 0);
    inMillimetres(pen);
  }

  /** @param {Point} tilt A pool of candlelight in each room slides uphill. */
  function drawLight(tilt) {
    pen.globalCompositeOperation = "lighter";
    pen.fillStyle = faint(CANDLE, 0.075);
    for (const { x, y, size } of layout.rooms) {
      pen.beginPath();
      pen.arc(x - tilt.x * size * 0.14, y - tilt.y * size * 0.14, size * 0.38, 0, 2 * Math.PI);
      pen.fill();
    }
    pen.globalCompositeOperation = "source-over";
  }

  const [walls, objects] = [createWalls(layout), createObjects(plan, pen, scale)];
  return { turn, layout, detailed, walls, objects, drawFloor, drawLight };
}

/**
 * @param {HTMLCanvasElement} canvas CSS must give it a width and a height. The box is centred in them.
 * @param {Plan} plan
 */
export function createBoxView(canvas, plan) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let size = { width: 0, height: 0 };
  /** @type {ReturnType<typeof createStage> | null} */
  let stage = null;
  /** @type {Scene | null} */
  let scene = null;
  /** @type {import("./objects.js").Gait[]} */
  let gaits = [];
  let mistake = { key: "", marks: /** @type {ReturnType<typeof wrongMarks>} */ ([]) };
  let drawn = "";

  /** @param {number} turn */
  function stageFor(turn) {
    if (stage?.turn !== turn) {
      const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
      canvas.width = Math.round(size.width * ratio);
      canvas.height = Math.round(size.height * ratio);
      stage = createStage(pen, plan, turn, ratio);
      gaits = [];
      drawn = "";
    }
    return stage;
  }

  /**
   * @param {Point} tilt On the screen.
   * @param {boolean} shaking
   */
  function lean(tilt, shaking) {
    const time = performance.now();
    const jolt = shaking ? `translate(${Math.sin(time / 17) * 0.7}%, ${Math.sin(time / 23) * 0.7}%)` : "";
    const depth = Math.max(size.width, size.height) * 2.4;
    const angle = Math.hypot(tilt.x, tilt.y) * LEAN_DEGREES;
    const turned = angle > 0.01 ? `perspective(${depth}px) rotate3d(${-tilt.y}, ${tilt.x}, 0, ${angle}deg)` : "";
    canvas.style.transform = reducedMotion.matches ? "" : `${jolt} ${turned}`.trim();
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
    return new Map([...wantedMarks(poses, room, wanted ?? []), ...mistake.marks]);
  }

  /** @param {Scene} next */
  function draw(next) {
    scene = next;
    if (size.width < 1 || size.height < 1) return;
    const { turn = 0, room = null } = scene;
    const { layout, detailed, walls, objects, drawFloor, drawLight } = stageFor(turn);
    const tilt = turnPoint(scene.tilt ?? LEVEL, turn);
    const poses = scene.objects.map(layout.pose);
    const ghost = scene.ghost?.map(layout.pose) ?? [];
    const marks = room === null ? new Map() : marksOf(poses, layout.rooms[room], scene);
    const lively = detailed && !reducedMotion.matches;
    gaits = lively ? poses.map((pose, index) => advance(gaits[index], pose, plan.kinds.eye.width / 2)) : [];
    lean(tilt, scene.shaking ?? false);

    const gazes = gaits.map(({ gaze }, index) => (poses[index].kind === "eye" ? Math.round(gaze.z * 1000) : 0));
    const places = [...poses, ...ghost].map(
      ({ kind, x, y, angle }) => kind + [x * 20, y * 20, angle * 200].map(Math.round),
    );
    const showing = [room, Math.round(tilt.x * 200), Math.round(tilt.y * 200), places, gazes, ...marks].join();
    if (showing === drawn) return;
    drawn = showing;

    drawFloor(room);
    if (detailed) {
      drawLight(tilt);
      walls.drawShadows(pen, tilt);
    }
    walls.drawFaces(pen, tilt, detailed);
    objects.drawGhostRun(ghost);
    objects.draw(poses, gaits, tilt, marks, detailed);
    walls.drawTops(pen, tilt, room);
    objects.drawBadges(poses, marks);
  }

  function redraw() {
    stage = null;
    if (scene) draw(scene);
  }

  const observer = new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    redraw();
  });
  observer.observe(canvas);
  const font = `700 1em ${FONT}`;
  if (!document.fonts.check(font)) document.fonts.load(font).then(redraw, () => {});

  return {
    draw,
    dispose() {
      observer.disconnect();
      stage = scene = null;
    },
  };
}
