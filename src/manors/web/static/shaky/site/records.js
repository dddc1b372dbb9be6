/** Before the first match, the records page shows the box's objects. */

import { api } from "../../api.js";
import { fill } from "../../dom.js";
import { complain } from "../../ui/toast.js";
import { objectIcon } from "../draw/cards.js";

const pieces = document.getElementById("pieces");
if (pieces) {
  api("GET", "/api/shaky/plan").then(
    (plan) => fill(pieces, ...Object.keys(plan.kinds).map((kind) => objectIcon(plan, kind))),
    complain,
  );
}
