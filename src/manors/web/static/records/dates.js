/** Dates on the records page, in the reader's own time zone. */

import { fill } from "../dom.js";
import { locale } from "../ui/messages.js";

/** @param {string} iso A moment, or a day that belongs to no time zone. */
export function formatDate(iso) {
  const timeZone = iso.includes("T") ? undefined : "UTC";
  return new Date(iso).toLocaleDateString(locale, { day: "numeric", month: "short", year: "numeric", timeZone });
}

for (const time of document.querySelectorAll("time")) fill(time, formatDate(time.dateTime));
