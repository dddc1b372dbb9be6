/**
 * A button or a tick box that has just appeared, moved or taken the focus ignores the finger or key that was meant for
 * what was there before. It waits about as long as a person takes to see a change, so a press that is meant is not lost.
 *
 * A button with `data-instant`, or inside an element that has it, never waits.
 */

export const PAUSE_MS = 300;

const CONTROLS = "button, a[href], [type=checkbox], [type=radio]";
const SMALL_SHIFT_PX = 22; // Half of the smallest target.
// Browsers read `aria-disabled` in any case, and CSS does not. So a waiting button does not flicker.
const WAITING = "TRUE";

/** Where each usable control was last laid out. @type {Map<HTMLElement, {x: number, y: number}>} */
let places = new Map();
/** When each control last appeared or moved far. @type {WeakMap<Element, number>} */
const changedAt = new WeakMap();
/** The controls that ignore a pointer, each with the timer that ends that. @type {Map<Element, number>} */
const waiting = new Map();
/** Where the mouse is or the last tap was. A finger may be about to land anywhere. */
let pointer = { x: -1, y: -1, isFinger: matchMedia("(pointer: coarse)").matches };
/** The control that the page last gave the focus to. @type {{control: Element | null, at: number}} */
let focusGiven = { control: null, at: 0 };
let isPressIgnored = false;
let frame = 0;

/** @param {number} [time] */
const isRecent = (time) => time !== undefined && performance.now() - time < PAUSE_MS;

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.closest(CONTROLS) ?? target.closest("label")?.control?.closest(CONTROLS) ?? null;
}

/**
 * Whether a button is too new to have been meant. A shortcut key asks this before it presses one.
 * @param {Element} control
 */
export function isFresh(control) {
  catchUp();
  return isRecent(changedAt.get(control)) || hasJustTakenFocus(control);
}

/** @param {Element} control */
function hasJustTakenFocus(control) {
  return focusGiven.control === control && isRecent(focusGiven.at) && !control.closest("[data-instant]");
}

/**
 * A place that scrolling and animations leave alone.
 * @param {HTMLElement} control
 */
function placeOf(control) {
  const place = { x: 0, y: 0 };
  for (let /** @type {Element | null} */ box = control; box instanceof HTMLElement; box = box.offsetParent) {
    place.x += box.offsetLeft;
    place.y += box.offsetTop;
  }
  return place;
}

/** What a sheet covers is as good as absent, and so appears when the sheet closes. */
function usableControls() {
  const top = [...document.querySelectorAll("[aria-modal]")].pop() ?? document.body;
  return [.../** @type {NodeListOf<HTMLElement>} */ (top.querySelectorAll(CONTROLS))].filter(
    (control) =>
      control.offsetWidth > 0 &&
      control.getAttribute("aria-disabled") !== "true" &&
      !control.matches(":disabled") &&
      !control.closest("[data-instant]"),
  );
}

function compareLayouts() {
  cancelAnimationFrame(frame);
  frame = 0;
  const before = places;
  places = new Map(usableControls().map((control) => [control, placeOf(control)]));
  const unsafe = [...places].filter(([control, { x, y }]) => {
    const old = before.get(control);
    if (old?.x === x && old.y === y) return false;
    const isFar = !old || Math.hypot(x - old.x, y - old.y) > SMALL_SHIFT_PX;
    if (isFar) changedAt.set(control, performance.now());
    const { left, right, top, bottom } = control.getBoundingClientRect();
    /** @type {(x: number, y: number) => boolean} */
    const covers = (x, y) => x >= left && x <= right && y >= top && y <= bottom;
    const wasUnder = old && covers(pointer.x + x - old.x, pointer.y + y - old.y);
    return (isFar && pointer.isFinger) || (covers(pointer.x, pointer.y) && !wasUnder);
  });
  for (const [control] of unsafe) pause(control);
}

/** @param {Element} control */
function pause(control) {
  const own = control.hasAttribute("aria-disabled") && control.getAttribute("aria-disabled") !== WAITING;
  clearTimeout(waiting.get(control));
  control.setAttribute("aria-disabled", WAITING);
  const resume = () => {
    waiting.delete(control);
    if (control.getAttribute("aria-disabled") !== WAITING) return;
    if (own) control.setAttribute("aria-disabled", "false");
    else control.removeAttribute("aria-disabled");
  };
  waiting.set(control, setTimeout(resume, PAUSE_MS));
}

function noteChange() {
  frame ||= requestAnimationFrame(compareLayouts);
  // A redraw takes the mark away.
  for (const control of waiting.keys()) {
    if (control.getAttribute("aria-disabled")?.toLowerCase() !== "true") control.setAttribute("aria-disabled", WAITING);
  }
}

function catchUp() {
  if (changes.takeRecords().length > 0 || frame) compareLayouts();
}

/** @param {PointerEvent} event */
function followPointer({ clientX, clientY, pointerType }) {
  pointer = { x: clientX, y: clientY, isFinger: pointerType !== "mouse" };
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  followPointer(event);
  catchUp();
  const control = controlOf(event);
  isPressIgnored = control !== null && waiting.has(control);
  if (isPressIgnored) event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A click by a key, a script or a screen reader has no count.
  if (!isPressIgnored || event.detail === 0) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {FocusEvent} event */
function onFocus(event) {
  // The player's own Tab or tap moves the focus without a change to the page.
  if (changes.takeRecords().length === 0) return;
  focusGiven = { control: controlOf(event), at: performance.now() };
  noteChange();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const control = controlOf(event);
  if (!control || !["Enter", " "].includes(event.key) || control.closest("[data-instant]")) return;
  if (!event.repeat && !hasJustTakenFocus(control)) return;
  event.preventDefault();
  // A game must still hear that a key which it saw go down has come up.
  if (event.type === "keydown") event.stopImmediatePropagation();
}

/**
 * A canvas or a decoration that leans and turns in every frame moves no control.
 * @param {MutationRecord} record
 */
const mayMoveControls = ({ type, target }) =>
  type !== "attributes" || !(target instanceof Element && target.closest("canvas, [aria-hidden=true]"));

const changes = new MutationObserver((records) => records.some(mayMoveControls) && noteChange());
changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
new ResizeObserver(noteChange).observe(document.body);
document.addEventListener("load", noteChange, true);
addEventListener("pointermove", followPointer, true);
addEventListener("pointerdown", onPointerDown, true);
addEventListener("mousedown", onClick, true);
addEventListener("click", onClick, true);
addEventListener("focusin", onFocus, true);
addEventListener("keydown", onKey, true);
addEventListener("keyup", onKey, true);
