/** "Delete everything" also reaches what the player's other browsers keep for themselves, such as unsaved decks. */

import { api } from "../api.js";

/** Await this before reading `localStorage`. If it cannot ask, the next page does. */
export async function forgetIfErased() {
  const answer = await api("POST", "/api/me/erasure").catch(() => null);
  if (answer?.erased) localStorage.clear();
}
