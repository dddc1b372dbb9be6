"""Cards and answers as a page or a printer draws them."""

from typing import Literal, TypedDict

from manors.deepwail import art
from manors.deepwail.cards import Card, Character, Deck
from manors.deepwail.decks import Words, deck_words
from manors.deepwail.effects import MEANINGS, NAMES, Effect, Standing, Word
from manors.deepwail.game import Rules
from manors.deepwail.state import Act, Action, FreeMove, State

CLIENT_TYPES = "deepwail/types.js"

# Any other action's symbol has the action's own name.
_FREE_MOVE_SYMBOLS: dict[str, str] = {
    FreeMove.BEGIN: "by hand",
    FreeMove.RETURN: "shuffle back",
    FreeMove.LOSE: "lost",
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


class Meaning(TypedDict):
    symbol: str
    name: str
    text: str


class Face(TypedDict):
    kind: str
    name: str  # What identifies the card, in every language.
    title: str  # The name to show.
    copies: int
    ep: int | None
    side: Literal["calm", "terrified"] | None
    effect: str  # As a sentence.
    symbols: list[list[str]]
    meanings: list[Meaning]
    text: str
    picture: str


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
    points: int | None  # What the round would score, or by how much that would change.


def symbols(effect: Effect | Standing) -> list[list[str]]:
    """An effect in pictures: its steps in order, each with the words to choose from."""
    if effect.by_hand:
        return [[art.symbol("by hand")]]
    steps = effect.steps if isinstance(effect, Effect) else [(rule,) for rule in effect.rules]
    return [[art.symbol(word) for word in step] for step in steps]


def face(card: Card, terrified: bool = False, words: Words = str) -> Face:
    """One side of a card. `words` is its deck's `deck_words`."""
    side: Literal["calm", "terrified"] | None = None
    if isinstance(card, Character):
        side = "terrified" if terrified else "calm"
    effect = getattr(card, side or "effect")
    used = dict.fromkeys(effect.words) if isinstance(effect, Effect) else ()
    return {
        "kind": card.kind,
        "name": card.name,
        "title": words(card.name),
        "copies": card.copies,
        "ep": getattr(card, "ep", None),
        "side": side,
        "effect": effect.sentence,
        "symbols": symbols(effect),
        "meanings": [
            {"symbol": art.symbol(word), "name": NAMES[word], "text": MEANINGS[word]} for word in used
        ],
        "text": words(card.text),
        "picture": _picture(card, terrified),
    }


def faces(deck: Deck) -> Faces:
    words = deck_words(deck)
    drawn: list[Card] = [*deck.locations, *deck.encounters]
    return {
        "name": deck.name,
        "title": words(deck.name),
        "entrance": face(deck.entrance, words=words),
        "cards": [face(card, words=words) for card in drawn],
        "characters": [[face(card, False, words), face(card, True, words)] for card in deck.characters],
        "by_hand": list(deck.by_hand),
    }


def illustrate(rules: Rules, state: State, action: Action) -> Illustration:
    kind, target = action
    words: list[str] = [_FREE_MOVE_SYMBOLS.get(kind, kind)]
    picture = points = None
    match action:
        case (Act.REVEAL, _) if state.peeked is not None:
            picture = _picture(rules.cards[state.peeked])
        case (Act.REVEAL, _) if state.started and all(state.terrified) and not rules.is_sheltered(state):
            words.append("lost")  # A warning: one more PANIC would end the round.
        case (Act.LEAVE, _):
            points = rules.leaving_score(state)
        case (Word.ESCAPE, _):
            points = rules.escaping_score(state)
        case (Act.ABILITY, int(character)):
            words.insert(0, next(iter(rules.ability(state, character).words), "by hand"))
        case (Word.PANIC, None):
            words = ["no panic" if rules.is_sheltered(state) else "lost"]
        case (FreeMove.TURN, int(character)):
            words = ["unexhaust" if state.exhausted[character] else "exhaust"]
        case (FreeMove.ADJUST, int(change)):
            words, points = ["gain" if change > 0 else "lose"], abs(change)
        case (
            Word.SHUFFLE_BACK | FreeMove.RETURN | FreeMove.SET_ASIDE | FreeMove.FETCH | FreeMove.UNCOVER,
            _,
        ):
            picture = _picture(rules.deck.entrance if target is None else rules.cards[target])
    if target is not None and kind in _ABOUT_A_CHARACTER:
        picture = _picture(rules.characters[target], state.terrified[target])
    return {"picture": picture, "symbols": [art.symbol(word) for word in words], "points": points}


def _picture(card: Card, terrified: bool = False) -> str:
    return art.picture(card.kind, card.art, terrified=terrified)
