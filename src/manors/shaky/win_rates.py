"""How each seat did over several matches, and how sure that is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, median

from manors.shaky.simulation import MatchResult

CONFIDENCE = 0.95


@dataclass(frozen=True, slots=True)
class SeatSummary:
    matches_won: int
    win_rate: float
    # It is of matches, since a match's rounds depend on each other: a win adds an object to one's box.
    interval: tuple[float, float]
    rounds_won: int
    median_seconds: float | None  # Of the rounds that it won.


def summarise_seat(seat: int, results: Sequence[MatchResult]) -> SeatSummary:
    won = sum(result.winner == seat for result in results)
    times = [each.seconds for result in results for each in result.rounds if each.winner == seat]
    interval = wilson_interval(won, len(results))
    return SeatSummary(won, won / len(results), interval, len(times), median(times) if times else None)


def wilson_interval(wins: int, trials: int) -> tuple[float, float]:
    """Unlike the textbook's normal interval, it stays honest for few trials, and for no wins or all."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (wins + z**2 / 2) / (trials + z**2)
    half = z * math.sqrt(wins * (trials - wins) / trials + z**2 / 4) / (trials + z**2)
    return 0.0 if wins == 0 else middle - half, 1.0 if wins == trials else middle + half
