/** The objects in a box, stamped from sprites that are painted once for each size. */

import { MOON, NIGHT } from "./colours.js";
import { MARKS } from "./marks.js";
import { offscreen, paint, placed } from "./picture.js";
import { GLINT, IRIS, PIECES, piecePicture } from "./pieces.js";
import { shadowOffset } from "./walls.js";

/** @typedef {import("./plan.js").Pose} Pose */
/** @typedef {import("./plan.js").Point} Point */
/** @typedef {Map<number, import("./marks.js").Mark>} Marks By the index of the object. */
/** @typedef {{x: number, y: number, travelled: number, gaze: {x: number, y: number, z: number}}} Gait */

const JUMP = 30; // Millimetres. What moves further between two drawings was put there.
const AT_THE_PLAYER = { x: 0, y: 0, z: 1 };
const STRIDES = 6;
const STRIDE_LENGTH = 3;
// A bold object gains this much, or this many millimetres if that is less: a snake must not reach through a wall.
const BOLD = { factor: 1.45, most: 5, rim: 0.3 };
const BADGE = { size: { width: 10, height: 10 }, offset: 5.5 };

/**
 * Move an object on: its legs by the distance, and an eye's gaze by rolling.
 * @param {Gait | undefined} gait
 * @param {Pose} to
 * @param {number} radius
 * @returns {Gait}
 */
export function advance(gait, to, radius) {
  if (!gait || Math.hypot(to.x - gait.x, to.y - gait.y) > JUMP)
    return { x: to.x, y: to.y, travelled: 0, gaze: AT_THE_PLAYER };
  const [dx, dy] = [to.x - gait.x, to.y - gait.y];
  const distance = Math.hypot(dx, dy);
  let { x, y, z } = gait.gaze;
  if (distance > 0.02 && to.kind === "eye") {
    const [cos, sin] = [Math.cos(distance / radius), Math.sin(distance / radius)];
    const ahead = (x * dx + y * dy) / distance;
    const gained = (ahead * cos + z * sin - ahead) / distance;
    [x, y, z] = [x + gained * dx, y + gained * dy, z * cos - ahead * sin];
    // An iris that rolls underneath comes straight up again behind, or the eye would be a plain ball half the time.
    if (z < 0) [x, y, z] = [-x, -y, -z];
  } else {
    // At rest, it turns to look at the player.
    [x, y] = Math.hypot(x, y) < 0.05 ? [0, 0] : [x * 0.88, y * 0.88];
    z = Math.sqrt(1 - x * x - y * y);
  }
  return { x: to.x, y: to.y, travelled: gait.travelled + distance, gaze: { x, y, z } };
}

/**
 * @param {import("./plan.js").Plan} plan
 * @param {import("./surface.js").Surface} surface
 * @param {boolean} bold Whether they are drawn larger than life and with a wider rim, to be read from afar.
 */
export function createObjects(plan, { context, scale, width, height }, bold) {
  /** @type {Record<string, Record<string, HTMLCanvasElement[]>>} By kind, by the colour of a silhouette, and by step. */
  const bodies = Object.fromEntries(Object.keys(plan.kinds).map((kind) => [kind, {}]));
  const eyeSize = plan.kinds.eye;
  const eyeZoom = zoomOf("eye");
  const [iris, glint] = [IRIS, GLINT].map((part) =>
    sprite(eyeSize, [placed(0, 0, part, eyeSize.width / PIECES.eye.width)], eyeZoom),
  );
  const badges = Object.fromEntries(
    Object.entries(MARKS).map(([mark, { badge }]) => [mark, sprite(BADGE.size, badge)]),
  );

  /** @param {string} kind */
  function zoomOf(kind) {
    return bold ? Math.min(BOLD.factor, 1 + BOLD.most / plan.kinds[kind].width) : 1;
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {import("./picture.js").Picture} picture
   */
  function sprite(size, picture, zoom = 1) {
    const density = scale * zoom;
    const layerContext = offscreen(size.width * density + 2, size.height * density + 2);
    paint(layerContext, [placed(layerContext.canvas.width / 2, layerContext.canvas.height / 2, picture, density)]);
    return layerContext.canvas;
  }

  /**
   * @param {string} kind
   * @param {Gait | undefined} gait
   * @param {string} [colour] For a silhouette.
   * @param {number} [growth] Always the same for one colour.
   */
  function body(kind, gait, colour, growth = bold ? BOLD.rim : 0) {
    const step = gait && PIECES[kind].walks ? Math.floor(gait.travelled / STRIDE_LENGTH) % STRIDES : 0;
    bodies[kind][colour ?? ""] ??= [];
    const steps = bodies[kind][colour ?? ""];
    steps[step] ??= sprite(
      { width: plan.kinds[kind].width + 2 * growth, height: plan.kinds[kind].height + 2 * growth },
      piecePicture(plan, kind, { stride: (step / STRIDES) * 2 * Math.PI, colour, growth }),
      zoomOf(kind),
    );
    return steps[step];
  }

  /**
   * @param {HTMLCanvasElement} image
   * @param {number} x
   * @param {number} y
   * @param {number} [angle]
   * @param {number} [squash] Along the angle.
   */
  function stamp(image, x, y, angle = 0, squash = 1) {
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    context.setTransform(cos * squash, sin * squash, -sin, cos, width / 2 + x * scale, height / 2 + y * scale);
    context.drawImage(image, -image.width / 2, -image.height / 2);
  }

  /**
   * @param {Pose} pose
   * @param {Gait} [gait]
   */
  function stampObject({ kind, x, y, angle }, gait) {
    if (kind !== "eye") return stamp(body(kind, gait), x, y, angle);
    const gaze = gait?.gaze ?? AT_THE_PLAYER;
    const reach = eyeSize.width * eyeZoom * 0.33;
    stamp(body(kind, gait), x, y);
    stamp(iris, x + gaze.x * reach, y + gaze.y * reach, Math.atan2(gaze.y, gaze.x), Math.max(0.4, gaze.z));
    if (gait) stamp(glint, x, y);
  }

  return {
    /** @type {(poses: Pose[], gaits: Gait[], tilt: Point) => void} */
    drawShadows(poses, gaits, tilt) {
      const offset = shadowOffset(tilt);
      context.globalAlpha = 0.45;
      context.imageSmoothingEnabled = false; // Half the cost, and a shadow's edge is too faint to show it.
      poses.forEach(({ kind, x, y, angle }, index) => {
        stamp(body(kind, gaits[index], NIGHT), x + offset.x * 0.55, y + offset.y * 0.55, angle);
      });
      context.imageSmoothingEnabled = true;
      context.globalAlpha = 1;
    },

    /** @type {(poses: Pose[], gaits: Gait[], marks: Marks) => void} */
    draw(poses, gaits, marks) {
      for (const [index, mark] of marks) {
        const { kind, x, y, angle } = poses[index];
        stamp(body(kind, gaits[index], MARKS[mark].halo, 1.5), x, y, angle);
      }
      for (const [index, pose] of poses.entries()) stampObject(pose, gaits[index]);
    },

    /** @param {Pose[]} poses Those of an earlier run, drawn as moonlight. */
    drawGhostRun(poses) {
      for (const pose of poses) {
        context.globalAlpha = 0.3;
        stampObject(pose);
        stamp(body(pose.kind, undefined, MOON), pose.x, pose.y, pose.angle);
        context.globalAlpha = 1;
      }
    },

    /** @type {(poses: Pose[], marks: Marks) => void} */
    drawBadges(poses, marks) {
      for (const [index, mark] of marks) {
        const { kind, x, y } = poses[index];
        const offset = kind === "snake" ? 0 : BADGE.offset; // Beside a snake, it would seem to be a neighbour's.
        stamp(badges[mark], x + offset, y - offset);
      }
    },
  };
}
