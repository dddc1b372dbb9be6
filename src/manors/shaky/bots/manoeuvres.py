"""The two things that a hand does with a box: hold a tilt, or lead one object through a doorway."""

import cmath
import math
from typing import NamedTuple

from manors.shaky.bodies import GRAVITY, GRIP_LOST_BY_SHAKING, MAX_TILT, ROLLING_PULL
from manors.shaky.bots.routes import Destination, Rows
from manors.shaky.box import Controls
from manors.shaky.objects import SHAPES, Shape
from manors.shaky.rooms import PILLAR_RADIUS, ROOM_SIZE, Doorway, Room

_SECONDS_TO_SPEED = 0.3
_MOST_GRIP = 0.56  # With more, an object barely creeps at full tilt unless the box is shaken.
_PILLAR_CLEARANCE = 2  # mm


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
        shape = SHAPES[goal.kinds[self.piece]]
        room = goal.manor.rooms[goal.manor.room_at(x, y)]
        if (room.number == goal.room) == self.inwards:
            heading = _clear_of_doorway(room, x, y)
        else:
            heading = _through(goal.way(self.piece, x, y, self.way), shape, x, y)
        if room.pillar:
            heading = _round_pillar(heading, complex(*room.centre) - complex(x, y), shape)
        friction = room.floor.friction(shape.friction)
        shake = max(self.shake, min(1, (1 - _MOST_GRIP / friction) / GRIP_LOST_BY_SHAKING))
        return Controls(*self._tilt(shape, heading, velocities[self.piece], friction, shake), shake)

    def _tilt(
        self, shape: Shape, heading: complex, velocity: list[float], friction: float, shake: float
    ) -> tuple[float, float]:
        heading /= abs(heading) or 1
        pull = (heading * self.speed - complex(velocity[0], velocity[1])) / _SECONDS_TO_SPEED / GRAVITY
        if shape.rolls:
            pull /= ROLLING_PULL
        pull += heading * friction * (1 - GRIP_LOST_BY_SHAKING * shake)
        tilt = pull / (abs(pull) or 1) * min(1, math.atan(abs(pull)) / MAX_TILT)
        return tilt.real, tilt.imag


Manoeuvre = Hold | Lead


def _through(doorway: Doorway, shape: Shape, x: float, y: float) -> complex:
    """Line up in front of the doorway, then go through."""
    short, aside = doorway.offset(x, y)
    outward = complex(*doorway.outward)
    width = min(shape.size)
    off_line = max(0, abs(aside) - (doorway.width - width) / 2)
    ahead = short + 6 - min(width / 2 + 8, 2.5 * off_line)
    return outward * complex(ahead, -aside * 1.3)


def _clear_of_doorway(room: Room, x: float, y: float) -> complex:
    """Away from the doorways: into the corner that the object is nearest to, but first off the wall."""
    middle_x, middle_y = room.centre
    here = complex(x - middle_x, y - middle_y)
    corner = complex(math.copysign(1, here.real), math.copysign(1, here.imag))
    return corner * ROOM_SIZE * 0.2 - here


def _round_pillar(heading: complex, to_pillar: complex, shape: Shape) -> complex:
    """The heading, unless the pillar is in its way: then one that just clears the pillar's nearer side."""
    berth = PILLAR_RADIUS + min(shape.size) / 2 + _PILLAR_CLEARANCE
    blocked = math.asin(min(1, berth / abs(to_pillar)))
    bearing = cmath.phase(heading / to_pillar)
    return heading if abs(bearing) >= blocked else to_pillar * cmath.rect(1, math.copysign(blocked, bearing))
