"""Deck files: reading them in every format, checking them, and writing them."""

from manors.deepwail.decks.draft import DeckError
from manors.deepwail.decks.reading import (
    BUILT_IN,
    LITTLE,
    MUSEUM,
    SHIP,
    STARTER,
    built_in_deck,
    load_deck,
    starter_deck,
)
from manors.deepwail.decks.wording import Words, built_in_id, deck_words, recorded_words

__all__ = [
    "BUILT_IN",
    "LITTLE",
    "MUSEUM",
    "SHIP",
    "STARTER",
    "DeckError",
    "Words",
    "built_in_deck",
    "built_in_id",
    "deck_words",
    "load_deck",
    "recorded_words",
    "starter_deck",
]
