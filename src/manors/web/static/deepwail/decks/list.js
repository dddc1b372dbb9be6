/** The page of a player's decks. */

import { wireList } from "../../designs/list.js";
import { openDownload, openPrint } from "./exports.js";
import { send } from "./upload.js";

wireList({ actions: { print: openPrint, download: openDownload }, send });
