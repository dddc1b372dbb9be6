/** The testers' results, beside a deck's balance report. */

import { showTesters } from "../../challenges/testers.js";
import { byId } from "../../dom.js";

showTesters(byId("testers"), JSON.parse(byId("testers").dataset.playtest ?? ""));
