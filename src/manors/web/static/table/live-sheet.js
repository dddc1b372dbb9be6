/** A sheet that follows the table for as long as it is open. */

import { h, patch } from "../dom.js";
import { openSheet } from "../ui/sheet.js";

/** @typedef {import("./connection.js").View} View */

// Awaited before a sheet opens, or its buttons would move as the styles arrive.
export const styles = new Promise((onload) =>
  document.head.append(h("link", { rel: "stylesheet", href: "/static/table/sheets.css", onload, onerror: onload })),
);

/**
 * @param {import("./connection.js").Link} link
 * @param {{title: string, look?: string}} options
 * @param {(view: View, close: () => void) => import("../dom.js").Child[] | null} content Null closes the sheet.
 */
export async function openLiveSheet(link, { title, look }, content) {
  await styles;
  let stop = () => {};
  const { body, close } = openSheet({ title, look, content: [], onClose: () => stop() });
  stop = link.watch((view) => {
    const children = content(view, close);
    if (children) patch(body, children);
    else queueMicrotask(close);
  });
}
