/** What the records page cannot get from the server: the chart, the reader's own dates, and buttons that play. */

import { api, openTable } from "../api.js";
import { fill } from "../dom.js";
import { objectIcon } from "../shaky/draw/cards.js";
import { complain } from "../ui/toast.js";
import { formatDate } from "./dates.js";
import { catchUp, showMistakes } from "./mistakes.js";

for (const time of document.querySelectorAll("time")) fill(time, formatDate(time.dateTime));

for (const button of document.querySelectorAll("button")) {
  const { table } = button.dataset;
  if (table) button.addEventListener("click", () => openTable(JSON.parse(table)).catch(complain));
}

showMistakes(document);
const reviewing = document.getElementById("reviewing");
if (reviewing) catchUp(reviewing);

const pieces = document.getElementById("pieces");
if (pieces) {
  api("GET", "/api/shaky/plan").then(
    (plan) => fill(pieces, ...Object.keys(plan.kinds).map((kind) => objectIcon(plan, kind))),
    complain,
  );
}
