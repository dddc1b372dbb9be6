/** The objects in a box, stamped from sprites that are painted once for each size. */

import { MOON, NIGHT } from "./colours.js";
import { MARKS } from "./marks.js";
import { paint, placed, sheet } from "./picture.js";
import { GLINT, IRIS, PIECES, piecePicture } from "./pieces.js";
import { raise, shadowOffset } from "./walls.js";

/** @typedef {import("./plan.js").Pose} Pose */
/** @typedef {import("./plan.js").Point} Point */
/** @typedef {{x: number, y: number, travelled: number, gaze: {x: number, y: number, z: number}}} Gait */

const HEIGHT = 0.2; // As a share of the walls'.
const STRIDES = 6;
const STRIDE_LENGTH = 3;
const SHARPNESS = 1.5; // Sprites have pixels to spare, since turning them blurs them.

/**
 * Move an object on: its legs by the distance, and an eye's gaze by rolling.
 * @param {Gait | undefined} gait
 * @param {Point} to
 * @param {number} radius
 * @returns {Gait}
 */
export function advance(gait, to, radius) {
  if (!gait) return { x: to.x, y: to.y, travelled: 0, gaze: { x: 0, y: 0, z: 1 } };
  const [dx, dy] = [to.x - gait.x, to.y - gait.y];
  const distance = Math.hypot(dx, dy);
  let { x, y, z } = gait.gaze;
  if (distance > 0.02) {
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
 * @param {CanvasRenderingContext2D} pen
 * @param {number} scale Pixels to the millimetre.
 */
export function createObjects(plan, pen, scale) {
  /** @type {Map<string, HTMLCanvasElement>} */
  const sprites = new Map();
  const density = scale * SHARPNESS;

  /**
   * @param {string} key
   * @param {{width: number, height: number}} size
   * @param {() => import("./picture.js").Picture} picture
   */
  function sprite(key, { width, height }, picture) {
    let canvas = sprites.get(key);
    if (!canvas) {
      const paper = sheet(width * density + 4, height * density + 4);
      canvas = paper.canvas;
      paint(paper, [placed(canvas.width / 2, canvas.height / 2, picture(), density)]);
      sprites.set(key, canvas);
    }
    return canvas;
  }

  /**
   * @param {HTMLCanvasElement} image
   * @param {Point} at
   * @param {number} angle
   * @param {number} [squash] Along the angle.
   */
  function stamp(image, { x, y }, angle, squash = 1) {
    const [cos, sin] = [Math.cos(angle) / SHARPNESS, Math.sin(angle) / SHARPNESS];
    const { width, height } = pen.canvas;
    pen.setTransform(cos * squash, sin * squash, -sin, cos, width / 2 + x * scale, height / 2 + y * scale);
    pen.drawImage(image, -image.width / 2, -image.height / 2);
  }

  /**
   * @param {string} kind
   * @param {Gait | undefined} gait
   * @param {string} [colour] For a silhouette.
   * @param {number} [growth]
   */
  function body(kind, gait, colour, growth = 0) {
    const step = gait && PIECES[kind].walks ? Math.floor(gait.travelled / STRIDE_LENGTH) % STRIDES : 0;
    const size = { width: plan.kinds[kind].width + 2 * growth, height: plan.kinds[kind].height + 2 * growth };
    const stride = (step / STRIDES) * 2 * Math.PI;
    return sprite(`${kind} ${step} ${colour} ${growth}`, size, () =>
      piecePicture(plan, kind, { stride, colour, growth }),
    );
  }

  /**
   * @param {Point} at
   * @param {Gait | undefined} gait
   */
  function stampIris(at, gait) {
    const { x, y, z } = gait?.gaze ?? { x: 0, y: 0, z: 1 };
    const size = plan.kinds.eye;
    const [fit, reach] = [size.width / PIECES.eye.width, size.width * 0.36];
    const iris = sprite("iris", size, () => [placed(0, 0, IRIS, fit)]);
    stamp(iris, { x: at.x + x * reach, y: at.y + y * reach }, Math.atan2(y, x), Math.max(0.25, z));
    stamp(
      sprite("glint", size, () => [placed(0, 0, GLINT, fit)]),
      at,
      0,
    );
  }

  return {
    /** @type {(poses: Pose[], gaits: Gait[], tilt: Point, marks: Map<number, import("./marks.js").Mark>, detailed: boolean) => void} */
    draw(poses, gaits, tilt, marks, detailed) {
      pen.save();
      if (detailed) {
        const shadow = shadowOffset(tilt);
        pen.globalAlpha = 0.42;
        poses.forEach(({ kind, x, y, angle }, index) => {
          stamp(body(kind, gaits[index], NIGHT), { x: x + shadow.x * 0.4, y: y + shadow.y * 0.4 }, angle);
        });
        pen.globalAlpha = 1;
      }
      for (const [index, mark] of marks) {
        const pose = poses[index];
        stamp(body(pose.kind, gaits[index], MARKS[mark].halo, 1.5), pose, pose.angle);
      }
      poses.forEach((pose, index) => {
        const { kind, angle } = pose;
        const top = detailed ? raise(pose, tilt, HEIGHT) : pose;
        if (detailed && kind !== "eye") stamp(body(kind, gaits[index], PIECES[kind].side), pose, angle);
        stamp(body(kind, gaits[index]), top, kind === "eye" ? 0 : angle);
        if (kind === "eye") stampIris(top, gaits[index]);
      });
      pen.restore();
    },

    /** @param {Pose[]} poses Those of an earlier run, drawn as moonlight. */
    drawGhostRun(poses) {
      pen.save();
      for (const pose of poses) {
        pen.globalAlpha = 0.3;
        stamp(body(pose.kind, undefined), pose, pose.angle);
        if (pose.kind === "eye") stampIris(pose, undefined);
        pen.globalAlpha = 0.25;
        stamp(body(pose.kind, undefined, MOON), pose, pose.angle);
      }
      pen.restore();
    },

    /** @type {(poses: Pose[], marks: Map<number, import("./marks.js").Mark>) => void} */
    drawBadges(poses, marks) {
      pen.save();
      for (const [index, mark] of marks) {
        const badge = sprite(mark, { width: 10, height: 10 }, () => MARKS[mark].badge);
        stamp(badge, { x: poses[index].x + 6.5, y: poses[index].y - 6.5 }, 0);
      }
      pen.restore();
    },
  };
}
