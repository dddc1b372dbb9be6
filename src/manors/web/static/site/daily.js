/** Sharing today's result as a few lines of text. */

import { copyable } from "../sharing/copy.js";
import { msg, pmsg } from "../ui/messages.js";
import { openSheet } from "../ui/sheet.js";

document.addEventListener("click", ({ target }) => {
  const text = target instanceof Element && target.closest("[data-result]")?.getAttribute("data-result");
  if (text) openSheet({ title: pmsg("verb", "Share"), content: copyable(msg("It gives no card away."), text) });
});
