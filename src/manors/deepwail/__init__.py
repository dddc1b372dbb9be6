"""A Night in Deepwail Manor: load a deck, play a game, ask the coach."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from manors.deepwail.cards import Deck
from manors.deepwail.effects import Word
from manors.deepwail.game import LEAVE, REVEAL, Rules
from manors.deepwail.play import Game
from manors.deepwail.ranks import RANKS, rank
from manors.deepwail.state import Act, Action, FreeMove, IllegalMove, Move, State

if TYPE_CHECKING:
    from manors.deepwail.coach import Coach, NoCoach
    from manors.deepwail.decks import DeckError, load_deck

__all__ = [
    "LEAVE",
    "RANKS",
    "REVEAL",
    "Act",
    "Action",
    "Coach",
    "Deck",
    "DeckError",
    "FreeMove",
    "Game",
    "IllegalMove",
    "Move",
    "NoCoach",
    "Rules",
    "State",
    "Word",
    "load_deck",
    "rank",
]

# Imported on first use, so that the rules alone load neither NumPy nor a file reader.
_LAZY = {"Coach": "coach", "NoCoach": "coach", "DeckError": "decks", "load_deck": "decks"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
