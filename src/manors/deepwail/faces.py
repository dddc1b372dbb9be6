"""Cards and answers as a page or a printer draws them."""

from functools import partial
from typing import Literal, TypedDict

from manors.deepwail import art
from manors.deepwail.cards import Card, Character, Deck, Encounter, Location
from manors.deepwail.decks import Words, deck_words
from manors.deepwail.effects import (
    MEANINGS,
    NAMES,
    Condition,
    Effect,
    Standing,
    Step,
    Word,
    choices,
    condition,
)
from manors.deepwail.game import Rules
from manors.deepwail.look import USUAL_LOOK, Look, Palette
from manors.deepwail.sentences import bonus_sentence
from manors.deepwail.state import Act, Action, FreeMove, State
from manors.messages import msg, pmsg

CLIENT_TYPES = "deepwail/types.js"

# Any other action's symbol has the action's own name.
_FREE_MOVE_SYMBOLS: dict[str, str] = {
    FreeMove.BEGIN: "by hand",
    FreeMove.RETURN: "shuffle back",
}
_ABOUT_A_CHARACTER = {
    Act.ABILITY,
    Word.PANIC,
    Word.CALM,
    Word.EXHAUST,
    Word.UNEXHAUST,
    FreeMove.FLIP,
    FreeMove.TURN,
}

CONDITION_NAMES = {
    Condition.TERRIFIED: pmsg("condition", "If anyone is TERRIFIED"),
    Condition.CALM: pmsg("condition", "If both are CALM"),
}


class EffectSymbol(TypedDict):
    picture: str
    amount: int | None


class Meaning(TypedDict):
    symbol: str
    name: str
    text: str


class Face(TypedDict):
    kind: str
    name: str  # What identifies the card, in every language.
    title: str  # The name to show.
    copies: int
    ep: int | None  # None for a character, and for an encounter that is worth nothing.
    bonus: int
    bonus_text: str
    side: Literal["calm", "terrified"] | None
    effect: str  # As a sentence.
    symbols: list[list[EffectSymbol]]
    meanings: list[Meaning]
    text: str
    picture: str
    back: str
    palette: Palette


class Faces(TypedDict):
    name: str
    title: str
    entrance: Face
    cards: list[Face]  # In the rules' order.
    characters: list[list[Face]]  # Each is its calm side, then its terrified side.
    by_hand: list[str]


class Illustration(TypedDict):
    """An answer without words."""

    picture: str | None  # The character or the card that it is about.
    symbols: list[str]
    points: int | None  # The answer's number, such as what the round would score.


def symbols(effect: Effect | Standing) -> list[list[EffectSymbol]]:
    """An effect in pictures: its steps in order, each with the words to choose from.

    A step's condition stands before it, as a step of its own.
    """
    if effect.by_hand:
        return [[_symbol("by hand")]]
    if isinstance(effect, Standing):
        return [[_symbol(rule)] for rule in effect.rules]
    return [part for step in effect.steps for part in _step_symbols(step)]


def _step_symbols(step: Step) -> list[list[EffectSymbol]]:
    words = [_symbol(word, amount) for word, amount in choices(step)]
    return [[_symbol(when)], words] if (when := condition(step)) else [words]


def _symbol(word: str, amount: int | None = None) -> EffectSymbol:
    return {"picture": art.symbol(word), "amount": amount}


def _meanings(effect: Effect | Standing) -> list[Meaning]:
    if isinstance(effect, Standing):
        return []
    otherwise = msg("Otherwise the step after this sign is passed over.")
    entries = [(when, CONDITION_NAMES[when], otherwise) for when in map(condition, effect.steps) if when]
    explained = [*entries, *((word, NAMES[word], MEANINGS[word]) for word in effect.words)]
    return [
        {"symbol": art.symbol(word), "name": name, "text": text}
        for word, name, text in dict.fromkeys(explained)
    ]


def face(card: Card, terrified: bool = False, words: Words = str, look: Look = USUAL_LOOK) -> Face:
    """One side of a card. `words` is its deck's `deck_words`."""
    side: Literal["calm", "terrified"] | None = None
    if isinstance(card, Character):
        side = "terrified" if terrified else "calm"
    effect = getattr(card, side or "effect")
    ep, bonus = getattr(card, "ep", None), card.bonus if isinstance(card, Location) else 0
    return {
        "kind": card.kind,
        "name": card.name,
        "title": words(card.name),
        "copies": card.copies,
        "ep": (ep or None) if isinstance(card, Encounter) else ep,
        "bonus": bonus,
        "bonus_text": bonus_sentence(bonus),
        "side": side,
        "effect": effect.sentence,
        "symbols": symbols(effect),
        "meanings": _meanings(effect),
        "text": words(card.text),
        "picture": _picture(card, terrified),
        "back": look.back_of(card.kind),
        "palette": look.palette(side or card.kind),
    }


def faces(deck: Deck) -> Faces:
    words = deck_words(deck)
    side = partial(face, words=words, look=deck.look)
    drawn: list[Card] = [*deck.locations, *deck.encounters]
    return {
        "name": deck.name,
        "title": words(deck.name),
        "entrance": side(deck.entrance),
        "cards": [side(card) for card in drawn],
        "characters": [[side(card, False), side(card, True)] for card in deck.characters],
        "by_hand": list(deck.by_hand),
    }


def illustrate(rules: Rules, state: State, action: Action) -> Illustration:
    kind, target = action
    words: list[str] = [_FREE_MOVE_SYMBOLS.get(kind, kind)]
    picture = points = None
    is_safe = state.shield or rules.is_sheltered(state)
    match action:
        case (Act.REVEAL, _) if state.peeked is not None:
            picture = _picture(rules.cards[state.peeked])
        case (Act.REVEAL, _) if state.started and all(state.terrified) and not is_safe:
            words.append("lost")  # A warning: one more PANIC would end the round.
        case (Act.LEAVE | Word.BANK, _):
            points = rules.leaving_score(state)
        case (Word.ESCAPE, _):
            points = rules.escaping_score(state)
        case (Act.ABILITY, int(character)):
            words.insert(0, next(iter(rules.ability(state, character).words), "by hand"))
        case (Word.PANIC, None) if is_safe:
            words = ["no panic" if rules.is_sheltered(state) else Word.SHIELD]
        case (Word.PANIC, None) | (FreeMove.LOSE, _):
            words, points = ["lost"], state.banked or None
        case (Word.GAIN | Word.LOSE | Word.PEEK, amount):
            points = amount
        case (FreeMove.TURN, int(character)):
            words = ["unexhaust" if state.exhausted[character] else "exhaust"]
        case (FreeMove.ADJUST, int(change)):
            words, points = [Word.GAIN if change > 0 else Word.LOSE], abs(change)
        case (
            Word.SHUFFLE_BACK | FreeMove.RETURN | FreeMove.SET_ASIDE | FreeMove.FETCH | FreeMove.UNCOVER,
            _,
        ):
            picture = _picture(rules.deck.entrance if target is None else rules.cards[target])
    if target is not None and kind in _ABOUT_A_CHARACTER:
        picture = _picture(rules.characters[target], state.terrified[target])
    return {"picture": picture, "symbols": [art.symbol(word) for word in words], "points": points}


def _picture(card: Card, terrified: bool = False) -> str:
    second = card.terrified_art if terrified and isinstance(card, Character) else ""
    return art.picture(card.kind, second or card.art, terrified=terrified)
