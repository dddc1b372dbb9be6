/** The way out to the speakers: one audio context, and the switch that mutes it. */

const MUTED_KEY = "manors.muted";
const VOLUME = 0.7;

/** @type {{context: AudioContext, master: GainNode} | null} */
let output = null;
let muted = rememberedMute();
/** @type {Set<(muted: boolean) => void>} */
const watchers = new Set();

function rememberedMute() {
  try {
    return localStorage.getItem(MUTED_KEY) === "yes";
  } catch {
    return false; // A browser that blocks storage throws on any use of it.
  }
}

/** Browsers start audio only from a tap or a key, and a phone stops it again each time it locks. */
function wake() {
  if (muted || !window.AudioContext) return;
  if (!output) {
    const context = new AudioContext();
    const master = context.createGain();
    master.gain.value = VOLUME;
    master.connect(context.createDynamicsCompressor()).connect(context.destination);
    output = { context, master };
  }
  if (output.context.state !== "running") output.context.resume().catch(() => {});
}

/** @param {boolean} value */
function applyMute(value) {
  muted = value;
  output?.master.gain.setTargetAtTime(muted ? 0 : VOLUME, output.context.currentTime, 0.015);
  for (const watcher of watchers) watcher(muted);
}

/** Where to play, or null while nothing would be heard: a sound queued then would come out late. */
export function speakers() {
  return !muted && output?.context.state === "running" ? output : null;
}

export function toggleMute() {
  applyMute(!muted);
  wake();
  try {
    localStorage.setItem(MUTED_KEY, muted ? "yes" : "no");
  } catch {
    // The switch still holds for this page.
  }
}

/** @param {(muted: boolean) => void} watcher Called now, and at each change. */
export function watchMute(watcher) {
  watchers.add(watcher);
  watcher(muted);
}

for (const gesture of ["pointerup", "touchend", "click", "keydown"]) {
  addEventListener(gesture, wake, { capture: true, passive: true });
}
addEventListener("storage", (event) => {
  if (event.key === MUTED_KEY) applyMute(rememberedMute());
});
