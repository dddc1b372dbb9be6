"""Deck files: reading them in every format, checking them, and writing them."""

from manors.deepwail.decks.draft import DeckError
from manors.deepwail.decks.reading import load_deck, starter_deck

__all__ = ["DeckError", "load_deck", "starter_deck"]
