/** The rules show the same cards as the table does. */

import { cardFace } from "../card.js";

for (const place of document.querySelectorAll("[data-face]")) {
  place.append(cardFace(JSON.parse(place.getAttribute("data-face") ?? "")));
}
