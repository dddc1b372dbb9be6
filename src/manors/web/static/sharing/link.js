/** The button that shares a review or a replay by link, and takes that back. */

import { api } from "../api.js";
import { byId, fill, h } from "../dom.js";
import { msg, pmsg } from "../ui/messages.js";
import { isSheetOpen, openSheet } from "../ui/sheet.js";
import { complain } from "../ui/toast.js";
import { copyable } from "./copy.js";

const route = byId("share").dataset.url ?? "";

async function open() {
  const { url } = await api("GET", route);
  if (isSheetOpen()) return;
  const { body } = openSheet({ title: pmsg("verb", "Share"), content: content(url) });

  /** @param {"PUT" | "DELETE"} method */
  async function change(method) {
    fill(body, content((await api(method, route)).url));
    /** @type {HTMLElement} */ (body.lastElementChild).focus();
  }

  /** @param {string | null} link */
  function content(link) {
    /** @type {(method: "PUT" | "DELETE", tone: string, words: string) => HTMLElement} */
    const button = (method, tone, words) =>
      h("button", { type: "button", class: `button ${tone}`, onclick: () => change(method).catch(complain) }, words);
    const promise = h("p", {}, msg("Whoever has the link can see this page, and nothing else of yours."));
    if (!link) return [promise, button("PUT", "primary", msg("Make a link"))];
    const [field, copy] = copyable(msg("Link"), link);
    // Copy comes last, under the finger that has just made the link.
    return [promise, field, button("DELETE", "", msg("Stop sharing")), copy];
  }
}

byId("share").addEventListener("click", () => open().catch(complain));
// Its page may show it before this script has come.
byId("share").removeAttribute("disabled");
