/** Wires the page's mute switches. */

import { toggleMute, watchMute } from "./output.js";

for (const button of document.querySelectorAll("#mute, [data-mute]")) {
  button.addEventListener("click", toggleMute);
  watchMute((muted) => button.setAttribute("aria-pressed", String(muted)));
}
