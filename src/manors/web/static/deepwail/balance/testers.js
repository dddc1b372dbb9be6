/** The testers' results, beside a deck's balance report. */

import { showTesters } from "../../challenges/testers.js";
import { byId } from "../../dom.js";

const listTesters = () => showTesters(byId("testers"), JSON.parse(byId("testers").dataset.playtest ?? ""));
listTesters();
addEventListener("pageshow", (event) => event.persisted && listTesters()); // Back from sharing it.
