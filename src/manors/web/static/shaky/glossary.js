/** Shaky Manor's terms, in plain words. */

import { msg, pmsg } from "../ui/messages.js";
import { GLOSSARY } from "../ui/terms.js";

Object.assign(GLOSSARY, {
  daily: {
    title: pmsg("glossary", "Daily game"),
    text: msg("Everyone on this server gets the same cards today."),
  },
  "game-1": {
    title: pmsg("glossary", "Treasure hunt (Game 1)"),
    text: msg(
      "Get the meeple and all three chests into the room on the card, with nothing else. Each win adds an object to your box.",
    ),
  },
  "game-2": {
    title: pmsg("glossary", "Match the card (Game 2)"),
    text: msg(
      "All twelve objects are in the box. One card shows objects and the other a room: get exactly those objects into it.",
    ),
  },
  variation: {
    title: pmsg("glossary", "What’s missing? (Game 2 Variation)"),
    text: msg("Like Game 2, turned inside out: the room must hold exactly the objects that are not on the card."),
  },
  tilt: {
    title: pmsg("glossary", "Tilt"),
    text: msg(
      "Lean the box, and things slide downhill. Eyes roll first, then chests, ghosts, the meeple, snakes and last of all spiders, so a slight tilt sorts them.",
    ),
  },
  shake: {
    title: pmsg("glossary", "Shake"),
    text: msg("Rattles everything in the box. It frees a jammed doorway, and may spill a room that you have filled."),
  },
  mixing: {
    title: pmsg("glossary", "Mixing"),
    text: msg(
      "A good shake before each round. In Game 1 you mix a neighbour’s box. In Game 2 you mix your own and pass it to the left.",
    ),
  },
  done: {
    title: pmsg("glossary", "Calling “Done!”"),
    text: msg(
      "Call when the room holds exactly what is asked. A right call wins the card. A wrong one gives a card back, and you cannot call again for two seconds.",
    ),
  },
  doorway: {
    title: pmsg("glossary", "Doorways"),
    text: msg(
      "An object in a doorway is in neither room. If you need it, it is still missing. If you don’t, it spoils nothing.",
    ),
  },
  meeple: { title: pmsg("glossary", "Meeple"), text: msg("The little brown wooden person. Every box has one.") },
  help: {
    title: pmsg("glossary", "Help"),
    text: msg(
      "The host can make the race easier for one seat, such as a small child’s. Everyone can see who has help.",
    ),
  },
  ghost: {
    title: pmsg("glossary", "Ghost run"),
    text: msg("A replay that runs beside you as a rival: your best run, a friend’s or the expert’s."),
  },
});
