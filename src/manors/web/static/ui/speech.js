/** Reading aloud, for a player who cannot read yet. */

import { h } from "../dom.js";
import { icon } from "./icons.js";
import { language, locale, msg } from "./messages.js";

const STORAGE_KEY = "manors.aloud";

let isOn = false;

/** Only a voice on the device itself will do: any other would send the players' names to its maker. */
function voice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((each) => each.localService);
  /** @param {string} wanted */
  const speaking = (wanted) => voices.filter(({ lang }) => `${lang.replace("_", "-")}-`.startsWith(`${wanted}-`));
  const suitable = speaking(language);
  return suitable.find((each) => each.default) ?? speaking(locale)[0] ?? suitable[0];
}

/**
 * Say something in place of whatever is being said, if the switch is on.
 * @param {string} words
 */
export function speak(words) {
  const chosen = isOn && voice();
  if (!chosen) return;
  // Many voices spell out a word in capitals. Abbreviations of two letters should be.
  const utterance = new SpeechSynthesisUtterance(words.replace(/\p{Lu}{3,}/gu, (word) => word.toLowerCase()));
  utterance.voice = chosen;
  utterance.lang = chosen.lang;
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

/** @param {boolean} [wanted] What to remember. Without it, what is remembered. */
function remembered(wanted) {
  try {
    if (wanted !== undefined) localStorage.setItem(STORAGE_KEY, String(wanted));
    return localStorage.getItem(STORAGE_KEY) === "true";
  } catch {
    return Boolean(wanted); // Where storage is refused, the choice lasts for this page.
  }
}

/**
 * The switch, for a page's header. It shows only where there is a voice for the page's language.
 * `?aloud` in the address switches it on for this page alone.
 * @param {() => void} [onSwitchedOn]
 */
export function speechSwitch(onSwitchedOn) {
  const attributes = { id: "speech", type: "button", class: "button quiet icon-only", "aria-label": msg("Read aloud") };
  const button = h("button", { ...attributes, onclick }, icon("speech"));

  function draw() {
    button.hidden = !voice();
    button.setAttribute("aria-pressed", String(isOn));
  }

  function onclick() {
    isOn = remembered(!isOn);
    draw();
    if (isOn) onSwitchedOn?.();
    else speechSynthesis.cancel();
  }

  isOn = remembered() || new URLSearchParams(location.search).has("aloud");
  draw();
  // Voices arrive late. In Safari 15 there is only this property, and no addEventListener.
  if (window.speechSynthesis) speechSynthesis.onvoiceschanged = draw;
  addEventListener("pagehide", () => window.speechSynthesis?.cancel());
  return button;
}
