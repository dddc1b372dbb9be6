/** The review of a finished game, under another's game if it was a try at a challenge. */

import { byId } from "../../dom.js";
import { complain } from "../../ui/toast.js";
import { drawBeside } from "./beside.js";
import { createRetries } from "./retry.js";
import { createStepper } from "./stepper.js";
import { drawAccount, drawDraws, drawMistakes } from "./summary.js";
import { whenReady } from "./waiting.js";

const { table = "", query = "", visitor } = byId("review").dataset;

async function open() {
  const beside = document.getElementById("beside");
  if (beside && !(await drawBeside(beside))) {
    byId("waiting").hidden = true;
    return;
  }
  /** @type {import("./figures.js").Review | null} */
  const review = await whenReady(`/api/deepwail/tables/${table}/review${query}`);
  if (!review) return;
  byId("report").hidden = false;
  byId("estimated").hidden = review.exact;
  const retries = visitor === undefined ? createRetries(table, review) : null;
  const { show } = createStepper(review, retries);
  drawAccount(byId("account"), review);
  drawMistakes(byId("mistakes"), review, retries, show);
  drawDraws(byId("draws"), review, show);
  retries?.welcomeBack(byId("retried"));
}

open().catch(complain);
