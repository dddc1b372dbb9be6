/** Mouse, pen and touch. Each pointer is followed by itself, so one finger can tilt while another shakes or calls. */

import { LEVEL, limited, scaled } from "./tilt.js";

const RIGHT_BUTTON = 2;
const MIDDLE_BUTTON = 4;

/**
 * Follow one pointer at a time on an element, from its press to its release.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent | null, press: PointerEvent) => void} onChange Gets null at the release.
 */
function follow(element, onChange) {
  /** @type {PointerEvent | null} */
  let press = null;
  element.addEventListener("pointerdown", (event) => {
    if (press) return;
    press = event;
    element.setPointerCapture(event.pointerId);
    onChange(event, press);
  });
  element.addEventListener("pointermove", (event) => {
    if (event.pointerId === press?.pointerId) onChange(event, press);
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    element.addEventListener(ending, (event) => {
      if (event.pointerId !== press?.pointerId) return;
      onChange(null, press);
      press = null;
    });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Tilt by the distance from a centre. A mouse shakes with its right button, and acts with its middle one.
 * @param {HTMLElement} surface
 * @param {HTMLElement} ring Its radius is the steepest tilt.
 * @param {() => void} onAct
 */
export function createStick(surface, ring, onAct) {
  let tilt = LEVEL;
  let buttons = 0;
  follow(surface, (event, press) => {
    // A ring that is not the surface itself comes to wherever the pointer went down.
    if (ring !== surface && event === press) {
      const { left, top } = surface.getBoundingClientRect();
      ring.style.left = `${press.clientX - left}px`;
      ring.style.top = `${press.clientY - top}px`;
    }
    const { left, top, width } = ring.getBoundingClientRect();
    const radius = width / 2;
    tilt = LEVEL;
    if (event && radius) {
      tilt = limited(scaled({ x: event.clientX - left - radius, y: event.clientY - top - radius }, 1 / radius));
    }
    if (event && event.buttons & ~buttons & MIDDLE_BUTTON) onAct();
    buttons = event?.buttons ?? 0;
    ring.classList.toggle("is-held", event !== null);
    showTilt(ring, tilt);
  });
  return { controls: () => ({ tilt, shake: buttons & RIGHT_BUTTON ? 1 : 0 }) };
}

/**
 * Move the knob of a ring.
 * @param {HTMLElement} ring
 * @param {import("./tilt.js").Tilt} tilt
 */
export function showTilt(ring, { x, y }) {
  const knob = /** @type {HTMLElement} */ (ring.firstElementChild);
  knob.style.transform = `translate(${(x * 50).toFixed(1)}%, ${(y * 50).toFixed(1)}%)`;
}

const PULSE_MS = 400;

/**
 * A button that shakes while it is held. The shortest tap, or a screen reader's click, gives one good rattle.
 * @param {HTMLElement} button
 */
export function createShaker(button) {
  let isHeld = false;
  let until = 0;
  const pulse = () => {
    until = performance.now() + PULSE_MS;
  };
  onPress(button, pulse);
  follow(button, (event) => {
    isHeld = event !== null;
  });
  return { controls: () => ({ tilt: LEVEL, shake: isHeld || performance.now() < until ? 1 : 0 }) };
}

/**
 * Act as soon as a button is touched: browsers send no click while another finger is down.
 * @param {HTMLElement} button
 * @param {() => void} action
 */
export function onPress(button, action) {
  let wasPressed = false;
  button.addEventListener("pointerdown", (event) => {
    wasPressed = true;
    if (event.button === 0) action();
  });
  button.addEventListener("click", (event) => {
    if (!wasPressed || event.detail === 0) action();
    wasPressed = false;
  });
  // With the focus on this button, Space and Enter would stop being the game's keys.
  button.addEventListener("mousedown", (event) => event.preventDefault());
}
