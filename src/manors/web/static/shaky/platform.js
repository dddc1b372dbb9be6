/** What a device can do for a race, each only where the browser has it. */

/**
 * Tilting is not touching, so the screen would dim. The lock ends when the page is hidden, and is taken again.
 * @returns {(isNeeded: boolean) => void}
 */
export function createWakeLock() {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isWanted = false;
  let lastChange = Promise.resolve();

  async function change() {
    const isHeld = lock?.released === false;
    if (isHeld && !isWanted) await lock?.release();
    else if (!isHeld && isWanted && !document.hidden) lock = await navigator.wakeLock?.request("screen");
  }
  function settle() {
    // One at a time, or two locks could be taken and only one let go. A refusal only lets the screen dim.
    lastChange = lastChange.then(change).catch(() => {});
  }
  document.addEventListener("visibilitychange", settle);
  // Safari grants it only from a tap.
  addEventListener("click", settle);
  return (isNeeded) => {
    isWanted = isNeeded;
    settle();
  };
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
