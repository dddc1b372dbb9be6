/** Cropping a picture to a card's shape: drag, pinch, the wheel, a slider or the keys. */

import { api, Refusal } from "../../api.js";
import { fill, h } from "../../dom.js";
import { msg, pmsg } from "../../ui/messages.js";
import { openSheet } from "../../ui/sheet.js";
import { FILES, fetchFile } from "./exports.js";

const MOST_ZOOM = 4;
const KEY_STEP = 0.05; // Of the frame.
const KEY_ZOOM = 1.1;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/**
 * @param {File} file
 * @param {number} shape The frame's width over its height.
 * @param {(name: string) => void} pick Called with the stored picture's name, unless the player gives up.
 */
export async function openCrop(file, shape, pick) {
  const problem = h("p", { class: "problem", role: "alert", hidden: true });
  const image = /** @type {HTMLImageElement} */ (h("img", { alt: "", draggable: "false" }));
  let isOpen = true;
  const onClose = () => {
    isOpen = false;
    URL.revokeObjectURL(image.src);
  };
  const content = h("p", { role: "status" }, msg("Sending the picture…"));
  const sheet = openSheet({ title: msg("Crop the picture"), content, onClose });
  /** @param {unknown} error */
  const complain = (error) => {
    fill(problem, /** @type {Error} */ (error).message).hidden = false;
  };

  /** @type {Blob} */
  let upright;
  try {
    upright = await fetchFile(`${FILES}/upright?${new URLSearchParams({ filename: file.name })}`, file);
    if (!isOpen) return;
    image.src = URL.createObjectURL(upright);
    await image.decode();
  } catch (error) {
    fill(sheet.body, problem);
    return complain(error);
  }

  async function use() {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    const query = new URLSearchParams(Object.entries(part()).map(([key, value]) => [key, value.toFixed(5)]));
    const answer = await api("POST", `${FILES}/picture?${query}`, upright).catch((refusal) => refusal);
    button.removeAttribute("aria-busy");
    if (answer instanceof Refusal) return complain(answer);
    if (!isOpen) return;
    sheet.close();
    pick(answer.name);
  }

  const { frame, slider, part } = cropper(image, shape);
  const button = h("button", { type: "button", class: "button primary", onclick: use }, msg("Use this picture"));
  fill(
    sheet.body,
    frame,
    h("p", { id: "crop-help", class: "muted" }, msg("Drag the picture, or move it with the arrow keys.")),
    h("label", { class: "field" }, h("span", {}, pmsg("of a picture", "Zoom")), slider),
    problem,
    button,
  );
  frame.focus();
}

/**
 * @param {HTMLImageElement} image
 * @param {number} shape
 */
function cropper(image, shape) {
  const ratio = image.naturalWidth / image.naturalHeight;
  // The middle of the frame, in fractions of the picture.
  let [x, y, zoom] = [0.5, 0.5, 1];
  /** @type {Map<number, number[]>} */
  const fingers = new Map();

  const extent = () => [Math.min(1, shape / ratio) / zoom, Math.min(1, ratio / shape) / zoom];

  function part() {
    const [width, height] = extent();
    return { left: Math.max(0, x - width / 2), top: Math.max(0, y - height / 2), width, height };
  }

  /** Move the picture by fractions of the frame. @type {(across: number, down: number, factor?: number) => void} */
  function move(across, down, factor = 1) {
    zoom = clamp(zoom * factor, 1, MOST_ZOOM);
    const [width, height] = extent();
    x = clamp(x - across * width, width / 2, 1 - width / 2);
    y = clamp(y - down * height, height / 2, 1 - height / 2);
    for (const [name, value] of Object.entries(part())) frame.style.setProperty(`--${name}`, value.toFixed(5));
    slider.value = String(zoom);
  }

  function spread() {
    const [one, other] = fingers.values();
    return (other && Math.hypot(one[0] - other[0], one[1] - other[1])) || 1;
  }

  /** @param {PointerEvent} event */
  const lift = (event) => fingers.delete(event.pointerId);
  const frame = h(
    "div",
    {
      class: "crop",
      "--shape": shape,
      tabindex: 0,
      role: "application",
      "aria-label": msg("Crop the picture"),
      "aria-describedby": "crop-help",
      onpointerup: lift,
      onpointercancel: lift,
      onpointerdown(/** @type {PointerEvent} */ event) {
        if (event.button) return;
        frame.setPointerCapture(event.pointerId);
        fingers.set(event.pointerId, [event.clientX, event.clientY]);
      },
      onpointermove(/** @type {PointerEvent} */ { pointerId, clientX, clientY }) {
        const last = fingers.get(pointerId);
        if (!last) return;
        const before = spread();
        fingers.set(pointerId, [clientX, clientY]);
        const [across, down] = [(clientX - last[0]) / frame.clientWidth, (clientY - last[1]) / frame.clientHeight];
        move(across / fingers.size, down / fingers.size, spread() / before);
      },
      onwheel(/** @type {WheelEvent} */ event) {
        event.preventDefault();
        move(0, 0, KEY_ZOOM ** -clamp(event.deltaY / 50, -1, 1));
      },
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const [across, down] = ARROWS[event.key] ?? [0, 0];
        const factor = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM }[event.key];
        if (!(across || down || factor) || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        move(across * KEY_STEP, down * KEY_STEP, factor);
      },
    },
    image,
  );
  const oninput = () => move(0, 0, Number(slider.value) / zoom);
  const slider = /** @type {HTMLInputElement} */ (
    h("input", { type: "range", min: 1, max: MOST_ZOOM, step: 0.05, oninput })
  );
  move(0, 0);
  return { frame, slider, part };
}
