"""What every manor is built from: square rooms, their floors, and the doorways between them.

Lengths are in mm from the box's outer top left corner: x to the right, y down the screen.
"""

import math
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from manors.shaky.objects import SHAPES, Kind, Point

# A row for each object: x, y, and its angle in radians, clockwise on the screen and not wrapped.
Poses = NDArray[np.float64]
Cell = tuple[int, int]  # A row and a column, from 0.

ROOM_SIZE = 68
WALL = 4
PITCH = ROOM_SIZE + WALL
DOORWAY = 24
MOUSEHOLE = 12.5
PILLAR_RADIUS = 7
FITS_A_MOUSEHOLE = frozenset((Kind.EYE, Kind.SNAKE, Kind.CHEST))

LONGEST_SIDE = 4  # In rooms.
FEWEST_ROOMS = 4
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # Right, down, left and up, as x and y.

# Each room has a colour and a floor pattern of its own, so that it is known without colour.
FURNISHINGS = {
    "Kitchen": ("#b8453f", "checks"),
    "Library": ("#6f4c44", "herringbone"),
    "Ballroom": ("#d9829f", "diamonds"),
    "Conservatory": ("#5fa86b", "leaves"),
    "Cellar": ("#7c8391", "cobbles"),
    "Bathroom": ("#4fb3c4", "hexagons"),
    "Nursery": ("#4a6cc3", "stars"),
    "Attic": ("#d98a3d", "planks"),
    "Observatory": ("#45408f", "rings"),
    "Laboratory": ("#a3b03c", "triangles"),
    "Gallery": ("#a85aa8", "frames"),
    "Armoury": ("#3f8079", "scales"),
}

_REACH = {kind: shape.reach for kind, shape in SHAPES.items()}
_WIDEST_MOUTH = (DOORWAY + WALL) / 2
_GRACE = 0.5  # An object may lean this far over a threshold: less than a player can see.


class Floor(StrEnum):
    PLAIN = "plain"
    ICE = "ice"
    RUG = "rug"

    def friction(self, usual: float) -> float:
        """How an object grips this floor, given how it grips a plain one."""
        match self:
            case Floor.PLAIN:
                return usual
            case Floor.ICE:
                return usual * 0.15
            case Floor.RUG:
                # The pile holds even an eye, and yet full tilt with a shake moves the stickiest spider.
                return usual * 1.4 + 0.2


@dataclass(frozen=True, slots=True)
class Doorway:
    """The gap in the middle of the wall between two rooms, seen from the first of them."""

    room: int
    beyond: int
    centre: Point
    outward: Point  # A unit vector, from the room to the one beyond.
    width: float = DOORWAY

    @property
    def is_mousehole(self) -> bool:
        return self.width == MOUSEHOLE

    @property
    def mouth(self) -> float:
        """From the middle to where the jambs start to curve."""
        return (self.width + WALL) / 2

    def admits(self, kind: Kind) -> bool:
        return self.width != MOUSEHOLE or kind in FITS_A_MOUSEHOLE

    def offset(self, x: float, y: float) -> tuple[float, float]:
        """How far a point is short of the doorway's centre, and how far to the side of it."""
        (door_x, door_y), (out_x, out_y) = self.centre, self.outward
        dx, dy = door_x - x, door_y - y
        return dx * out_x + dy * out_y, dx * out_y - dy * out_x

    def along_wall(self, distance: float) -> Point:
        """The point of the wall's centre line that is so far from the doorway's."""
        return self.centre[0] + self.outward[1] * distance, self.centre[1] + self.outward[0] * distance


@dataclass(frozen=True, slots=True)
class Room:
    number: int  # From 0, in reading order.
    name: str
    colour: str
    pattern: str
    cell: Cell
    centre: Point
    doorways: tuple[Doorway, ...] = field(repr=False)
    floor: Floor = Floor.PLAIN
    pillar: bool = False


def centre_of(cell: Cell) -> Point:
    row, column = cell
    return WALL / 2 + (column + 0.5) * PITCH, WALL / 2 + (row + 0.5) * PITCH


def is_clear_of_doorways(room: Room, kind: Kind, x: float, y: float, angle: float) -> bool:
    """Only doorways are looked at, because an object that hits a wall sinks into it for an instant."""
    middle_x, middle_y = room.centre
    dx, dy = x - middle_x, y - middle_y
    near, wide = ROOM_SIZE / 2 - _REACH[kind], _WIDEST_MOUTH + _REACH[kind]
    if abs(dx) >= wide and abs(dy) >= wide:  # In a corner, where tilting leaves most things.
        return True
    for doorway in room.doorways:
        out_x, out_y = doorway.outward
        if dx * out_x + dy * out_y > near and _reaches_into(doorway, kind, x, y, angle):
            return False
    return True


def _reaches_into(doorway: Doorway, kind: Kind, x: float, y: float, angle: float) -> bool:
    if not doorway.admits(kind):
        return False
    shape, mouth = SHAPES[kind], doorway.mouth
    threshold = WALL / 2 + shape.radius - _GRACE
    cos, sin = math.cos(angle), math.sin(angle)
    corners = [doorway.offset(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in shape.points]
    for index, (short, aside) in enumerate(corners):
        if short < threshold:
            if abs(aside) < mouth:
                return True
            # A snake can lie aslant through a doorway, with both of its ends beyond the jambs.
            other_short, other_aside = corners[index - 1]
            jamb = math.copysign(mouth, aside)
            if (aside - jamb) * (other_aside - jamb) < 0:
                at_jamb = short + (other_short - short) * (jamb - aside) / (other_aside - aside)
                if at_jamb < threshold:
                    return True
    return False
