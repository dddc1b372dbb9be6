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
    from manors.deepwail.coach import Advice, Coach, NoCoach, Option
    from manors.deepwail.decks import DeckError, load_deck
    from manors.deepwail.review import Review
    from manors.deepwail.review import review as review_game

__all__ = [
    "LEAVE",
    "RANKS",
    "REVEAL",
    "Act",
    "Action",
    "Advice",
    "Coach",
    "Deck",
    "DeckError",
    "FreeMove",
    "Game",
    "IllegalMove",
    "Move",
    "NoCoach",
    "Option",
    "Review",
    "Rules",
    "State",
    "Word",
    "load_deck",
    "rank",
    "review_game",
]

# Imported on first use, so that the rules alone load neither NumPy nor a file reader.
_LAZY = {
    "Advice": "coach.Advice",
    "Coach": "coach.Coach",
    "NoCoach": "coach.NoCoach",
    "Option": "coach.Option",
    "DeckError": "decks.DeckError",
    "load_deck": "decks.load_deck",
    "Review": "review.Review",
    "review_game": "review.review",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, attribute = _LAZY[name].split(".")
        return getattr(import_module(f"{__name__}.{module}"), attribute)
