"""The two things that a hand does with a box: hold a tilt, or lead one object through a doorway."""

import math
from typing import NamedTuple

from manors.shaky import plan
from manors.shaky.bodies import GRAVITY, GRIP_LOST_BY_SHAKING, MAX_TILT, ROLLING_PULL
from manors.shaky.bots.routes import Destination, Rows
from manors.shaky.box import Controls
from manors.shaky.objects import SHAPES, Kind

_SECONDS_TO_SPEED = 0.3


class Hold(NamedTuple):
    held: Controls

    def controls(self, goal: Destination, poses: Rows, velocities: Rows) -> Controls:
        return self.held


class Lead(NamedTuple):
    """Watch one object, and tilt just enough to keep it going at `speed`: into the room, or out of it."""

    piece: int
    inwards: bool
    speed: float
    shake: float
    way: int | None = None  # Which of the useful doorways to take, if not the handiest.

    def controls(self, goal: Destination, poses: Rows, velocities: Rows) -> Controls:
        x, y, _ = poses[self.piece]
        kind = goal.kinds[self.piece]
        room = plan.room_at(x, y)
        if (room == goal.room) == self.inwards:
            heading = _clear_of_doorway(room, x, y)
        else:
            heading = _through(goal.way(x, y, self.way), kind, x, y)
        return Controls(*self._tilt(kind, heading, velocities[self.piece]), self.shake)

    def _tilt(self, kind: Kind, heading: complex, velocity: list[float]) -> tuple[float, float]:
        shape = SHAPES[kind]
        heading /= abs(heading) or 1
        pull = (heading * self.speed - complex(velocity[0], velocity[1])) / _SECONDS_TO_SPEED / GRAVITY
        if shape.rolls:
            pull /= ROLLING_PULL
        pull += heading * shape.friction * (1 - GRIP_LOST_BY_SHAKING * self.shake)
        tilt = pull / (abs(pull) or 1) * min(1, math.atan(abs(pull)) / MAX_TILT)
        return tilt.real, tilt.imag


Manoeuvre = Hold | Lead


def _through(doorway: plan.Doorway, kind: Kind, x: float, y: float) -> complex:
    """Line up in front of the doorway, then go through."""
    short, aside = doorway.offset(x, y)
    outward = complex(*doorway.outward)
    width = min(SHAPES[kind].size)
    off_line = max(0, abs(aside) - (plan.DOORWAY - width) / 2)
    ahead = short + 6 - min(width / 2 + 8, 2.5 * off_line)
    return outward * complex(ahead, -aside * 1.3)


def _clear_of_doorway(room: int, x: float, y: float) -> complex:
    """Away from the doorways: into the corner that the object is nearest to, but first off the wall."""
    middle_x, middle_y = plan.ROOMS[room].centre
    here = complex(x - middle_x, y - middle_y)
    corner = complex(math.copysign(1, here.real), math.copysign(1, here.imag))
    return corner * plan.ROOM_SIZE * 0.2 - here
