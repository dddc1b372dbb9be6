"""Ways through the doorways, and how far a box is from what the cards ask for."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import Kind
from manors.shaky.rooms import Doorway

Rows = list[list[float]]  # Poses or velocities as plain floats, which Python reads faster than an array.

# Costs are in mm of travel.
_DOOR = 75  # For each doorway before the last.
_LAST_DOOR = 40
_MOUSEHOLE = 60  # For lining up with one, on top of what any doorway costs.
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


class _Way(NamedTuple):
    doorway: Doorway
    onward: float  # What the rest of the route costs, from the doorway on.


@lru_cache(maxsize=256)
def _ways(manor: Manor, goal: int, kind: Kind) -> tuple[tuple[_Way, ...], ...]:
    """For each room, the doorways that take a kind nearer to the goal. For the goal, those out of it."""
    exits = [
        [_Way(door, _MOUSEHOLE * door.is_mousehole) for door in room.doorways if door.admits(kind)]
        for room in manor.rooms
    ]
    left = [0 if room.number == goal else math.inf for room in manor.rooms]
    for _ in manor.rooms:  # Bellman-Ford, which is quick enough for twelve rooms.
        for door, extra in chain(*exits):
            left[door.room] = min(left[door.room], extra + _DOOR + left[door.beyond])
    return tuple(
        tuple(
            _Way(door, extra if room == goal else extra + left[door.beyond])
            for door, extra in ways
            if room == goal or left[door.beyond] < left[room]
        )
        for room, ways in enumerate(exits)
    )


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

    def __init__(
        self, kinds: Sequence[Kind], room: int, wanted: Sequence[Kind], manor: Manor = RULEBOOK
    ) -> None:
        self.kinds = kinds
        self.room = room
        self.manor = manor
        self._wanted = sorted(wanted)
        self._groups = [
            ([index for index, other in enumerate(kinds) if other == kind], wanted.count(kind))
            for kind in dict.fromkeys(kinds)
        ]
        self._ways = [_ways(manor, room, kind) for kind in kinds]

    def way(self, piece: int, x: float, y: float, choice: int | None) -> Doorway:
        """A doorway that leads an object towards the room, or out of it: the handiest, unless chosen."""
        ways = self._ways[piece][self.manor.room_at(x, y)]
        if choice is None:
            return min(ways, key=lambda way: _distance(way.doorway, x, y) + way.onward).doorway
        return ways[choice % len(ways)].doorway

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
        near = [piece for piece, (x, y, _) in enumerate(poses) if self.manor.room_at(x, y) == self.room]
        if len(near) < len(self._wanted):
            return False
        inside = (
            piece for piece in near if self.manor.room_holding(self.kinds[piece], *poses[piece]) is not None
        )
        return sorted(self.kinds[piece] for piece in inside) == self._wanted

    def cost(self, poses: Rows) -> float:
        """It grows faster than distance, so that a straggler is not left until the room is full."""
        return sum(math.pow(task.cost, 1.4) for task in self.tasks(poses))

    def _options(self, index: int, x: float, y: float, angle: float) -> tuple[Task, Task]:
        """An object's task if it is wanted, and if it is not."""
        kind, room = self.kinds[index], self.manor.room_at(x, y)
        travel = math.inf
        for way in self._ways[index][room]:
            distance = _distance(way.doorway, x, y)
            if distance + way.onward < travel:
                travel, to_door, doorway = distance + way.onward, distance, way.doorway
        exposure = _EXPOSURE * max(0, 1 - to_door / _SAFE_DISTANCE)
        if room == self.room:
            inside = self.manor.room_holding(kind, x, y, angle) is not None
            bring = exposure if inside else _EXPOSURE + _LAST_DOOR / 2
            evict = _EVICTION + travel if inside else _EVICTION / 2
        else:
            inside = False
            bring = _EXPOSURE + _LAST_DOOR + travel
            if kind is Kind.SNAKE:
                out_x, out_y = doorway.outward
                across = abs(math.cos(angle) * out_y - math.sin(angle) * out_x)
                bring += _BROADSIDE * (across * max(0, 1 - to_door / 50) - 0.5)
            evict = exposure if doorway.beyond == self.room else 0
        weight = _WEIGHT[kind]
        return Task(index, True, inside, bring * weight), Task(index, False, not inside, evict * weight)
