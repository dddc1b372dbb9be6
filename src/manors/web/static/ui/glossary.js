/** Both games' terms, in plain words. `spot` is a pattern that finds a term in a sentence. */
export const GLOSSARY = {
  ep: {
    title: "Exploration Points",
    spot: "EP",
    text: "Every location is worth some EP. When you leave, you score each location in the pile but the one on top.",
  },
  location: {
    title: "Location",
    text: "A room of the manor, worth EP. Its effect happens only when a card of the same name is in the pile already.",
  },
  current: {
    title: "Current location",
    spot: "current location",
    text: "The top card of the location pile: where the children stand now. It scores only once another location covers it, or if you escape.",
  },
  encounter: {
    title: "Encounter",
    text: "Something that you meet in the dark, kind or not. Its effect always happens, and it goes on a pile of its own.",
  },
  entrance: {
    title: "The Entrance",
    text: "Where each round begins. Its rule holds until the first location covers it.",
  },
  panic: {
    title: "Panic",
    spot: "PANIC|[Pp]anic",
    text: "Flip a calm character of your choice to the terrified side. If both are terrified already, they run: the round ends and scores nothing.",
  },
  calm: {
    title: "Calm",
    spot: "CALM|[Cc]alm",
    text: "The side that a character starts on. To calm someone is to flip them back to it. While anyone is calm, one panic cannot end the round.",
  },
  terrified: {
    title: "Terrified",
    spot: "TERRIFIED|[Tt]errified",
    text: "A character's other side, with its own ability. When both are terrified, the next panic loses the round. They stay terrified between rounds, unless you play the house rule.",
  },
  exhaust: {
    title: "Exhausted",
    spot: "[Ee]xhaust(?:ed)?",
    text: "An exhausted character lies sideways and cannot use an ability. Using an ability exhausts them, and so do some cards. Each round starts with both upright.",
  },
  unexhaust: {
    title: "Unexhaust",
    spot: "[Uu]nexhaust(?:ed)?",
    text: "Turn an exhausted character upright, ready to use an ability again.",
  },
  ability: {
    title: "Ability",
    text: "What a character can do for you, once the revealed card is dealt with. They exhaust, and you carry out the words on the side that shows.",
  },
  hurry: {
    title: "Hurry",
    spot: "[Hh]urry",
    text: "You cannot leave until you have revealed another card. An escape still works.",
  },
  escape: {
    title: "Escape",
    spot: "[Ee]scape",
    text: "The round ends at once and you score the whole pile, the current location too. It works even in a hurry.",
  },
  peek: {
    title: "Peek",
    spot: "[Pp]eek",
    text: "Look at the top card of the deck before you decide. After any shuffle, you no longer know it.",
  },
  "shuffle-back": {
    title: "Shuffle back",
    spot: "[Ss]huffle back",
    text: "Return a covered location to the deck, and lose its EP. It cannot be the Entrance.",
  },
  leave: {
    title: "Leaving",
    text: "End the round safely, and score every location in the pile but the one on top.",
  },
  rank: {
    title: "Rank",
    text: "Your title for three rounds' total: Cowardly Craven from 1, Dubious Doubter from 16, Passable Pathfinder from 31, Showy Seeker from 46, Wonderful Wanderer from 61 and Manor Master from 86.",
  },
  "calm-between-rounds": {
    title: "Calm between rounds",
    text: "A gentler house rule: both characters start every round calm. Its records are kept apart.",
  },
  coach: {
    title: "The coach",
    text: "Shows what each move is worth with perfect play from there on. It never knows the order of the deck. A game with advice sets no record.",
  },
  luck: {
    title: "Luck",
    text: "How much better or worse your draws were than the average of what the deck could have given.",
  },
  mistake: {
    title: "Mistake",
    text: "A move that is worth less, on average, than the best one. It is judged on what you knew, not on how it turned out.",
  },
  daily: {
    title: "Daily game",
    text: "Everyone on this server gets the same cards today. In Deepwail, only your first try counts.",
  },
  "game-1": {
    title: "Game 1",
    text: "Get the meeple and all three chests into the room on the card, with nothing else. Each win adds an object to your box.",
  },
  "game-2": {
    title: "Game 2",
    text: "All twelve objects are in the box. One card shows objects and the other a room: get exactly those objects into it.",
  },
  variation: {
    title: "Game 2 Variation",
    text: "Like Game 2, turned inside out: the room must hold exactly the objects that are not on the card.",
  },
  tilt: {
    title: "Tilt",
    text: "Lean the box, and things slide downhill. Eyes roll first, then chests, ghosts, the meeple, snakes and last of all spiders, so a slight tilt sorts them.",
  },
  shake: {
    title: "Shake",
    text: "Rattles everything in the box. It frees a jammed doorway, and may spill a room that you have filled.",
  },
  mixing: {
    title: "Mixing",
    text: "A good shake before each round. In Game 1 you mix a neighbour's box. In Game 2 you mix your own and pass it to the left.",
  },
  done: {
    title: "Calling “Done!”",
    text: "Call when the room holds exactly what is asked. A right call wins the card. A wrong one gives a card back, and you cannot call again for two seconds.",
  },
  doorway: {
    title: "Doorways",
    text: "An object in a doorway is in neither room. If you need it, it is still missing. If you don't, it spoils nothing.",
  },
  meeple: { title: "Meeple", text: "The little brown wooden person. Every box has one." },
  help: {
    title: "Help",
    text: "The host can make the race easier for one seat, such as a small child's. Everyone can see who has help.",
  },
  ghost: { title: "Ghost run", text: "A replay of your best time trial, which runs beside you as a rival." },
};
