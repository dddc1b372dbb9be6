/** What a device can do for a race, each only where the browser has it. */

/** Tilting is not touching, so the screen would dim. The lock ends when the page is hidden, and is taken again. */
export function keepAwake() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  async function take() {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  document.addEventListener("visibilitychange", take);
  // Safari grants it only from a tap.
  addEventListener("click", take);
  take();
}

/** @param {number} duration In milliseconds. */
export function vibrate(duration) {
  // Before the first tap, Chrome refuses and logs an error.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(duration);
}

export const canFillScreen = () => Boolean(document.fullscreenEnabled);

/** In full screen, Android also lets the page hold its orientation, so that a steep tilt cannot turn it. */
export async function toggleFullScreen() {
  try {
    if (document.fullscreenElement) return await document.exitFullscreen();
    await document.documentElement.requestFullscreen();
    await /** @type {any} */ (screen.orientation).lock(screen.orientation.type);
  } catch {
    // The game plays as well without either.
  }
}
