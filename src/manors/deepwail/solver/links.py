"""The few numbers that link a game's rounds: what the rounds to come are worth. Only these are stored.

A *mood* is who is TERRIFIED as a round begins. A *need* is the EP that a target still lacks.
"""

import gzip
import json
import zlib
from bisect import bisect_left
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.game import ROUNDS
from manors.deepwail.solver.model import MOODS, Detail

LEAST_CHANCE = 0.001  # A curve ends with the first chance below this.

ByMood = list[float]


class Curve(NamedTuple):
    exact: bool
    chances: dict[int, float]
    """The best chance of each total from 1, until it is below 0.1%. An estimate may skip totals."""

    def chance(self, total: int) -> float:
        """Past the end of the curve it is 0, which stands for any chance below 0.1%."""
        return float(np.interp(total, [0, *self.chances], [1, *self.chances.values()], right=0))


@cache
def grid(resolution: int, highest: int) -> list[int]:
    """The needs that are solved: each one at first, and then about `resolution` for each doubling."""
    needs, need = [], 1
    while need < highest:
        needs.append(need)
        need += max(1, need // resolution)
    return [*needs, highest] if highest else []


@dataclass(frozen=True)
class Averages:
    detail: Detail
    work: int  # Of the hardest round.
    by_rounds_left: list[ByMood]


@dataclass
class Chances:
    """The best chances that have been solved so far. They serve every target."""

    detail: Detail
    resolution: int
    ceiling: int
    by_rounds_left: list[list[ByMood]] = field(default_factory=lambda: [[] for _ in range(ROUNDS)])
    """For the first so many of `needs`. The whole game has only one mood, and its chances are `by_target`."""
    by_target: dict[int, float] = field(default_factory=dict)

    def needs(self, rounds_left: int) -> list[int]:
        return grid(self.resolution, rounds_left * self.ceiling)

    def missing(self, rounds_left: int, target: int) -> list[int]:
        needs = self.needs(rounds_left)
        return needs[len(self.by_rounds_left[rounds_left]) : bisect_left(needs, target) + 1]

    def serve(self, target: int) -> bool:
        return not any(self.missing(rounds_left, target) for rounds_left in range(1, ROUNDS))

    def are_exact(self, target: int) -> bool:
        """Whether no need on the way to it lies between two that were solved."""
        highest = min(target, (ROUNDS - 1) * self.ceiling)
        return self.detail is Detail.EXACT and highest <= 2 * self.resolution

    def of(self, rounds_left: int, needs: NDArray[np.int64]) -> NDArray[np.float64]:
        """A row for each need, and a column for each mood."""
        known = self.by_rounds_left[rounds_left]
        solved = [0, *self.needs(rounds_left)[: len(known)]]
        by_mood = zip([1.0] * MOODS, *known, strict=True)
        return np.column_stack([np.interp(needs, solved, chances, right=0) for chances in by_mood])

    def curve(self) -> Curve | None:
        """None until all of it is solved."""
        chances = {}
        for total in self.needs(ROUNDS):
            if total not in self.by_target:
                return None
            chances[total] = min(1.0, self.by_target[total])  # Rounding can pass it.
            if chances[total] < LEAST_CHANCE:
                break
        else:
            chances[ROUNDS * self.ceiling + 1] = 0.0
        if not self.serve(ROUNDS * self.ceiling):
            return None
        return Curve(self.detail is Detail.EXACT and len(chances) == max(chances), chances)

    def take_from(self, other: Self) -> None:
        for own, others in zip(self.by_rounds_left, other.by_rounds_left, strict=True):
            own += others[len(own) :]
        self.by_target = other.by_target | self.by_target


@dataclass
class Links:
    key: str
    averages: Averages | None = None
    chances: Chances | None = None

    def curve(self) -> Curve | None:
        return None if self.chances is None else self.chances.curve()

    def take_from(self, other: Self) -> None:
        """Add what another process has solved. Chances in less detail mean that more proved too large."""
        self.averages = self.averages or other.averages
        if other.chances is None:
            return
        if self.chances is None or other.chances.detail > self.chances.detail:
            self.chances = other.chances
        elif (other.chances.detail, other.chances.resolution) == (
            self.chances.detail,
            self.chances.resolution,
        ):
            self.chances.take_from(other.chances)

    def to_bytes(self) -> bytes:
        """JSON in gzip, whose checksum shows any damage."""
        return gzip.compress(json.dumps(asdict(self)).encode(), mtime=0)

    @classmethod
    def from_bytes(cls, key: str, data: bytes) -> Self | None:
        """None if they are damaged, or another game's."""
        try:
            stored = json.loads(gzip.decompress(data))
        except (OSError, EOFError, zlib.error, ValueError):
            return None
        if stored["key"] != key:
            return None
        links = cls(key)
        if averages := stored["averages"]:
            links.averages = Averages(**averages | {"detail": Detail(averages["detail"])})
        if chances := stored["chances"]:
            by_target = {int(target): chance for target, chance in chances["by_target"].items()}
            links.chances = Chances(**chances | {"detail": Detail(chances["detail"]), "by_target": by_target})
        return links
