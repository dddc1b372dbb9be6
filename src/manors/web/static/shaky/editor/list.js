/** The page of a player's manors. */

import { wireList } from "../../designs/list.js";
import { fill } from "../../dom.js";
import { planPicture } from "../draw/plan-picture.js";

for (const frame of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-plan]"))) {
  fill(frame, planPicture(JSON.parse(frame.dataset.plan ?? "")));
}
wireList();
