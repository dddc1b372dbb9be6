"""Ways through the doorways, and how far a box is from what the cards ask for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from manors.shaky import plan
from manors.shaky.objects import Kind
from manors.shaky.plan import EXITS, Doorway

Rows = list[list[float]]  # Poses or velocities as plain floats, which Python reads faster than an array.

# Costs are in mm of travel.
_DOOR = 75  # For each doorway before the last.
_LAST_DOOR = 40
_EVICTION = 70  # For an unwanted object in the room.
_EXPOSURE = 22  # For one that is where it should be, but so near a doorway that it may slip through.
_SAFE_DISTANCE = 38
_BROADSIDE = 16  # For a snake that lies across its doorway.
_OFF_LINE = 1.3  # A mm to the side of a doorway is worse than one in front of it.
# What slips late is worth doing first: what slips early can be moved afterwards without upsetting it.
_WEIGHT = {
    Kind.SNAKE: 1.6,
    Kind.SPIDER: 1.6,
    Kind.MEEPLE: 1.2,
    Kind.GHOST: 1,
    Kind.CHEST: 0.85,
    Kind.EYE: 0.35,
}


def _doors_between(room: int, other: int) -> int:
    (row, column), (other_row, other_column) = divmod(room, plan.COLUMNS), divmod(other, plan.COLUMNS)
    return abs(row - other_row) + abs(column - other_column)


def _distance(doorway: Doorway, x: float, y: float) -> float:
    short, aside = doorway.offset(x, y)
    return math.hypot(short, aside * _OFF_LINE)


class Task(NamedTuple):
    """What is left to do for one object."""

    piece: int  # Its row in the poses.
    wanted: bool
    done: bool
    cost: float


class Destination:
    """A room, and what must be in it."""

    def __init__(self, kinds: Sequence[Kind], room: int, wanted: Sequence[Kind]) -> None:
        self.kinds = kinds
        self.room = room
        self._wanted = sorted(wanted)
        self._groups = [
            ([index for index, other in enumerate(kinds) if other == kind], wanted.count(kind))
            for kind in dict.fromkeys(kinds)
        ]
        self._doors = [_doors_between(other.number, room) for other in plan.ROOMS]
        self._ways = [
            [way for way in exits if way.room == room or self._doors[way.beyond] < self._doors[way.room]]
            for exits in EXITS
        ]

    def way(self, x: float, y: float, choice: int | None) -> Doorway:
        """A doorway that leads from a point towards the room, or out of it: the handiest, unless chosen."""
        ways = self._ways[plan.room_at(x, y)]
        return min(ways, key=lambda way: _distance(way, x, y)) if choice is None else ways[choice % len(ways)]

    def tasks(self, poses: Rows) -> list[Task]:
        """One for each object. Of a kind, those that are easiest to bring in are the wanted ones."""
        tasks = []
        for indices, count in self._groups:
            options = [self._options(index, *poses[index]) for index in indices]
            options.sort(key=lambda pair: pair[0].cost - pair[1].cost)
            tasks += [pair[rank >= count] for rank, pair in enumerate(options)]
        return tasks

    def undone(self, poses: Rows) -> list[Task]:
        return [task for task in self.tasks(poses) if not task.done]

    def is_met(self, poses: Rows) -> bool:
        near = [piece for piece, (x, y, _) in enumerate(poses) if plan.room_at(x, y) == self.room]
        if len(near) < len(self._wanted):
            return False
        inside = (piece for piece in near if plan.room_holding(self.kinds[piece], *poses[piece]) is not None)
        return sorted(self.kinds[piece] for piece in inside) == self._wanted

    def cost(self, poses: Rows) -> float:
        """It grows faster than distance, so that a straggler is not left until the room is full."""
        return sum(math.pow(task.cost, 1.4) for task in self.tasks(poses))

    def _options(self, index: int, x: float, y: float, angle: float) -> tuple[Task, Task]:
        """An object's task if it is wanted, and if it is not."""
        kind, room = self.kinds[index], plan.room_at(x, y)
        to_door = min(_distance(way, x, y) for way in self._ways[room])
        exposure = _EXPOSURE * max(0, 1 - to_door / _SAFE_DISTANCE)
        if room == self.room:
            inside = plan.room_holding(kind, x, y, angle) is not None
            bring = exposure if inside else _EXPOSURE + _LAST_DOOR / 2
            evict = _EVICTION + to_door if inside else _EVICTION / 2
        else:
            inside = False
            bring = _EXPOSURE + _LAST_DOOR + to_door + _DOOR * (self._doors[room] - 1)
            if kind is Kind.SNAKE:
                out_x, out_y = self.way(x, y, None).outward
                across = abs(math.cos(angle) * out_y - math.sin(angle) * out_x)
                bring += _BROADSIDE * (across * max(0, 1 - to_door / 50) - 0.5)
            evict = exposure if self._doors[room] == 1 else 0
        weight = _WEIGHT[kind]
        return Task(index, True, inside, bring * weight), Task(index, False, not inside, evict * weight)
