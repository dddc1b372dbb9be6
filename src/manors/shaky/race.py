"""The race for one card: the double-check of each call, and who finished first."""

import random
from dataclasses import dataclass, replace

from manors.messages import msg
from manors.shaky.actions import Call, Mistimed
from manors.shaky.box import TICKS_PER_SECOND
from manors.shaky.cards import Challenge
from manors.shaky.events import RaceEnded, RightCall, WrongCall


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def seconds(ticks: int) -> float:
    return round(ticks / TICKS_PER_SECOND, 2)


WINDOW = ticks(0.3)  # How old a called frame may be, and so how long a right call waits for earlier ones.
LOCK_OUT = ticks(2)


@dataclass(frozen=True, slots=True)
class Race:
    challenge: Challenge
    right_calls: tuple[RightCall, ...] = ()
    wrong_calls: tuple[WrongCall, ...] = ()

    @property
    def window_closes(self) -> int | None:
        """The first right call opens a window, for calls on earlier frames that are still on their way."""
        return self.right_calls[0].clock + WINDOW if self.right_calls else None

    def has_finished(self, seat: int) -> bool:
        return any(call.seat == seat for call in self.right_calls)

    def last_wrong_call(self, seat: int) -> WrongCall | None:
        return next((call for call in reversed(self.wrong_calls) if call.seat == seat), None)

    def may_call_from(self, seat: int) -> int:
        wrong = self.last_wrong_call(seat)
        return wrong.clock + LOCK_OUT if wrong else 0

    def double_check(self, call: Call, clock: int, *, ignore_strays: bool) -> RightCall | WrongCall:
        if self.has_finished(call.seat):
            raise Mistimed(msg("You have already called."))
        if any(right.frame < call.frame for right in self.right_calls):
            raise Mistimed(msg("Someone finished just before you."))
        if clock < self.may_call_from(call.seat):
            raise Mistimed(msg("After a wrong call, you must wait two seconds."))
        missing, strays = self.challenge.faults(call.inside, ignore_strays=ignore_strays)
        if missing or strays:
            return WrongCall(call.seat, call.frame, clock, missing, strays)
        return RightCall(call.seat, call.frame, clock)

    def with_call(self, call: RightCall | WrongCall) -> "Race":
        if isinstance(call, RightCall):
            return replace(self, right_calls=(*self.right_calls, call))
        return replace(self, wrong_calls=(*self.wrong_calls, call))

    def outcome(self, rng: random.Random) -> RaceEnded:
        """The earliest frame wins, and ties go by lot."""
        frame = min(call.frame for call in self.right_calls)
        first = [call.seat for call in self.right_calls if call.frame == frame]
        return RaceEnded(rng.choice(first), frame, tie=len(first) > 1)
