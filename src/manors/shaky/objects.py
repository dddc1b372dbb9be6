"""The objects in a box: their kinds, their outlines, and how each one grips the floor."""

from dataclasses import dataclass
from enum import StrEnum

Point = tuple[float, float]


class Kind(StrEnum):
    """Objects of one kind are interchangeable."""

    MEEPLE = "meeple"
    GHOST = "ghost"
    EYE = "eye"
    SPIDER = "spider"
    SNAKE = "snake"
    CHEST = "chest"


@dataclass(frozen=True, slots=True)
class Shape:
    """A convex outline about the centre of mass, in mm: all that lies within `radius` of the `points`' hull.

    One point makes a disc, and two a capsule. At angle 0 the head is up the screen; a snake lies along x.
    """

    points: tuple[Point, ...]
    radius: float
    grams: float
    friction: float  # It slips once the box is tilted by atan(friction).
    bounce: float = 0.25
    rolls: bool = False

    @property
    def size(self) -> tuple[float, float]:
        xs, ys = zip(*self.points, strict=True)
        return max(xs) - min(xs) + 2 * self.radius, max(ys) - min(ys) + 2 * self.radius

    @property
    def reach(self) -> float:
        """How far from its centre the outline goes."""
        return max(abs(complex(*point)) for point in self.points) + self.radius


# The frictions are the game: a slight tilt moves one kind and leaves another.
SHAPES = {
    Kind.MEEPLE: Shape(((0, -5.5), (5.5, -1), (4.5, 5.5), (-4.5, 5.5), (-5.5, -1)), 2.5, 2.0, 0.35),
    Kind.GHOST: Shape(((-1.5, -4.5), (1.5, -4.5), (3.5, 4.5), (-3.5, 4.5)), 3.5, 1.6, 0.30),
    Kind.EYE: Shape(((0, 0),), 6, 1.2, 0.02, bounce=0.6, rolls=True),
    Kind.SPIDER: Shape(((0, 0),), 9, 1.4, 0.55),
    Kind.SNAKE: Shape(((-13.5, 0), (13.5, 0)), 4, 1.8, 0.42),
    Kind.CHEST: Shape(((-3.5, -3.5), (3.5, -3.5), (3.5, 3.5), (-3.5, 3.5)), 1.5, 1.2, 0.24),
}

_COPIES = {Kind.MEEPLE: 1, Kind.GHOST: 2, Kind.EYE: 2, Kind.SPIDER: 2, Kind.SNAKE: 2, Kind.CHEST: 3}
FULL_SET = tuple(kind for kind, copies in _COPIES.items() for _ in range(copies))
