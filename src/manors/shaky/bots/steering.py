"""Playing by eye: pick an object that is out of place, lead it, and shake the box when it sticks."""

import cmath
import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from manors.shaky.bots.base import Action, Bot, Sight
from manors.shaky.bots.manoeuvres import Hold, Lead, Manoeuvre
from manors.shaky.bots.routes import Destination, Rows, Task
from manors.shaky.box import TICKS_PER_SECOND, Controls
from manors.shaky.objects import Kind

_HEADWAY = 3  # mm
_FOLLOW_THROUGH_TICKS = 6
_JOG_TICKS = 12
_PATIENCE_TICKS = 48
_HASTY_ROUNDS = 0.2
_MOST_AWKWARD_FIRST = (Kind.EYE, Kind.GHOST, Kind.SNAKE, Kind.SPIDER)


class Skill(NamedTuple):
    """A pair is a range of seconds to draw from."""

    reading: tuple[float, float]  # From the flip to the first move.
    ticks_per_look: int
    ticks_to_notice: int  # How long the room must stay complete before the call.
    speed: float  # At which it leads an object, in mm/s.
    wobble: float  # The usual error in the direction of a tilt, in radians.
    attention: tuple[float, float]  # How long it steers before looking up at the card or the rivals.
    lapse: tuple[float, float]  # How long the box then lies level.


class Normal(Bot):
    """A practised player, who thinks of one object at a time."""

    skill = Skill(
        reading=(1.4, 2.4),
        ticks_per_look=4,
        ticks_to_notice=12,
        speed=42,
        wobble=0.12,
        attention=(2.5, 4.5),
        lapse=(0.8, 1.6),
    )

    def __init__(self, rng: random.Random | None = None) -> None:
        super().__init__(rng)
        self._last: Sight | None = None
        self._controls = Controls()
        self._next_look = self._complete_for = 0

    def race(self, sight: Sight) -> Action:
        last, self._last = self._last, sight
        if last is None or sight.tick <= last.tick or (sight.room, sight.kinds) != (last.room, last.kinds):
            self._begin(sight)
        elif sight.tick >= self._next_look:
            self._next_look = sight.tick + self.skill.ticks_per_look
            poses = sight.poses.tolist()
            complete = self._goal.is_met(poses)
            self._complete_for = self._complete_for + self.skill.ticks_per_look if complete else 0
            if self._complete_for > self.skill.ticks_to_notice or self._is_fooled(sight):
                return Action(*self._controls, call=True)
            velocities = (sight.poses - last.poses) * (TICKS_PER_SECOND / (sight.tick - last.tick))
            self._controls = self._steer(sight, poses, velocities.tolist())
        return Action(*self._controls)

    def pick(self, aside: Sequence[Kind]) -> Kind:
        return next((kind for kind in _MOST_AWKWARD_FIRST if kind in aside), aside[0])

    def _begin(self, sight: Sight) -> None:
        self._goal = Destination(sight.kinds, sight.room, sight.wanted, sight.manor)
        self._next_look = sight.tick + self._ticks(self.skill.reading)
        self._next_lapse = self._next_look + self._ticks(self.skill.attention)
        self._controls = Controls()
        self._complete_for = 0
        self._manoeuvre: Manoeuvre = Hold(Controls())
        self._task: Task | None = None
        self._give_up = 0

    def _ticks(self, seconds: tuple[float, float]) -> int:
        return round(self.rng.uniform(*seconds) * TICKS_PER_SECOND)

    def _is_fooled(self, sight: Sight) -> bool:
        return False

    def _steer(self, sight: Sight, poses: Rows, velocities: Rows) -> Controls:
        if self._complete_for:
            return Controls()
        if sight.tick >= self._next_lapse:
            lapse = self._ticks(self.skill.lapse)
            self._next_look += lapse
            self._give_up += lapse
            self._next_lapse = self._next_look + self._ticks(self.skill.attention)
            return Controls()
        self._reconsider(sight.tick, self._goal.undone(poses))
        x, y, shake = self._manoeuvre.controls(self._goal, poses, velocities)
        tilt = complex(x, y) * cmath.rect(1, self.rng.gauss(0, self.skill.wobble))
        return Controls(tilt.real, tilt.imag, shake)

    def _reconsider(self, tick: int, tasks: list[Task]) -> None:
        """Keep to one task for as long as it makes headway."""
        if self._task is None:
            if tick >= self._give_up and tasks:
                self._take_on(tick, tasks)
            return
        piece, wanted, _, best = self._task
        now = next((task for task in tasks if (task.piece, task.wanted) == (piece, wanted)), None)
        if now is None:
            self._task, self._give_up = None, tick + _FOLLOW_THROUGH_TICKS
        elif now.cost < best - _HEADWAY:
            self._task, self._give_up = now, tick + _PATIENCE_TICKS
        elif tick >= self._give_up:
            jog = cmath.rect(0.6, self.rng.uniform(0, math.tau))
            self._manoeuvre = Hold(Controls(jog.real, jog.imag, 1))
            self._task, self._give_up = None, tick + _JOG_TICKS
        elif self._give_up - tick < 0.7 * _PATIENCE_TICKS:
            self._manoeuvre = Lead(piece, wanted, self.skill.speed, shake=1)

    def _take_on(self, tick: int, tasks: list[Task]) -> None:
        """The worst first, give or take, since bringing it in upsets whatever was done before."""
        self._task = task = max(tasks, key=lambda task: task.cost * self.rng.uniform(0.6, 1))
        shake = 0 if self._goal.kinds[task.piece] is Kind.EYE else 0.3
        self._manoeuvre = Lead(task.piece, task.wanted, self.skill.speed, shake)
        self._give_up = tick + _PATIENCE_TICKS


class Easy(Normal):
    """A beginner: slow to start, unsteady, given to daydreams, and now and then too quick to call."""

    skill = Skill(
        reading=(3, 5),
        ticks_per_look=6,
        ticks_to_notice=24,
        speed=28,
        wobble=0.25,
        attention=(1.5, 3),
        lapse=(2, 4),
    )

    def pick(self, aside: Sequence[Kind]) -> Kind:
        return Bot.pick(self, aside)

    def _begin(self, sight: Sight) -> None:
        super()._begin(sight)
        self._hasty = self.rng.random() < _HASTY_ROUNDS

    def _is_fooled(self, sight: Sight) -> bool:
        """In a hasty round, it calls once with a single object still out of place."""
        if not self._hasty or len(self._goal.undone(sight.poses.tolist())) != 1:
            return False
        self._hasty = False
        return True
