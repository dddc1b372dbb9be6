"""Random input, and what it must never do to a box. The tests try a little, and a benchmark much."""

import math
import random
from collections.abc import Iterator

import numpy as np

from manors.shaky import TICKS_PER_SECOND, Box, Kind, Manor
from manors.shaky.objects import SHAPES, Point
from manors.shaky.rooms import PILLAR_RADIUS, PITCH, WALL

_HALF_A_SNAKE = SHAPES[Kind.SNAKE].points[1][0]
_FREE = 20  # An object that can go so many mm is not jammed.


def trespasses(box: Box, rng: random.Random, seconds: float) -> Iterator[str]:
    """Play roughly, and describe each time that an object goes where it cannot."""
    manor, hold = box.manor, 0
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        if not hold:  # Mostly the extremes, held long enough to pile everything up or to cross the box.
            x, y = (rng.choice((-1, 0, 1, rng.uniform(-1, 1))) for _ in "xy")
            box.steer(x, y, rng.choice((0, 0, 1)))
            box.mixing, hold = rng.random() < 0.15, rng.randint(1, 60)
        hold -= 1
        before = box.poses.tolist()
        box.tick()
        for kind, (from_x, from_y, _), (x, y, angle) in zip(
            box.kinds, before, box.poses.tolist(), strict=True
        ):
            lines = [((from_x, from_y), (x, y))]
            if kind is Kind.SNAKE:  # It could go broadside with its centre in the gap.
                dx, dy = _HALF_A_SNAKE * math.cos(angle), _HALF_A_SNAKE * math.sin(angle)
                lines.append(((x - dx, y - dy), (x + dx, y + dy)))
            if not _is_on_a_floor(manor, x, y) or any(_cuts_a_wall(manor, kind, *line) for line in lines):
                yield f"{kind} at ({x:.1f}, {y:.1f}) in {manor!r}"


def jammed(box: Box, rng: random.Random) -> list[Kind]:
    """The objects that ten seconds of shaking, with the tilt going round, do not get from their place."""
    box.mixing = False
    start, stuck = box.poses[:, :2], np.ones(len(box.kinds), bool)
    heading = rng.uniform(0, math.tau)
    for tick in range(10 * TICKS_PER_SECOND):
        turn = heading + 2.4 * (tick // 40)
        box.steer(math.cos(turn), math.sin(turn), 1)
        box.tick()
        stuck &= np.hypot(*(box.poses[:, :2] - start).T) < _FREE
        if not stuck.any():
            break
    return [kind for kind, is_stuck in zip(box.kinds, stuck, strict=True) if is_stuck]


def _is_on_a_floor(manor: Manor, x: float, y: float) -> bool:
    room = manor.rooms[manor.room_at(x, y)]
    dx, dy = x - room.centre[0], y - room.centre[1]
    in_box = WALL / 2 < x < manor.width - WALL / 2 and WALL / 2 < y < manor.height - WALL / 2
    in_pillar = room.pillar and math.hypot(dx, dy) < PILLAR_RADIUS
    return in_box and max(abs(dx), abs(dy)) <= PITCH / 2 and not in_pillar


def _cuts_a_wall(manor: Manor, kind: Kind, start: Point, end: Point) -> bool:
    if manor.room_at(*start) == manor.room_at(*end):
        return False

    def side(a: Point, b: Point, point: Point) -> bool:
        return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])

    holes = [way for way in manor.doorways if not way.admits(kind)]
    walls = [*manor.walls, *((way.along_wall(-way.mouth), way.along_wall(way.mouth)) for way in holes)]
    return any(
        side(a, b, start) != side(a, b, end) and side(start, end, a) != side(start, end, b) for a, b in walls
    )
