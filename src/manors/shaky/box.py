"""A box of objects in a player's hands. Nothing in it moves but by tilt and shake."""

import copy
import math
import random
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from manors.shaky.bodies import MAX_TILT, Bodies
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import FULL_SET, SHAPES, Kind, Point
from manors.shaky.rooms import PITCH, Poses

TICKS_PER_SECOND = 30
STEPS_PER_TICK = 4
STEP = 1 / (TICKS_PER_SECOND * STEPS_PER_TICK)
TICKS_PER_KICK = 3

MAX_TILT_DEGREES = round(math.degrees(MAX_TILT))
TILT_DEGREES_PER_SECOND = 140
FRICTION_SPREAD = 0.08

_TURN_PER_TICK = TILT_DEGREES_PER_SECOND / MAX_TILT_DEGREES / TICKS_PER_SECOND
_MIXING_SHAKE = 1.75
_TICKS_PER_SWIRL = 24

_REST_TICKS = 10
_REST_TRAVEL = 0.02  # mm or radians, over those ticks.
_REST_TILT = 0.004  # A seventh of a degree: the tremble of a phone on a table.


class Controls(NamedTuple):
    """All that a player can do to a box: a tilt in the unit disc, and a shake from 0 to 1.

    Positive x moves objects right, and positive y moves them down the screen.
    """

    x: float = 0.0
    y: float = 0.0
    shake: float = 0.0


def turned(tilt: Point, aim: Point) -> Point:
    """The tilt a tick later: towards the aim, but no faster than a hand turns."""
    gap = math.dist(tilt, aim)
    if gap <= _TURN_PER_TICK:
        return aim
    share = _TURN_PER_TICK / gap
    return tilt[0] + (aim[0] - tilt[0]) * share, tilt[1] + (aim[1] - tilt[1]) * share


def _within_disc(x: float, y: float) -> Point:
    length = math.hypot(x / 2, y / 2)  # Halved, so that the greatest floats do not overflow.
    return (x / 2 / length, y / 2 / length) if length > 0.5 else (x, y)


class Box:
    """One player's box, built to the plan of `manor`, with `kinds` dropped into it at random.

    `poses` has a row (x, y, angle) for each of `kinds`. A tick replaces it and never changes it, so an
    earlier one may be kept. `tilt` is how the box leans now, which follows `steer` at a hand's speed.
    """

    def __init__(
        self,
        kinds: Iterable[Kind | str] = FULL_SET,
        rng: random.Random | None = None,
        manor: Manor = RULEBOOK,
    ) -> None:
        if not isinstance(manor, Manor):
            raise TypeError(f"A box takes a Manor, such as load_manor gives, not {manor!r}.")
        self.manor = manor
        self.kinds: tuple[Kind, ...] = ()
        self.poses: Poses = np.empty((0, 3))
        self.tilt: Point = (0.0, 0.0)
        self.shake = 0.0
        self.mixing = False  # While set, the box is swirled and shaken on top of what the player does.
        self.at_rest = False
        self._bodies = Bodies(manor)
        self._rng = rng or random.Random()
        self._aim = self._swirl = self._steady_tilt = self.tilt
        self._steady_poses = self.poses
        self._steady_ticks = self._ticks = 0
        self._least_slip = math.inf
        for kind in kinds:
            self.add(kind)

    def steer(self, x: float, y: float, shake: float = 0.0) -> None:
        """Hold the box like this until told otherwise. What is out of range is clamped."""
        if not (math.isfinite(x) and math.isfinite(y) and math.isfinite(shake)):
            raise ValueError(f"Tilt and shake must be finite numbers, not {x}, {y} and {shake}.")
        self._aim = _within_disc(x, y)
        self.shake = 0.0 if shake < 0 else 1.0 if shake > 1 else shake

    def tick(self) -> bool:
        """Advance a thirtieth of a second. False if the box is at rest, and `poses` is the same object."""
        self._ticks += 1
        aim, shake = (self._mixing_aim(), _MIXING_SHAKE) if self.mixing else (self._aim, self.shake)
        self.tilt = x, y = turned(self.tilt, aim)
        steady = not shake and self._is_steady()
        if steady and self.at_rest:
            return False
        if self._ticks % TICKS_PER_KICK == 0:
            self._bodies.rattle(shake, self._rng)
        self._bodies.slide(x, y, STEPS_PER_TICK, STEP)
        self.poses = self._bodies.poses()
        if steady:
            self._settle()
        else:
            self._wake()
        return True

    def contents(self, room: int) -> tuple[Kind, ...]:
        """The objects that are wholly inside a room."""
        return self.manor.contents(room, self.kinds, self.poses)

    def add(self, kind: Kind | str) -> None:
        """Drop one more object on a free spot. It comes last in `kinds` and `poses`."""
        kind = Kind(kind)
        friction = SHAPES[kind].friction * self._rng.uniform(1 - FRICTION_SPREAD, 1 + FRICTION_SPREAD)
        self._bodies.add(kind, friction)
        self._bodies.drop_newest(self._rng)
        self.poses = self._bodies.poses()
        self.kinds += (kind,)
        least = min(room.floor.friction(friction) for room in self.manor.rooms)
        self._least_slip = min(self._least_slip, math.atan(least) / MAX_TILT)
        self._wake()

    def arrange(self, poses: Poses) -> None:
        """Lay the box level, with its objects standing still where `poses` says."""
        poses = np.array(poses, dtype=float)
        if poses.shape != self.poses.shape or not np.isfinite(poses).all():
            raise ValueError(f"Expected {len(self.kinds)} rows of three finite numbers: x, y and angle.")
        width, height = self.manor.width, self.manor.height
        if ((poses[:, :2] < 0) | (poses[:, :2] > (width, height))).any():
            raise ValueError(f"Objects must be inside the box, which is {width} × {height} mm.")
        for x, y in self.manor.solids:
            if (np.abs(poses[:, :2] - (x, y)) < PITCH / 2).all(axis=1).any():
                raise ValueError(f"Objects must be in rooms, and the manor is solid around ({x}, {y}).")
        self.poses = poses
        self.freeze()

    def freeze(self) -> None:
        """Stop everything where it is, and lay the box level."""
        self.mixing = False
        self.tilt = self._aim = (0.0, 0.0)
        self.shake = 0.0
        self._bodies.rattle(0, self._rng)
        self._bodies.place(self.poses)
        self._wake()

    def copy(self) -> Self:
        """A box that goes on from this state, with its own copy of the luck to come.

        Copies that are steered alike go on exactly alike, and so do those made by `copy` and `pickle`. This
        box is not disturbed. It may drift from them, because it alone remembers what pressed on what.
        """
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _bodies=copy.copy(self._bodies), _rng=copy.copy(self._rng))
        return twin

    __copy__ = copy

    def _mixing_aim(self) -> Point:
        if self._ticks % _TICKS_PER_SWIRL == 0 or self._swirl == (0, 0):
            heading = self._rng.uniform(0, math.tau)
            self._swirl = math.cos(heading), math.sin(heading)
        return _within_disc(self._aim[0] + self._swirl[0], self._aim[1] + self._swirl[1])

    def _is_steady(self) -> bool:
        """Whether the tilt has changed too little to set off anything that was still."""
        if math.dist(self.tilt, self._steady_tilt) < _REST_TILT:
            return True
        return math.hypot(*self.tilt) < self._least_slip and math.hypot(*self._steady_tilt) < self._least_slip

    def _settle(self) -> None:
        self._steady_ticks += 1
        if self._steady_ticks == _REST_TICKS:
            travel = np.abs(self.poses - self._steady_poses).max(initial=0)
            self._wake()
            self.at_rest = bool(travel < _REST_TRAVEL)

    def _wake(self) -> None:
        self.at_rest = False
        self._steady_tilt, self._steady_poses, self._steady_ticks = self.tilt, self.poses, 0
