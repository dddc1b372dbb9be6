"""Playing one level, as often as one likes. Each attempt that runs to its end is a round."""

from dataclasses import dataclass, replace
from typing import Self

from manors.messages import msg
from manors.shaky.actions import Mistimed, Retry
from manors.shaky.course import Course
from manors.shaky.events import Change, Help, Phase, Retried, Stage
from manors.shaky.match import Player
from manors.shaky.race import Race, seconds, ticks

# It waits to be started, and then nothing keeps the player from the next attempt for long.
_LIMITS = {Phase.FLIP: None, Phase.COUNTDOWN: ticks(1), Phase.WON: ticks(0.8), Phase.SKIPPED: ticks(0.8)}


@dataclass(frozen=True)
class LevelRun(Course):
    """The card shows from the start, its objects are marked, and the server calls for the player."""

    retried: Retried | None = None  # The last time.

    def _stage_of(self, round_number: int) -> Stage:
        return self.stages[0]

    @property
    def counted_rounds(self) -> list[int]:
        return [self.round] if self.result else []

    def fastest(self, *, before: int | None = None) -> tuple[float, int] | None:
        """The seconds and the round of the fastest attempt that was won."""
        results = enumerate(self.results[: before and before - 1], 1)
        times = [(seconds(self.time_taken(number)), number) for number, end in results if end.winner == 0]
        return min(times, default=None)

    @property
    def is_decided(self) -> bool:
        return self.result is not None

    def points(self, seat: int) -> int:
        return int(self.result is not None and self.result.winner == seat)

    @property
    def limit(self) -> int | None:
        return _LIMITS[self.phase] if self.phase in _LIMITS else super().limit

    def _retry(self, retry: Retry) -> list[Change]:
        if self.phase is Phase.RACE and self._running_race().right_calls:
            raise Mistimed(msg("You have already called."))
        if retry.against_expert is None:
            return [self.retried or Retried(against_expert=False)]
        return [Retried(retry.against_expert)]

    def _begin_round(self, number: int) -> Self:
        player = Player(self.stage.objects, (Help.AUTO_CALL, Help.MARKED))
        return replace(super()._begin_round(number), race=Race(self.stage.challenge), players=(player,))

    def _begin_afresh(self, retried: Retried) -> Self:
        number = len(self.results) + 1
        lost = tuple(race for race in self.lost if race[0] != number)
        begun = self._begin_round(number)
        return replace(begun, phase=Phase.COUNTDOWN, paused=None, lost=lost, retried=retried)
