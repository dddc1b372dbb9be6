"""How hard a manor is, by the time that the expert needs in it."""

import random
import statistics
from typing import Literal, NamedTuple

from manors.shaky.bots.expert import Expert
from manors.shaky.bots.timing import time_card
from manors.shaky.box import Box
from manors.shaky.cards import GAME_ONE_BOX, GAME_ONE_WANTED, Challenge
from manors.shaky.manor import Manor

Rating = Literal["easy", "medium", "hard", "fiendish"]

RULEBOOK_SECONDS = 8  # The median in the rulebook's box, to compare with.

_LIMIT = 60
_MOST_CARDS = 12
_ENOUGH_SECONDS = 120  # No card is begun after so much game time, which is about 3 s of CPU.
_UNDER: dict[Rating, float] = {"easy": 6, "medium": 10, "hard": 18}


class Difficulty(NamedTuple):
    cards: int
    finished: int  # Within `limit` seconds.
    limit: int
    seconds: float  # The median. A card that was not finished counts as the limit.
    rating: Rating


def try_manor(manor: Manor, seed: int = 0) -> Difficulty:
    """Let the expert race first rounds of Game 1, room after room. A pure function, fit for a worker."""
    rng = random.Random(seed)
    rooms = rng.sample(range(len(manor.rooms)), len(manor.rooms))
    times: list[float] = []
    finished = 0
    while len(times) < _MOST_CARDS and sum(times) < _ENOUGH_SECONDS:
        challenge = Challenge(rooms[len(times) % len(rooms)], GAME_ONE_WANTED)
        seconds = time_card(Expert(rng), Box(GAME_ONE_BOX, rng, manor=manor), challenge, _LIMIT)
        finished += seconds is not None
        times.append(_LIMIT if seconds is None else seconds)
    median = round(statistics.median(times), 1)
    rating: Rating = next((rating for rating, under in _UNDER.items() if median < under), "fiendish")
    return Difficulty(len(times), finished, _LIMIT, median, rating)
