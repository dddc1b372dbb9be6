/** The review of a finished game. */

import { byId } from "../../dom.js";
import { createRetries } from "./retry.js";
import { createStepper } from "./stepper.js";
import { drawAccount, drawDraws, drawMistakes } from "./summary.js";
import { whenReady } from "./waiting.js";

const table = byId("review").dataset.table ?? "";

whenReady(`/api/deepwail/tables/${table}/review`).then((/** @type {import("./figures.js").Review | null} */ review) => {
  if (!review) return;
  byId("report").hidden = false;
  byId("estimated").hidden = review.exact;
  const retries = createRetries(table, review);
  const { show } = createStepper(review, retries);
  drawAccount(byId("account"), review);
  drawMistakes(byId("mistakes"), review, retries, show);
  drawDraws(byId("draws"), review, show);
  retries.welcomeBack(byId("retried"));
});
