"""Each seat's lag, and the delay that evens it out. Both are counted in ticks."""

import statistics
from collections import defaultdict, deque
from collections.abc import Collection, Iterator

from manors.shaky.race import ticks

LONGEST_DELAY = ticks(0.3)  # Beyond this, evening out would spoil the game for everyone.
_FEWEST_REPORTS, _MOST_REPORTS = 4, 16
_FORGOTTEN = ticks(3)
_LONGEST_LAG = ticks(2)  # An older tick is left over from a stall, or from before the table was loaded.


class Lags:
    """A seat's lag runs from a tilt until its screen shows the first frame that the tilt has moved."""

    def __init__(self) -> None:
        self._reports: defaultdict[int, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_REPORTS))
        self._reported_at: dict[int, int] = {}

    def report(self, seat: int, shown: int, tick: int) -> None:
        """`shown` is the low 16 bits of the tick that was on the seat's screen, and `tick` is the newest."""
        lag = (tick + 1 - shown) & 0xFFFF
        if lag <= _LONGEST_LAG:
            self._reports[seat].append(lag)
            self._reported_at[seat] = tick

    def measure(self, tick: int) -> dict[int, float]:
        """By seat, for those that have reported lately."""
        for seat in [seat for seat, at in self._reported_at.items() if tick - at > _FORGOTTEN]:
            del self._reports[seat], self._reported_at[seat]
        return {
            seat: _middle_mean(lags) for seat, lags in self._reports.items() if len(lags) >= _FEWEST_REPORTS
        }


def _middle_mean(lags: Collection[int]) -> float:
    """Finer than a median of whole ticks, and as little moved by a hiccup."""
    quarter = len(lags) // 4
    return statistics.fmean(sorted(lags)[quarter:-quarter])


def delays_to_even_out(lags: dict[int, float], waited_for: Collection[int]) -> dict[int, int]:
    """What makes each quicker seat as slow as the slowest that is waited for."""
    slowest = max((lags[seat] for seat in waited_for if seat in lags), default=0)
    delays = {seat: min(round(slowest - lag), LONGEST_DELAY) for seat, lag in lags.items()}
    return {seat: delay for seat, delay in delays.items() if delay > 0}


class DelayedInputs:
    """Inputs that wait out their seat's delay, in the order in which they came."""

    def __init__(self) -> None:
        self.delays: dict[int, int] = {}
        self._waiting: dict[int, deque[tuple[int, bytes]]] = {}

    def holds_back(self, seat: int, data: bytes, tick: int) -> bool:
        if seat not in self.delays and seat not in self._waiting:
            return False
        self._waiting.setdefault(seat, deque()).append((tick + self.delays.get(seat, 0), data))
        return True

    def due(self, tick: int) -> Iterator[tuple[int, bytes]]:
        for seat, waiting in tuple(self._waiting.items()):
            while waiting and waiting[0][0] <= tick:
                yield seat, waiting.popleft()[1]
            if not waiting:
                del self._waiting[seat]
