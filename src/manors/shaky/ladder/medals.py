"""The times that earn a medal. `scripts/medals.py` sets them by the bots."""

import json
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from manors.shaky.cards import Variant

TIMES_FILE = Path(__file__).with_name("medals.json")


class Medal(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


class Medals(NamedTuple):
    """The most seconds that earn each."""

    gold: int
    silver: int
    bronze: int

    def earned(self, seconds: float) -> Medal | None:
        return next((medal for medal, most in zip(Medal, self, strict=True) if seconds <= most), None)


def level_medals(level_id: str) -> Medals:
    return Medals(*_times()["levels"][level_id])


def trial_medals(game: Variant) -> Medals:
    """For all five cards of a time trial in the rulebook's box."""
    return Medals(*_times()["trials"][game])


@cache
def _times() -> dict[str, dict[str, list[int]]]:
    times: dict[str, dict[str, list[int]]] = json.loads(TIMES_FILE.read_bytes())
    return times
