"""The known values, and decks made in a line."""

import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from manors.deepwail import Deck, load_deck
from manors.deepwail.solver import graph, space

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Known(NamedTuple):
    pair: list[str]
    calm: bool
    perfect: float = 0
    deck: str | None = None
    after: int | None = None
    bot: float | None = None
    target: int | None = None
    chance: float = 0

    def __str__(self) -> str:
        target = f", for {self.target}" if self.target else ""
        return f"{self.deck or 'starter'}, {' and '.join(self.pair)}{', calm' * self.calm}{target}"

    @property
    def cards(self) -> Deck:
        return load_deck(FIXTURES / "decks" / f"{self.deck}.toml" if self.deck else None)


_VALUES = tomllib.loads((FIXTURES / "known-values.toml").read_text())
KNOWN = [Known(**game) for game in _VALUES["game"]]
KNOWN_CHANCES = [Known(**game) for game in _VALUES["goal"]]


@contextmanager
def limited(exact: bool) -> Iterator[None]:
    """Coaches that are made here estimate, or else are exact wherever that takes no time."""
    with (
        patch.object(space, "MOST_POSITIONS", space.MOST_POSITIONS * exact),
        patch.object(graph, "MOST_STATES", 5_000 * exact),
    ):
        yield


def deck_of(
    locations: Iterable[tuple[int, int, str]],
    encounters: Iterable[tuple[int, str]] = (),
    characters: Iterable[tuple[str, str]] = (("", ""), ("", "")),
) -> Deck:
    """From (copies, EP, effect), (copies, effect) and (calm, terrified). Names count from Room 0."""
    return Deck.from_dict(
        {
            "name": "test",
            "entrance": {},
            "location": [
                {"name": f"Room {n}", "copies": copies, "ep": ep, "effect": effect}
                for n, (copies, ep, effect) in enumerate(locations)
            ],
            "encounter": [
                {"name": f"Ghost {n}", "copies": copies, "effect": effect}
                for n, (copies, effect) in enumerate(encounters)
            ],
            "character": [
                {"name": f"Child {n}", "calm": calm, "terrified": terrified}
                for n, (calm, terrified) in enumerate(characters)
            ],
        }
    )
