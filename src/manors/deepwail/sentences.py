"""The game in plain words, for the page and the terminal alike: questions, answers and the log."""

from functools import lru_cache

from manors.deepwail.decks import Words, deck_words
from manors.deepwail.effects import AMOUNTS, PHRASES, Condition, Step, Word, choices, condition, phrase
from manors.deepwail.game import ROUNDS, Rules, drawing_depth
from manors.deepwail.state import Act, Action, Draw, Event, FreeMove, Happened, Move, State, with_copies
from manors.messages import Message, capitalised, joined, listed, msg, pmsg

QUESTIONS = {
    Word.PANIC: msg("PANIC! Who becomes TERRIFIED?"),
    Word.CALM: msg("Who becomes CALM again?"),
    # Translators: the player chooses whom to exhaust.
    Word.EXHAUST: msg("Who is exhausted?"),
    # Translators: the player chooses who stops being exhausted.
    Word.UNEXHAUST: msg("Who is unexhausted?"),
    Word.SHUFFLE_BACK: msg("Which location goes back into the deck?"),
}

LABELS: dict[Act | Word | FreeMove, Message] = {
    Act.LEAVE: pmsg("answer", "Leave with {leaving} EP"),
    Act.ABILITY: pmsg("answer", "Use {character}’s ability"),
    Word.PANIC: pmsg("answer", "Terrify {character}"),
    Word.CALM: pmsg("answer", "Calm {character}"),
    Word.EXHAUST: pmsg("answer", "Exhaust {character}"),
    Word.UNEXHAUST: pmsg("answer", "Unexhaust {character}"),
    Word.SHUFFLE_BACK: pmsg("answer", "Shuffle {card} back"),
    Word.HURRY: pmsg("answer", "Hurry on"),
    Word.ESCAPE: pmsg("answer", "Escape with {escaping} EP"),
    Word.PEEK: pmsg("answer", "Peek at the next card"),
    Word.SHUFFLE: pmsg("answer", "Shuffle the deck"),
    Word.NOTHING: pmsg("answer", "Do nothing"),
    Word.DISCARD: pmsg("answer", "Discard the next card"),
    Word.GAIN: pmsg("answer", "Gain {amount} EP"),
    Word.LOSE: pmsg("answer", "Lose {amount} EP"),
    Word.BANK: pmsg("answer", "Bank {leaving} EP"),
    Word.SHIELD: pmsg("answer", "Take a shield"),
    FreeMove.BEGIN: pmsg("answer", "Carry out the Entrance’s rule"),
    FreeMove.FLIP: pmsg("answer", "Flip {character}"),
    FreeMove.TURN: pmsg("answer", "Exhaust {character}"),
    FreeMove.UNCOVER: pmsg("answer", "Put {card} on top"),
    FreeMove.RETURN: pmsg("answer", "Shuffle {card} back"),
    FreeMove.SET_ASIDE: pmsg("answer", "Set {card} aside"),
    FreeMove.FETCH: pmsg("answer", "Take {card} from the deck"),
    FreeMove.ADJUST: pmsg("answer", "{change} EP"),
    FreeMove.LOSE: pmsg("answer", "Lose the round"),
    FreeMove.DONE: pmsg("answer", "Done"),
}
REVEAL_A_CARD = pmsg("answer", "Reveal a card")

HAPPENINGS = {
    # Translators: {character} is a girl, a boy or an animal, so choose words that have no gender.
    Happened.TERRIFIED: msg("{character} is TERRIFIED."),
    Happened.CALMED: msg("{character} is CALM again."),
    Happened.EXHAUSTED: msg("{character} is exhausted."),
    Happened.UNEXHAUSTED: msg("{character} is unexhausted."),
    # Translators: {card} is a card's name, of any gender and with no article.
    Happened.SHUFFLED_BACK: msg("{card} is shuffled back into the deck."),
    Happened.HURRIED: msg("You cannot leave before the next card."),
    Happened.PEEKED: msg("The next card is {card}."),
    Happened.SHUFFLED: msg("The deck is shuffled."),
    Happened.SHELTERED: msg("PANIC does nothing while you are at the Entrance."),
    Happened.DECLINED: msg("Nothing more happens."),
    Happened.LEFT: msg("You leave with {amount} EP."),
    Happened.ESCAPED: msg("You escape with {amount} EP, the current location included."),
    Happened.LOST: msg("Both are TERRIFIED already! They run, and the round scores 0 EP."),
    Happened.UNCOVERED: msg("{card} is now the current location."),
    Happened.SET_ASIDE: msg("{card} is set aside until the round ends."),
    Happened.FETCHED: msg("{card} is taken from the deck, without its effect."),
    Happened.ADJUSTED: msg("The round’s score changes by {change} EP."),
    Happened.GAINED: msg("The round’s score changes by {change} EP."),
    Happened.DISCARDED: msg("{card} is discarded, with no effect."),
    Happened.BANKED: msg("Banked: {amount} EP."),
    Happened.SHIELDED: msg("A shield will stop the next PANIC."),
    Happened.SHIELD_SPENT: msg("The shield stops the PANIC, and is used up."),
}

WITHOUT_A_CHOICE = {
    Happened.TERRIFIED: msg("{character} is TERRIFIED (the only choice)."),
    Happened.CALMED: msg("{character} is CALM again (the only choice)."),
    Happened.EXHAUSTED: msg("{character} is exhausted (the only choice)."),
    Happened.UNEXHAUSTED: msg("{character} is unexhausted (the only choice)."),
    Happened.SHUFFLED_BACK: msg("{card} is shuffled back into the deck (the only choice)."),
}

IMPOSSIBLE = {
    Word.CALM: pmsg("why nothing happens", "nobody is TERRIFIED"),
    Word.EXHAUST: pmsg("why nothing happens", "both are exhausted already"),
    Word.UNEXHAUST: pmsg("why nothing happens", "nobody is exhausted"),
    Word.SHUFFLE_BACK: pmsg("why nothing happens", "no location can be shuffled back"),
    Word.PEEK: pmsg("why nothing happens", "the deck is empty"),
    Word.SHUFFLE: pmsg("why nothing happens", "the deck is empty"),
    Word.DISCARD: pmsg("why nothing happens", "the deck is empty"),
}


def question(rules: Rules, state: State) -> str:
    """What the player is being asked."""
    if rules.is_over(state):
        return msg("The night is over.")
    if state.drawing is Draw.REVEAL:
        return msg("Which card did you draw?")
    if state.drawing is Draw.DISCARD:
        return msg("Which card did you discard?")
    if state.drawing and (depth := drawing_depth(state)):
        return msg("Which card is number {place} from the top?", place=depth + 1)
    if state.drawing:
        return msg("Which card did you peek at?")
    if state.by_hand:
        return msg("Carry this out by hand: {words}", words=state.by_hand)
    if state.steps:
        actions = rules.actions(state)
        terms = dict.fromkeys((Word(kind), target if kind in AMOUNTS else None) for kind, target in actions)
        if len(terms) == 1:
            return QUESTIONS[Word(actions[0].kind)]
        # Translators: {choices} is a list of effects, such as "Exhaust a character or PANIC".
        return msg("{choices}?", choices=capitalised(listed([phrase(*term) for term in terms], "or")))
    if not state.started:
        coming = len(state.scores) + 1
        return msg("Round {round} of {rounds}: the door creaks open.", round=coming, rounds=ROUNDS)
    if not any(state.deck):
        return msg("The deck is empty. It is time to leave.")
    return msg("In a hurry: you cannot leave yet.") if state.hurried else msg("Go on, or leave?")


def label(rules: Rules, state: State, action: Action) -> str:
    """An action as an answer to `question`."""
    match action:
        case (Act.REVEAL, _):
            return pmsg("answer", "Go on") if state.started else REVEAL_A_CARD
        case (Word.PANIC, None):
            return PHRASES[Word.PANIC]
        case (Word.PEEK, int(count)):
            return capitalised(phrase(Word.PEEK, count))
        case (FreeMove.TURN, int(character)) if state.exhausted[character]:
            return LABELS[Word.UNEXHAUST].format(**_names(rules, character))
    scores = {"leaving": rules.leaving_score(state), "escaping": rules.escaping_score(state)}
    return LABELS[action.kind].format(**scores, **_names(rules, action.target))


def consequence(rules: Rules, state: State, action: Action) -> str:
    """What an action's label leaves unsaid, if anything."""
    match action:
        case (Act.REVEAL, _) if state.peeked is not None:
            return pmsg("under an answer", "Reveal {card}").format(**_names(rules, state.peeked))
        case (Act.REVEAL, _) if state.started:
            return pmsg("under an answer", "Reveal the next card")
        case (Act.LEAVE | Word.ESCAPE, _):
            return pmsg("under an answer", "End the round")
        case (Act.ABILITY, int(character)):
            return rules.ability(state, character).sentence
        case (Word.PANIC, None) if rules.is_sheltered(state):
            return pmsg("under an answer", "It does nothing at the Entrance")
        case (Word.PANIC, None) if state.shield:
            return pmsg("under an answer", "It uses up the shield")
        case (Word.PANIC, None):
            return LABELS[FreeMove.LOSE]
        case (Word.PANIC | Word.CALM, int(character)) if not state.exhausted[character]:
            card = rules.characters[character]
            if ability := card.calm if state.terrified[character] else card.terrified:
                return pmsg("under an answer", "Ability then: {ability}", ability=ability.sentence)
            return pmsg("under an answer", "No ability on that side")
        case (Word.SHUFFLE_BACK, int(card)):
            without = state._replace(piles=with_copies(state.piles, card, -1))
            loss = rules.leaving_score(state) - rules.leaving_score(without)
            return LABELS[Word.GAIN if loss < 0 else Word.LOSE].format(amount=abs(loss))
    return ""


def bonus_sentence(bonus: int) -> str:
    """What a location's set bonus does, if it has one."""
    return msg("Each copy scores {change} EP for every other copy.", change=_signed(bonus)) if bonus else ""


def narrate(rules: Rules, move: Move, revealer: str | None = None) -> list[str]:
    """A sentence for each of a move's events. With two players, `revealer` is the active one's name."""
    return [_tell(rules, move, event, revealer) for event in move.events]


def _tell(rules: Rules, move: Move, event: Event, revealer: str | None) -> str:
    names = _names(rules, event.target)
    match event:
        case Event(Happened.REVEALED, int(card)):
            return _revealed(rules, move, card, revealer)
        case Event(Happened.REPEATED, int(card)) if effect := rules.cards[card].effect:
            return msg("You have been here before: {effect}", effect=effect.sentence)
        case Event(Happened.REPEATED):
            return msg("You have been here before: nothing happens.")
        case Event(Happened.USED, int(character)):
            ability = rules.ability(move.before, character).sentence
            return msg("{character} exhausts to use an ability: {ability}", ability=ability, **names)
        case Event(Happened.SKIPPED):
            return _impossible(event.step)
        case Event(Happened.UNMET) if condition(event.step) is Condition.CALM:
            return msg("Someone is TERRIFIED, so a step is passed over.")
        case Event(Happened.UNMET):
            return msg("Nobody is TERRIFIED, so a step is passed over.")
        case Event(Happened.PEEKED) if drawing_depth(move.before):
            return msg("The card under it is {card}.", **names)
        case Event(Happened.LOST, int(banked)) if banked:
            return msg("The round is lost, but what was banked is safe: {amount} EP.", **names)
        case Event(Happened.LOST) if move.action == Action(FreeMove.LOSE):
            return msg("The round is lost, and scores 0 EP.")
    was_chosen = move.action is not None and event is move.events[0]
    wordings = HAPPENINGS if was_chosen or event.kind not in WITHOUT_A_CHOICE else WITHOUT_A_CHOICE
    return wordings[event.kind].format(**names)


def _revealed(rules: Rules, move: Move, card: int, player: str | None) -> str:
    effect = rules.cards[card].effect
    parts: dict[str, object] = {"player": player, "card": _words(rules)(rules.cards[card].name)}
    if card in rules.locations or rules.cards[card].ep:
        parts["ep"] = _signed(rules.cards[card].ep).removeprefix("+")
        told = (
            msg("{player} reveals {card}, worth {ep} EP.", **parts)
            if player
            else msg("You reveal {card}, worth {ep} EP.", **parts)
        )
        if card not in rules.locations:
            return joined([told, effect.sentence]) if effect else told
        spared = msg("A first visit has no effect.") if effect and not move.before.piles[card] else ""
        return joined(filter(None, [told, bonus_sentence(rules.deck.locations[card].bonus), spared]))
    if effect and player:
        return msg("{player} reveals {card}: {effect}", effect=effect.sentence, **parts)
    if effect:
        return msg("You reveal {card}: {effect}", effect=effect.sentence, **parts)
    if player:
        return msg("{player} reveals {card}: nothing happens.", **parts)
    return msg("You reveal {card}: nothing happens.", **parts)


def _impossible(step: Step) -> str:
    reasons = listed(dict.fromkeys(IMPOSSIBLE[word] for word, _ in choices(step)))
    # Translators: {reasons} is one or more whole clauses, such as "nobody is TERRIFIED".
    return capitalised(msg("{reasons}, so nothing happens.", reasons=reasons))


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@lru_cache(maxsize=64)
def _words(rules: Rules) -> Words:
    return deck_words(rules.deck)


def _names(rules: Rules, target: int | None) -> dict[str, object]:
    """All that a target can stand for. A sentence picks the one that it means."""
    words = _words(rules)
    if target is None:
        return {"card": words(rules.deck.entrance.name)}
    return {
        "amount": target,
        "change": _signed(target),
        "character": words(rules.characters[target].name) if target in (0, 1) else "",
        "card": words(rules.cards[target].name) if 0 <= target < len(rules.cards) else "",
    }
