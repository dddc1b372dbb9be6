"""The game in plain words, for the page and the terminal alike: questions, answers and the log."""

from manors.deepwail.effects import PHRASES, Step, Word
from manors.deepwail.game import ROUNDS, Rules
from manors.deepwail.state import Act, Action, Draw, Event, FreeMove, Happened, Move, State

QUESTIONS = {
    Word.PANIC: "PANIC! Who becomes TERRIFIED?",
    Word.CALM: "Who becomes CALM again?",
    Word.EXHAUST: "Who is exhausted?",
    Word.UNEXHAUST: "Who is unexhausted?",
    Word.SHUFFLE_BACK: "Which location goes back into the deck?",
}

LABELS: dict[Act | Word | FreeMove, str] = {
    Act.LEAVE: "Leave with {leaving} EP",
    Act.ABILITY: "Use {character}’s ability",
    Word.PANIC: "Terrify {character}",
    Word.CALM: "Calm {character}",
    Word.EXHAUST: "Exhaust {character}",
    Word.UNEXHAUST: "Unexhaust {character}",
    Word.SHUFFLE_BACK: "Shuffle {card} back",
    Word.HURRY: "Hurry on",
    Word.ESCAPE: "Escape with {escaping} EP",
    Word.PEEK: "Peek at the next card",
    Word.SHUFFLE: "Shuffle the deck",
    Word.NOTHING: "Do nothing",
    FreeMove.BEGIN: "Carry out the Entrance’s rule",
    FreeMove.FLIP: "Flip {character}",
    FreeMove.TURN: "Exhaust {character}",
    FreeMove.UNCOVER: "Put {card} on top",
    FreeMove.RETURN: "Shuffle {card} back",
    FreeMove.SET_ASIDE: "Set {card} aside",
    FreeMove.FETCH: "Take {card} from the deck",
    FreeMove.ADJUST: "{change} EP",
    FreeMove.LOSE: "Lose the round",
    FreeMove.DONE: "Done",
}

HAPPENINGS = {
    Happened.TERRIFIED: "{character} is TERRIFIED{why}.",
    Happened.CALMED: "{character} is CALM again{why}.",
    Happened.EXHAUSTED: "{character} is exhausted{why}.",
    Happened.UNEXHAUSTED: "{character} is unexhausted{why}.",
    Happened.SHUFFLED_BACK: "{card} is shuffled back into the deck{why}.",
    Happened.HURRIED: "You cannot leave before the next card.",
    Happened.PEEKED: "The next card is {card}.",
    Happened.SHUFFLED: "The deck is shuffled.",
    Happened.SHELTERED: "PANIC does nothing while you are at the Entrance.",
    Happened.DECLINED: "Nothing more happens.",
    Happened.LEFT: "You leave the manor with {amount} EP.",
    Happened.ESCAPED: "You escape with {amount} EP, the current location included.",
    Happened.LOST: "Both are TERRIFIED already! They run, and the round scores 0 EP.",
    Happened.UNCOVERED: "{card} is now the current location.",
    Happened.SET_ASIDE: "{card} is set aside until the round ends.",
    Happened.FETCHED: "{card} is taken from the deck, without its effect.",
    Happened.ADJUSTED: "The round’s score changes by {change} EP.",
}

IMPOSSIBLE = {
    Word.CALM: "nobody is TERRIFIED",
    Word.EXHAUST: "both are exhausted already",
    Word.UNEXHAUST: "nobody is exhausted",
    Word.SHUFFLE_BACK: "no location can be shuffled back",
    Word.PEEK: "the deck is empty",
    Word.SHUFFLE: "the deck is empty",
}


def question(rules: Rules, state: State) -> str:
    """What the player is being asked."""
    if rules.is_over(state):
        return "The night is over."
    if state.drawing:
        return "Which card did you draw?" if state.drawing is Draw.REVEAL else "Which card did you peek at?"
    if state.by_hand:
        return f"Carry this out by hand: {state.by_hand}"
    if state.steps:
        words = list(dict.fromkeys(Word(option.kind) for option in rules.actions(state)))
        if len(words) == 1:
            return QUESTIONS[words[0]]
        return _capital(" or ".join(PHRASES[word] for word in words)) + "?"
    if not state.started:
        return f"Round {len(state.scores) + 1} of {ROUNDS}: the door creaks open."
    if not any(state.deck):
        return "The deck is empty. It is time to leave."
    return "In a hurry: you cannot leave yet." if state.hurried else "Go on, or leave?"


def label(rules: Rules, state: State, action: Action) -> str:
    """An action as an answer to `question`."""
    match action:
        case (Act.REVEAL, _):
            return "Go on" if state.started else "Reveal a card"
        case (Word.PANIC, None):
            return "PANIC"
        case (FreeMove.TURN, int(character)) if state.exhausted[character]:
            return f"Unexhaust {rules.characters[character].name}"
    scores = {"leaving": rules.leaving_score(state), "escaping": rules.escaping_score(state)}
    return LABELS[action.kind].format(**scores, **_names(rules, action.target))


def consequence(rules: Rules, state: State, action: Action) -> str:
    """What an action's label leaves unsaid, if anything."""
    match action:
        case (Act.REVEAL, _) if state.peeked is not None:
            return f"Reveal {rules.cards[state.peeked].name}"
        case (Act.REVEAL, _) if state.started:
            return "Reveal the next card"
        case (Act.LEAVE | Word.ESCAPE, _):
            return "End the round"
        case (Act.ABILITY, int(character)):
            return rules.ability(state, character).sentence
        case (Word.PANIC, None):
            return "It does nothing at the Entrance" if rules.is_sheltered(state) else "Lose the round"
        case (Word.PANIC | Word.CALM, int(character)) if not state.exhausted[character]:
            card = rules.characters[character]
            ability = card.calm if state.terrified[character] else card.terrified
            return f"Ability then: {ability.sentence}" if ability else "No ability on that side"
        case (Word.SHUFFLE_BACK, int(card)):
            return f"Lose {rules.deck.locations[card].ep} EP"
    return ""


def narrate(rules: Rules, move: Move, revealer: str | None = None) -> list[str]:
    """A sentence for each of a move's events. With two players, `revealer` is the active one's name."""
    return [_tell(rules, move, event, revealer) for event in move.events]


def _tell(rules: Rules, move: Move, event: Event, revealer: str | None) -> str:
    match event:
        case Event(Happened.REVEALED, int(card)):
            return f"{f'{revealer} reveals' if revealer else 'You reveal'} {_revealed(rules, move, card)}"
        case Event(Happened.REPEATED, int(card)):
            return f"You have been here before: {rules.cards[card].effect.sentence or 'nothing happens.'}"
        case Event(Happened.USED, int(character)):
            ability = rules.ability(move.before, character).sentence
            return f"{rules.characters[character].name} exhausts to use an ability: {ability}"
        case Event(Happened.SKIPPED):
            return _impossible(event.step)
        case Event(Happened.LOST) if move.action == Action(FreeMove.LOSE):
            return "The round is lost, and scores 0 EP."
    chosen = move.action is not None and event is move.events[0]
    why = "" if chosen else " (the only choice)"
    return HAPPENINGS[event.kind].format(why=why, **_names(rules, event.target))


def _revealed(rules: Rules, move: Move, card: int) -> str:
    name, effect = rules.cards[card].name, rules.cards[card].effect
    if card not in rules.locations:
        return f"{name}: {effect.sentence or 'nothing happens.'}"
    quiet = " A first visit has no effect." if effect and not move.before.piles[card] else ""
    return f"{name}, worth {rules.deck.locations[card].ep} EP.{quiet}"


def _impossible(step: Step) -> str:
    return _capital(" and ".join(dict.fromkeys(IMPOSSIBLE[word] for word in step))) + ", so nothing happens."


def _names(rules: Rules, target: int | None) -> dict[str, object]:
    """All that a target can stand for. A sentence picks the one that it means."""
    if target is None:
        return {"card": rules.deck.entrance.name}
    return {
        "amount": target,
        "change": f"{target:+}".replace("-", "−"),
        "character": rules.characters[target].name if target in (0, 1) else "",
        "card": rules.cards[target].name if 0 <= target < len(rules.cards) else "",
    }


def _capital(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]
