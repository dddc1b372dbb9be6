"""Playing for a target: a total of at least so many EP, such as a rank's lowest or one more than a record."""

from numbers import Integral
from typing import NamedTuple

HIGHEST_TARGET = 99_999  # More than any deck can score.
NEGLIGIBLE = 2e-6  # The solver's 32-bit chances are no finer than this, near 1.


class Prospect(NamedTuple):
    """How a target stands in one position."""

    target: int
    chance: float
    """The best chance of reaching it, from 0 to 1."""
    at_stake: bool
    """If so, actions are weighed by their chances. If not, they are weighed by the average, in EP."""

    @property
    def certain(self) -> bool:
        """With best play. While it is also `at_stake`, a wrong action would still put it at risk."""
        return self.chance >= 1 - NEGLIGIBLE

    @property
    def out_of_reach(self) -> bool:
        return self.chance == 0


def checked_target(target: object) -> int:
    if isinstance(target, bool) or not isinstance(target, Integral):
        raise TypeError(f"A target is a whole number of EP, not {target!r}.")
    if not 0 <= int(target) <= HIGHEST_TARGET:
        raise ValueError(f"A target is from 0 to {HIGHEST_TARGET:,} EP, not {target}.")
    return int(target)
