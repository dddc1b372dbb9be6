/** A length of time, written the same way at a table and on a board. */

import { number, pmsg } from "./messages.js";

/**
 * Such as "18.4 s" or "2:03.5".
 * @param {number} seconds
 * @param {number} digits After the decimal point: at least one.
 */
export function duration(seconds, digits) {
  const [parts, minute] = [Math.round(seconds * 10 ** digits), 60 * 10 ** digits];
  const rest = number((parts % minute) / 10 ** digits, digits);
  if (parts >= minute) return `${Math.floor(parts / minute)}:${rest.padStart(3 + digits, "0")}`;
  return pmsg("a time in seconds", "{seconds}\u00a0s", { seconds: rest });
}
