/** Asking for something that the coach has to work out first. */

import { api, Refusal } from "../../api.js";
import { byId, patch } from "../../dom.js";
import { msg, nmsg } from "../../ui/messages.js";

const POLL_MS = 400;
const RETRY_MS = 5000;
const PASSING = ["offline", "limit", "unavailable", "failed"];

/**
 * Poll until the answer is ready, showing the progress in the elements of waiting.html.
 * @param {string} url
 * @param {(answer: any) => void} [onPart] Hears each answer before the last.
 * @returns {Promise<any>} Null if it will never come. The page then says why.
 */
export async function whenReady(url, onPart) {
  const [words, bar] = [byId("waiting-words"), /** @type {HTMLProgressElement} */ (byId("waiting-bar"))];
  const usual = words.textContent;
  /** @param {string} text */
  const say = (text) => patch(words, text);
  for (;;) {
    let pause = POLL_MS;
    try {
      const answer = await api("GET", url);
      if (answer.status === "ready") {
        byId("waiting").hidden = true;
        return answer;
      }
      say(
        answer.ahead
          ? nmsg(
              "Waiting for the coach, who has {n} more thing to do first…",
              "Waiting for the coach, who has {n} more things to do first…",
              answer.ahead,
            )
          : (answer.doing ?? usual),
      );
      bar.value = Math.max(bar.value, answer.progress);
      onPart?.(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      bar.hidden = !PASSING.includes(error.code);
      say(bar.hidden ? error.message : `${error.message} ${msg("Trying again…")}`);
      if (bar.hidden) return null;
      pause = RETRY_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
