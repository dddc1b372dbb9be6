"""The manor as pymunk sees it: walls, bodies, and their friction with a floor that leans."""

import math
import random
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pymunk
from pymunk._chipmunk_cffi import ffi, lib
from pymunk.batch import BodyFields

from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import FULL_SET, SHAPES, Kind, Shape
from manors.shaky.rooms import (
    FITS_A_MOUSEHOLE,
    LONGEST_SIDE,
    PILLAR_RADIUS,
    PITCH,
    ROOM_SIZE,
    WALL,
    Floor,
    Poses,
    centre_of,
)

GRAVITY = 9810 * 0.3**2  # At real speed an object crosses a room too fast to steer through a screen.
MAX_TILT = math.radians(35)
ROLLING_PULL = 5 / 7  # The rest of the pull on a solid ball goes into spinning it.
GRIP_LOST_BY_SHAKING = 0.4

_SPEED_KEPT_PER_SECOND = 0.6
_OVERLAP_LEFT_PER_SECOND = 0.6**60  # With pymunk's default, a hard knock stays visibly sunk in the wall.
_SIDE_FRICTION = 0.35  # pymunk multiplies the two surfaces' values, as it does for bounce.
_WALL_BOUNCE = 0.7
_PILLAR_FRICTION = 0.1  # Polished and springy: things glance off a pillar rather than lean on it.
_PILLAR_BOUNCE = 1.5
_MOUSEHOLE_BAR = 0b1
_PASSES_MOUSEHOLES = pymunk.ShapeFilter(mask=pymunk.ShapeFilter.ALL_MASKS() ^ _MOUSEHOLE_BAR)
_CELL_EDGES = WALL / 2 + PITCH * np.arange(1, LONGEST_SIDE)
_KICK = 45  # mm/s
_KICK_SPIN = 3  # radians/s


def _draw_kicks(count: int) -> Poses:
    rng = random.Random(0)
    kicks = [(rng.uniform(0.5, 1.5) * _KICK, rng.uniform(0, math.tau)) for _ in range(count)]
    return np.array([(v * math.cos(a), v * math.sin(a), rng.uniform(-1, 1) * _KICK_SPIN) for v, a in kicks])


_KICKS = _draw_kicks(1024)  # A random slice of these costs a tenth of drawing one for each object.


class _Batch:
    """Three numbers for every body, moved in one call.

    These are pymunk.batch's own iterators, on storage that we own: its `Buffer` is never freed, and its
    wrappers cost more than the copying. This is why pymunk's version is pinned.
    """

    def __init__(self, space: pymunk.Space, fields: BodyFields) -> None:
        # Bodies come in the order that they were added, then the floor. A full array would be reallocated.
        self.rows = np.zeros((len(FULL_SET) + 2, 3))
        self._space = space._space
        self._storage = ffi.from_buffer("cpFloat[]", self.rows)
        self._array = ffi.new("pmFloatArray *", {"max": self.rows.size, "arr": self._storage})
        self._request = ffi.new("pmBatchedData *", {"fields": fields.value, "floatArray": self._array})
        self._get = ffi.addressof(lib, "pmSpaceBodyGetIteratorFuncBatched")
        self._set = ffi.addressof(lib, "pmSpaceBodySetIteratorFuncBatched")

    def read(self) -> None:
        self._array.num = 0
        lib.cpSpaceEachBody(self._space, self._get, self._request)

    def write(self) -> None:
        self._array.num = 0
        lib.cpSpaceEachBody(self._space, self._set, self._request)


class _Grip(NamedTuple):
    """Joints that never correct their error, and give way at a set force, are dry friction with the floor."""

    slide: pymunk.Constraint
    spin: pymunk.Constraint
    limits: dict[Floor, tuple[float, float]]  # The force and the torque at which they give way.


class Bodies:
    """Objects in an empty manor. It knows nothing of hands or ticks."""

    def __init__(self, manor: Manor = RULEBOOK) -> None:
        self.manor = manor
        self.space = _empty_manor(manor)
        self._objects: list[tuple[Kind, float]] = []
        self._count = 0
        self._floors = {room.floor for room in manor.rooms}
        self._floor_grid = _floor_grid(manor)
        self._floor_under: list[Floor] = []
        self._cells = b""  # Where the objects were when their floors were last looked up.
        self._grips: list[_Grip] = []
        self._balls: list[tuple[object, float]] = []
        self._shake = 0.0
        self._places = _Batch(self.space, BodyFields.ANGLE | BodyFields.POSITION)
        self._speeds = _Batch(self.space, BodyFields.VELOCITY | BodyFields.ANGULAR_VELOCITY)
        self._pose_order = np.empty((0, 3), np.intp)

    def add(self, kind: Kind, friction: float) -> None:
        """One more object, which is nowhere in particular until `drop_newest` or `place`."""
        if self._count == len(FULL_SET):
            raise ValueError(f"A box holds at most {len(FULL_SET)} objects.")
        shape = SHAPES[kind]
        body = pymunk.Body(shape.grams, pymunk.moment_for_box(shape.grams, shape.size))
        limits = {}
        for floor in self._floors:
            slip = floor.friction(friction) * shape.grams * GRAVITY * (ROLLING_PULL if shape.rolls else 1)
            limits[floor] = slip, slip * shape.reach / 4
        slide = pymunk.PivotJoint(self.space.static_body, body, (0, 0), (0, 0))
        spin = pymunk.GearJoint(self.space.static_body, body, 0, 1)
        slide.max_bias = spin.max_bias = 0
        collider = _collider(body, shape)
        if kind in FITS_A_MOUSEHOLE:
            collider.filter = _PASSES_MOUSEHOLES
        self.space.add(body, collider, slide, spin)
        self._objects.append((kind, friction))
        self._grips.append(_Grip(slide, spin, limits))
        self._floor_under.append(self.manor.rooms[0].floor)
        self._cells = b""
        self._set_grips([self._count])
        if shape.rolls:
            self._balls.append((body._body, (ROLLING_PULL - 1) * shape.grams))
        self._count += 1
        self._pose_order = np.arange(3 * self._count).reshape(-1, 3)[:, (1, 2, 0)].copy()

    def drop_newest(self, rng: random.Random) -> None:
        """Put the last object added on a random spot inside a room, where it touches nothing."""
        *others, body = self.space.bodies
        for other in others:
            self.space.reindex_shapes_for_body(other)  # They may have been placed since the last step.
        (collider,) = body.shapes
        half = ROOM_SIZE / 2
        while True:  # Eleven objects cannot fill four rooms.
            x, y = rng.choice(self.manor.rooms).centre
            body.position = x + rng.uniform(-half, half), y + rng.uniform(-half, half)
            body.angle = rng.uniform(-math.pi, math.pi)
            bounds = collider.cache_bb()
            inside = pymunk.BB(x - half, y - half, x + half, y + half).contains(bounds)
            if inside and not self.space.shape_query(collider):
                return

    def poses(self) -> Poses:
        self._places.read()
        return self._places.rows.take(self._pose_order)

    def velocities(self) -> Poses:
        self._speeds.read()
        return self._speeds.rows[: self._count].copy()

    def place(self, poses: Poses, velocities: Poses | float = 0.0) -> None:
        self._places.rows.put(self._pose_order, poses)
        self._places.write()
        self._speeds.rows[: self._count] = velocities
        self._speeds.write()

    def slide(self, x: float, y: float, steps: int, seconds_each: float) -> None:
        """Let time pass at a tilt, which is given as a share of the greatest.

        Objects grip the floor that they were on at the last `poses` or `place`.
        """
        # The tangent against a constant grip slips at the same angle as the sine against a grip that
        # falls with the cosine, and spares writing to every joint on every tick.
        lean = math.hypot(x, y)
        pull = GRAVITY * math.tan(lean * MAX_TILT) / lean if lean else 0
        x, y = x * pull, y * pull
        if len(self._floors) > 1:
            self._follow_floors()
        space = self.space._space
        lib.cpSpaceSetGravity(space, (x, y))
        for _ in range(steps):
            for ball, drag in self._balls:
                lib.cpBodySetForce(ball, (x * drag, y * drag))
            lib.cpSpaceStep(space, seconds_each)

    def rattle(self, shake: float, rng: random.Random) -> None:
        """Give every object one random kick, and loosen its grip until the next call."""
        if shake != self._shake:
            self._shake = shake
            self._set_grips(range(self._count))
        if shake:
            first = int(rng.random() * (len(_KICKS) - self._count))
            self._speeds.read()
            self._speeds.rows[: self._count] += _KICKS[first : first + self._count] * shake
            self._speeds.write()

    def _follow_floors(self) -> None:
        """Give each object the grip of the floor under its middle. Most ticks, none has changed its room."""
        cells = _CELL_EDGES.searchsorted(self._places.rows)
        if (packed := cells.tobytes()) == self._cells:
            return
        self._cells = packed
        grid = self._floor_grid
        floors = [grid[row][column] for _, column, row in cells[: self._count].tolist()]
        if floors != self._floor_under:
            before, self._floor_under = self._floor_under, floors
            self._set_grips([index for index, floor in enumerate(floors) if floor is not before[index]])

    def _set_grips(self, indices: Iterable[int]) -> None:
        share = 1 - GRIP_LOST_BY_SHAKING * self._shake
        for index in indices:
            slide, spin, limits = self._grips[index]
            force, torque = limits[self._floor_under[index]]
            lib.cpConstraintSetMaxForce(slide._constraint, force * share)
            lib.cpConstraintSetMaxForce(spin._constraint, torque * share)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is built afresh, because pymunk's own copies do not go on like each other."""
        return _rebuilt, (self.manor, tuple(self._objects), self.poses(), self.velocities(), self._shake)


def _rebuilt(
    manor: Manor, objects: Iterable[tuple[Kind, float]], poses: Poses, velocities: Poses, shake: float
) -> Bodies:
    bodies = Bodies(manor)
    bodies._shake = shake
    for kind, friction in objects:
        bodies.add(kind, friction)
    bodies.place(poses, velocities)
    return bodies


@lru_cache(maxsize=64)
def _floor_grid(manor: Manor) -> list[list[Floor]]:
    """By row and column of the largest grid. Where there is no room, the nearest one's."""
    sides = range(LONGEST_SIDE)
    return [
        [manor.rooms[manor.room_at(*centre_of((row, column)))].floor for column in sides] for row in sides
    ]


def _empty_manor(manor: Manor) -> pymunk.Space:
    space = pymunk.Space()
    space.damping = _SPEED_KEPT_PER_SECOND
    space.collision_bias = _OVERLAP_LEFT_PER_SECOND
    floor = space.static_body
    walls: list[pymunk.Shape] = [pymunk.Segment(floor, start, end, WALL / 2) for start, end in manor.walls]
    # The outer walls are far thicker than they are drawn, so that nothing can be pushed through them.
    thick = 50
    near, right, bottom = WALL - thick, manor.width - WALL + thick, manor.height - WALL + thick
    corners = [(near, near), (right, near), (right, bottom), (near, bottom)]
    walls += [pymunk.Segment(floor, corners[side - 1], corners[side], thick) for side in range(4)]
    half = PITCH / 2
    for x, y in manor.solids:
        walls.append(
            pymunk.Poly.create_box_bb(floor, pymunk.BB(x - half, y - half, x + half, y + half), WALL / 2)
        )
    for hole in manor.doorways:
        if hole.is_mousehole:
            # Shapes give a little, so a ghost could wedge itself in the hole or be forced through it.
            bar = pymunk.Segment(floor, hole.along_wall(-hole.mouth), hole.along_wall(hole.mouth), WALL / 2)
            bar.filter = pymunk.ShapeFilter(categories=_MOUSEHOLE_BAR)
            walls.append(bar)
    for wall in walls:
        wall.friction, wall.elasticity = _SIDE_FRICTION, _WALL_BOUNCE
    pillars = [pymunk.Circle(floor, PILLAR_RADIUS, room.centre) for room in manor.rooms if room.pillar]
    for pillar in pillars:
        pillar.friction, pillar.elasticity = _PILLAR_FRICTION, _PILLAR_BOUNCE
    space.add(*walls, *pillars)
    return space


def _collider(body: pymunk.Body, shape: Shape) -> pymunk.Shape:
    collider: pymunk.Shape
    match shape.points:
        case (centre,):
            collider = pymunk.Circle(body, shape.radius, centre)
        case (tail, head):
            collider = pymunk.Segment(body, tail, head, shape.radius)
        case points:
            collider = pymunk.Poly(body, points, radius=shape.radius)
    collider.friction, collider.elasticity = _SIDE_FRICTION, shape.bounce
    return collider
