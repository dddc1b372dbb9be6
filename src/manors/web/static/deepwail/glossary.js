/** Deepwail's terms, in plain words. */

import { msg, pmsg } from "../ui/messages.js";
import { GLOSSARY } from "../ui/terms.js";

Object.assign(GLOSSARY, {
  ep: {
    title: pmsg("glossary", "Exploration Points"),
    forms: pmsg("every form of a term, with commas", "EP"),
    text: msg(
      "Every location is worth some EP. When you leave, you score each location in the pile but the one on top.",
    ),
  },
  location: {
    title: pmsg("glossary", "Location"),
    text: msg(
      "A room of the manor, worth EP. Its effect happens only when a card of the same name is in the pile already.",
    ),
  },
  current: {
    title: pmsg("glossary", "Current location"),
    forms: pmsg("every form of a term, with commas", "current location"),
    text: msg(
      "The top card of the location pile: where the children stand now. It scores only once another location covers it, or if you escape.",
    ),
  },
  encounter: {
    title: pmsg("glossary", "Encounter"),
    text: msg(
      "Something that you meet in the dark, kind or not. Its effect always happens, and it goes on a pile of its own.",
    ),
  },
  entrance: {
    title: pmsg("glossary", "The Entrance"),
    text: msg("Where each round begins. Its rule holds until the first location covers it."),
  },
  panic: {
    title: pmsg("glossary", "Panic"),
    forms: pmsg("every form of a term, with commas", "panic"),
    text: msg(
      "Flip a calm character of your choice to the terrified side. If both are terrified already, they run: the round ends and scores nothing.",
    ),
  },
  calm: {
    title: pmsg("glossary", "Calm"),
    forms: pmsg("every form of a term, with commas", "calm"),
    text: msg(
      "The side that a character starts on. To calm someone is to flip them back to it. While anyone is calm, one panic cannot end the round.",
    ),
  },
  terrified: {
    title: pmsg("glossary", "Terrified"),
    forms: pmsg("every form of a term, with commas", "terrified"),
    text: msg(
      "A character’s other side, with its own ability. When both are terrified, the next panic loses the round. They stay terrified between rounds, unless you play the house rule.",
    ),
  },
  exhaust: {
    title: pmsg("glossary", "Exhausted"),
    forms: pmsg("every form of a term, with commas", "exhaust, exhausted"),
    text: msg(
      "An exhausted character lies sideways and cannot use an ability. Using an ability exhausts them, and so do some cards. Each round starts with both upright.",
    ),
  },
  unexhaust: {
    title: pmsg("glossary", "Unexhaust"),
    forms: pmsg("every form of a term, with commas", "unexhaust, unexhausted"),
    text: msg("Turn an exhausted character upright, ready to use an ability again."),
  },
  ability: {
    title: pmsg("glossary", "Ability"),
    text: msg(
      "What a character can do for you, once the revealed card is dealt with. They exhaust, and you carry out the words on the side that shows.",
    ),
  },
  hurry: {
    title: pmsg("glossary", "Hurry"),
    forms: pmsg("every form of a term, with commas", "hurry"),
    text: msg("You cannot leave until you have revealed another card. An escape still works."),
  },
  escape: {
    title: pmsg("glossary", "Escape"),
    forms: pmsg("every form of a term, with commas", "escape"),
    text: msg(
      "The round ends at once and you score the whole pile, the current location too. It works even in a hurry.",
    ),
  },
  peek: {
    title: pmsg("glossary", "Peek"),
    forms: pmsg("every form of a term, with commas", "peek"),
    text: msg("Look at the top card of the deck before you decide. After any shuffle, you no longer know it."),
  },
  bank: {
    title: pmsg("glossary", "Bank"),
    forms: pmsg("every form of a term, with commas", "bank, banked"),
    text: msg("What leaving would score now is safe: however the round ends, it scores at least that."),
  },
  shield: {
    title: pmsg("glossary", "Shield"),
    forms: pmsg("every form of a term, with commas", "shield"),
    text: msg("The next PANIC of this round does nothing. Two shields are the same as one."),
  },
  discard: {
    title: pmsg("glossary", "Discard"),
    forms: pmsg("every form of a term, with commas", "discard, discarded"),
    text: msg("The top card of the deck is shown and leaves the round, with no effect and no EP."),
  },
  "shuffle-back": {
    title: pmsg("glossary", "Shuffle back"),
    forms: pmsg("every form of a term, with commas", "shuffle back"),
    text: msg("Return a covered location to the deck, and lose its EP. It cannot be the Entrance."),
  },
  leave: {
    title: pmsg("glossary", "Leaving"),
    text: msg("End the round safely, and score every location in the pile but the one on top."),
  },
  rank: {
    title: pmsg("glossary", "Rank"),
    text: msg(
      "Your title for the total of three rounds. The more EP, the grander the title. The rules page lists them, and a deck may have its own.",
    ),
  },
  "calm-between-rounds": {
    title: pmsg("glossary", "Calm between rounds"),
    text: msg("A gentler house rule: both characters start every round calm. Its records are kept apart."),
  },
  coach: {
    title: pmsg("glossary", "The coach"),
    text: msg(
      "Shows what each move is worth with perfect play from there on. It never knows the order of the deck. A game with advice sets no record.",
    ),
  },
  luck: {
    title: pmsg("glossary", "Luck"),
    text: msg("How much better or worse your draws were than the average of what the deck could have given."),
  },
  mistake: {
    title: pmsg("glossary", "Mistake"),
    text: msg(
      "A move that is worth less, on average, than the best one. It is judged on what you knew, not on how it turned out.",
    ),
  },
});
