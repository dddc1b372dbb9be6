"""Where a level's objects lie: each room is drawn as three rows of three spots."""

import math
from collections.abc import Iterator, Mapping

from manors.shaky.manor import Manor
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.rooms import Room

Pose = tuple[float, float, float]

_SPACING = 20  # mm. Two spiders fit side by side, and one fits beside a pillar.
_EMPTY = "."
_MARKS = {
    "m": (Kind.MEEPLE, 0.0),
    "g": (Kind.GHOST, 0.0),
    "e": (Kind.EYE, 0.0),
    "s": (Kind.SPIDER, 0.0),
    "c": (Kind.CHEST, 0.0),
    "-": (Kind.SNAKE, 0.0),
    "|": (Kind.SNAKE, round(math.pi / 2, 2)),
}


def placed(layout: Mapping[str, str], manor: Manor) -> list[tuple[Kind, Pose]]:
    """The objects of the named rooms' drawings, in the order of `FULL_SET`."""
    found = [each for name, drawing in layout.items() for each in _in_room(manor.room_named(name), drawing)]
    return sorted(found, key=lambda each: FULL_SET.index(each[0]))


def _in_room(room: Room, drawing: str) -> Iterator[tuple[Kind, Pose]]:
    rows = drawing.split()
    if [len(row) for row in rows] != [3, 3, 3] or set("".join(rows)) - {_EMPTY, *_MARKS}:
        raise ValueError(f"The {room.name} needs three rows of three of {_EMPTY}{''.join(_MARKS)}")
    x, y = room.centre
    for down, row in enumerate(rows, -1):
        for across, mark in enumerate(row, -1):
            if mark != _EMPTY:
                kind, angle = _MARKS[mark]
                yield kind, (x + across * _SPACING, y + down * _SPACING, angle)
