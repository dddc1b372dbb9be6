"""Cards as a page draws them."""

from typing import Any

from manors.deepwail import art
from manors.deepwail.cards import Card, Character, Deck
from manors.deepwail.effects import MEANINGS, Effect, Standing


def symbols(effect: Effect | Standing) -> list[list[str]]:
    """An effect in pictures: its steps in order, each with the words to choose from."""
    if effect.by_hand:
        return [[art.symbol("by hand")]]
    steps = effect.steps if isinstance(effect, Effect) else [(rule,) for rule in effect.rules]
    return [[art.symbol(word) for word in step] for step in steps]


def face(card: Card, terrified: bool = False) -> dict[str, Any]:
    """One side of a card, with what each word of its effect means."""
    side = None
    if isinstance(card, Character):
        side = "terrified" if terrified else "calm"
    effect = getattr(card, side or "effect")
    words = dict.fromkeys(effect.words) if isinstance(effect, Effect) else ()
    return {
        "kind": card.kind,
        "name": card.name,
        "copies": card.copies,
        "ep": getattr(card, "ep", None),
        "side": side,
        "effect": effect.sentence,
        "symbols": symbols(effect),
        "meanings": [[word.value, MEANINGS[word]] for word in words],
        "text": card.text,
        "picture": art.picture(card.kind, card.art, terrified=terrified),
    }


def faces(deck: Deck) -> dict[str, Any]:
    """A whole deck. `cards` is in the rules' order, and each character is its two sides."""
    return {
        "name": deck.name,
        "entrance": face(deck.entrance),
        "cards": [*map(face, deck.locations), *map(face, deck.encounters)],
        "characters": [[face(card), face(card, terrified=True)] for card in deck.characters],
        "by_hand": list(deck.by_hand),
    }
