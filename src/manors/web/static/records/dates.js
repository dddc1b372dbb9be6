/** @param {string} iso A moment, or a day that belongs to no time zone. */
export function formatDate(iso) {
  const timeZone = iso.includes("T") ? undefined : "UTC";
  return new Date(iso).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric", timeZone });
}
