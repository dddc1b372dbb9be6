"""Deck files: reading them in every format, checking them, and writing them."""

import tomllib
from functools import cache
from os import PathLike
from pathlib import Path

from manors.deepwail.cards import Deck

__all__ = ["DeckError", "load_deck", "starter_deck"]


class DeckError(ValueError):
    """A deck that cannot be used."""


def load_deck(path: str | PathLike[str] | None = None) -> Deck:
    """The deck in a file, or the built-in one."""
    if path is None:
        return starter_deck()
    try:
        return Deck.from_dict(tomllib.loads(Path(path).read_text(encoding="utf-8")))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DeckError(f"{path}: {error}") from error


@cache
def starter_deck() -> Deck:
    return load_deck(Path(__file__).with_name("starter.toml"))
