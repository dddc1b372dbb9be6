"""The bot that plans ahead, and steers by eye whenever its planner is late or out of candidates."""

import random
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from manors.shaky.bots.base import Sight
from manors.shaky.bots.planner import THINKING_BEATS, TICKS_PER_BEAT, Plan, PlanRequest, plan_ahead
from manors.shaky.bots.routes import Rows
from manors.shaky.bots.steering import Normal, Skill
from manors.shaky.box import Controls

Submit = Callable[[Callable[[PlanRequest], Plan], PlanRequest], Future[Plan]]

_TICKS_PER_PLAN = 6 * TICKS_PER_BEAT
_STALEMATE_TICKS = 75
_STALEMATE_CHANGE = 0.06
_BY_EYE_TICKS = 90


def _on_the_spot(planner: Callable[[PlanRequest], Plan], request: PlanRequest) -> Future[Plan]:
    answer: Future[Plan] = Future()
    answer.set_result(planner(request))
    return answer


class _PendingPlan(NamedTuple):
    tick: int
    answer: Future[Plan]


class Expert(Normal):
    """It asks for a new plan every 0.6 s, and never has more than one request out."""

    skill = Skill(
        reading=(0.6, 1.0),
        ticks_per_look=TICKS_PER_BEAT,
        ticks_to_notice=TICKS_PER_BEAT,
        speed=60,
        wobble=0,
        attention=(300, 300),
        lapse=(0, 0),
    )

    def __init__(self, rng: random.Random | None = None, submit: Submit | None = None) -> None:
        super().__init__(rng)
        self._submit = submit or _on_the_spot
        self._pending: _PendingPlan | None = None

    def _begin(self, sight: Sight) -> None:
        super()._begin(sight)
        if self._pending:
            self._pending.answer.cancel()
        self._pending = None
        self._plan: Plan = ()
        self._planned_at = self._ask_at = self._changed_at = 0
        self._cost = 0.0

    def _steer(self, sight: Sight, poses: Rows, velocities: Rows) -> Controls:
        self._take_plan(sight.tick)
        if self._pending is None and sight.tick >= self._ask_at and self._is_stalemate(sight.tick, poses):
            self._plan, self._task, self._give_up = (), None, sight.tick
            self._ask_at = self._changed_at = sight.tick + _BY_EYE_TICKS
        ahead = self._plan[(sight.tick - self._planned_at) // TICKS_PER_BEAT :]
        if ahead:
            controls = ahead[0].controls(self._goal, poses, velocities)
        else:
            controls = super()._steer(sight, poses, velocities)
        if self._pending is None and sight.tick >= self._ask_at:
            request = PlanRequest(sight, velocities, ahead or (self._manoeuvre,), self.rng.getrandbits(32))
            self._pending = _PendingPlan(sight.tick, self._submit(plan_ahead, request))
            self._ask_at = sight.tick + _TICKS_PER_PLAN
        return controls

    def _is_stalemate(self, tick: int, poses: Rows) -> bool:
        """When every way to the last object upsets others first, the best short plan is to hold still."""
        cost = self._goal.cost(poses)
        if abs(cost - self._cost) > _STALEMATE_CHANGE * cost:
            self._cost, self._changed_at = cost, tick
        return tick - self._changed_at >= _STALEMATE_TICKS

    def _take_plan(self, tick: int) -> None:
        """Take up the answer, if it has come. One that is late starts part of the way through."""
        if self._pending is None:
            return
        asked_at, answer = self._pending
        if answer.done() and tick >= asked_at + THINKING_BEATS * TICKS_PER_BEAT:
            self._pending = None
            if not answer.cancelled() and answer.exception() is None:  # A worker may die; play goes on.
                self._plan, self._planned_at = answer.result(), asked_at
