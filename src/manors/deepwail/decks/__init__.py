"""Deck files: reading them in every format, checking them, and writing them."""

from manors.deepwail.decks.draft import DeckError
from manors.deepwail.decks.reading import BUILT_IN, LITTLE, STARTER, built_in_deck, load_deck, starter_deck

__all__ = ["BUILT_IN", "LITTLE", "STARTER", "DeckError", "built_in_deck", "load_deck", "starter_deck"]
