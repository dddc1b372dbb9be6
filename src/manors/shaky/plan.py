"""The floor plan, and which room holds an object.

Lengths are in mm from the box's outer top left corner: x to the right, y down the screen.
"""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from manors.shaky.objects import SHAPES, Kind, Point

# A row for each object: x, y, and its angle in radians, clockwise on the screen and not wrapped.
Poses = NDArray[np.float64]

COLUMNS, ROWS = 4, 2
ROOM_SIZE = 68
WALL = 4
DOORWAY = 24
PITCH = ROOM_SIZE + WALL
WIDTH = COLUMNS * PITCH + WALL
HEIGHT = ROWS * PITCH + WALL

_COLUMN_EDGES = tuple(WALL / 2 + column * PITCH for column in range(1, COLUMNS))
_ROW_EDGES = tuple(WALL / 2 + row * PITCH for row in range(1, ROWS))
_REACH = {kind: shape.reach for kind, shape in SHAPES.items()}
_MOUTH = (DOORWAY + WALL) / 2  # From a doorway's middle to where its jambs start to curve.
_GRACE = 0.5  # An object may lean this far over a threshold: less than a player can see.


@dataclass(frozen=True, slots=True)
class Room:
    number: int  # From 0, in reading order.
    name: str
    colour: str
    pattern: str

    @property
    def centre(self) -> Point:
        row, column = divmod(self.number, COLUMNS)
        return WALL / 2 + (column + 0.5) * PITCH, WALL / 2 + (row + 0.5) * PITCH

    @property
    def doorways(self) -> tuple["Doorway", ...]:
        return EXITS[self.number]


@dataclass(frozen=True, slots=True)
class Doorway:
    """The gap in the middle of the wall between two rooms, seen from the first of them."""

    room: int
    beyond: int
    centre: Point
    outward: Point  # A unit vector, from the room to the one beyond.

    def offset(self, x: float, y: float) -> tuple[float, float]:
        """How far a point is short of the doorway's centre, and how far to the side of it."""
        (door_x, door_y), (out_x, out_y) = self.centre, self.outward
        dx, dy = door_x - x, door_y - y
        return dx * out_x + dy * out_y, dx * out_y - dy * out_x


ROOMS = (
    Room(0, "Kitchen", "#b8453f", "checks"),
    Room(1, "Library", "#6f4c44", "herringbone"),
    Room(2, "Ballroom", "#d9829f", "diamonds"),
    Room(3, "Conservatory", "#5fa86b", "leaves"),
    Room(4, "Cellar", "#7c8391", "cobbles"),
    Room(5, "Bathroom", "#4fb3c4", "hexagons"),
    Room(6, "Nursery", "#4a6cc3", "stars"),
    Room(7, "Attic", "#d98a3d", "planks"),
)

_CENTRES = tuple(room.centre for room in ROOMS)


def _doorways_of(room: Room) -> tuple[Doorway, ...]:
    x, y = room.centre
    row, column = divmod(room.number, COLUMNS)
    return tuple(
        Doorway(
            room.number, room.number + dx + dy * COLUMNS, (x + dx * PITCH / 2, y + dy * PITCH / 2), (dx, dy)
        )
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if 0 <= column + dx < COLUMNS and 0 <= row + dy < ROWS
    )


EXITS = tuple(_doorways_of(room) for room in ROOMS)
DOORWAYS = tuple(doorway for exits in EXITS for doorway in exits if doorway.room < doorway.beyond)


def _inner_walls() -> tuple[tuple[Point, Point], ...]:
    """The centre lines of the walls on either side of each doorway. Their ends are round."""
    near, far = _MOUTH, PITCH / 2
    walls = []
    for doorway in DOORWAYS:
        x, y = doorway.centre
        for side in (-1, 1):
            dy, dx = (side * part for part in doorway.outward)
            walls.append(((x + dx * near, y + dy * near), (x + dx * far, y + dy * far)))
    return tuple(walls)


INNER_WALLS = _inner_walls()


def room_at(x: float, y: float) -> int:
    """The room whose side of the walls a point is on."""
    return bisect(_ROW_EDGES, y) * COLUMNS + bisect(_COLUMN_EDGES, x)


def room_holding(kind: Kind, x: float, y: float, angle: float) -> int | None:
    """The room that an object is wholly inside, or None while any of it is in a doorway.

    Only doorways are looked at, because an object that hits a wall sinks into it for an instant.
    """
    room = room_at(x, y)
    return room if _is_clear_of_doorways(room, kind, x, y, angle) else None


def _is_clear_of_doorways(room: int, kind: Kind, x: float, y: float, angle: float) -> bool:
    middle_x, middle_y = _CENTRES[room]
    dx, dy = x - middle_x, y - middle_y
    near, wide = ROOM_SIZE / 2 - _REACH[kind], _MOUTH + _REACH[kind]
    if abs(dx) >= wide and abs(dy) >= wide:  # In a corner, where tilting leaves most things.
        return True
    for doorway in EXITS[room]:
        out_x, out_y = doorway.outward
        if dx * out_x + dy * out_y > near and _reaches_into(doorway, kind, x, y, angle):
            return False
    return True


def _reaches_into(doorway: Doorway, kind: Kind, x: float, y: float, angle: float) -> bool:
    shape = SHAPES[kind]
    threshold = WALL / 2 + shape.radius - _GRACE
    cos, sin = math.cos(angle), math.sin(angle)
    corners = [doorway.offset(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in shape.points]
    for index, (short, aside) in enumerate(corners):
        if short < threshold:
            if abs(aside) < _MOUTH:
                return True
            # A snake can lie aslant through a doorway, with both of its ends beyond the jambs.
            other_short, other_aside = corners[index - 1]
            jamb = math.copysign(_MOUTH, aside)
            if (aside - jamb) * (other_aside - jamb) < 0:
                at_jamb = short + (other_short - short) * (jamb - aside) / (other_aside - aside)
                if at_jamb < threshold:
                    return True
    return False


def contents(room: int, kinds: Sequence[Kind], poses: Poses) -> tuple[Kind, ...]:
    """The objects that are wholly inside a room, in the box's order."""
    middle_x, middle_y = _CENTRES[room]
    half, inside = PITCH / 2, []
    for kind, (x, y, angle) in zip(kinds, poses.tolist(), strict=True):
        near = -half < x - middle_x < half and -half < y - middle_y < half
        if near and _is_clear_of_doorways(room, kind, x, y, angle):
            inside.append(kind)
    return tuple(inside)
