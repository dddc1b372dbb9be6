"""A box of objects under rigid-body physics. Nothing in it moves but by tilt and shake."""

import math
import random
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pymunk
from pymunk.batch import BodyFields, Buffer, get_space_bodies

from manors.shaky import plan
from manors.shaky.objects import FULL_SET, SHAPES, Kind, Shape
from manors.shaky.plan import Poses

TICKS_PER_SECOND = 30
STEPS_PER_TICK = 4
STEP = 1 / (TICKS_PER_SECOND * STEPS_PER_TICK)

MAX_TILT_DEGREES = 35
TILT_DEGREES_PER_SECOND = 140
GRAVITY = 9810 * 0.3**2  # At real speed an object crosses a room too fast to steer through a screen.
FRICTION_SPREAD = 0.08

_MAX_TILT = math.radians(MAX_TILT_DEGREES)
_TURN_PER_TICK = TILT_DEGREES_PER_SECOND / MAX_TILT_DEGREES / TICKS_PER_SECOND
_ROLLING_PULL = 5 / 7  # The rest of the pull on a solid ball goes into spinning it.
_SPEED_KEPT_PER_SECOND = 0.6
_SIDE_FRICTION = 0.35  # pymunk multiplies the two surfaces' values.

_TICKS_PER_KICK = 3
_KICK = 45  # mm/s
_KICK_SPIN = 3  # radians/s
_GRIP_LOST_BY_SHAKING = 0.4
_MIXING_SHAKE = 2
_TICKS_PER_SWIRL = 24

_REST_TICKS = 10
_REST_TRAVEL = 0.02  # mm or radians, over those ticks.
_REST_TILT = 0.004  # A seventh of a degree: the tremble of a phone on a table.

_POSE = BodyFields.ANGLE | BodyFields.POSITION


class Controls(NamedTuple):
    """All that a player can do to a box: a tilt in the unit disc, and a shake from 0 to 1.

    Positive x moves objects right, and positive y moves them down the screen.
    """

    x: float = 0.0
    y: float = 0.0
    shake: float = 0.0


class _Piece(NamedTuple):
    body: pymunk.Body
    sliding: pymunk.Constraint
    spinning: pymunk.Constraint
    grip: float  # The force that makes it slip.
    arm: float  # How far from its centre that grip resists turning.


class Box:
    """One player's manor, with `kinds` dropped into it at random.

    `poses` has a row (x, y, angle) for each of `kinds`. A tick replaces it and never changes it, so an
    earlier one may be kept. `tilt` is how the box leans now, which follows `steer` at a hand's speed.
    """

    def __init__(self, kinds: Iterable[Kind | str] = FULL_SET, rng: random.Random | None = None) -> None:
        self.kinds: tuple[Kind, ...] = ()
        self.poses: Poses = np.empty((0, 3))
        self.tilt = (0.0, 0.0)
        self.shake = 0.0
        self.mixing = False  # While set, the box is swirled and shaken on top of what the player does.
        self.at_rest = False
        self.space = _empty_manor()
        self._rng = rng or random.Random()
        self._pieces: list[_Piece] = []
        self._balls: list[tuple[pymunk.Body, float]] = []
        self._aim = self._swirl = self._steady_tilt = (0.0, 0.0)
        self._steady_poses = self.poses
        self._steady_ticks = self._ticks = 0
        self._loosened = 0.0
        self._least_slip = math.inf
        self._buffer = Buffer()
        for kind in kinds:
            self.add(kind)

    def steer(self, x: float, y: float, shake: float = 0.0) -> None:
        """Hold the box like this until told otherwise. What is out of range is clamped."""
        length = math.hypot(x, y)
        if not (math.isfinite(length) and math.isfinite(shake)):
            raise ValueError(f"Tilt and shake must be finite numbers, not {x}, {y} and {shake}.")
        self._aim = (x / length, y / length) if length > 1 else (x, y)
        self.shake = 0.0 if shake < 0 else 1.0 if shake > 1 else shake

    def tick(self) -> bool:
        """Advance a thirtieth of a second. False if the box is at rest, and `poses` is the same object."""
        self._ticks += 1
        x, y = self._turn()
        shake = _MIXING_SHAKE if self.mixing else self.shake
        steady = not shake and self._is_steady(x, y)
        if steady and self.at_rest:
            return False
        if shake != self._loosened and (self._ticks % _TICKS_PER_KICK == 0 or not shake):
            self._loosen(shake)
        if shake and self._ticks % _TICKS_PER_KICK == 0:
            self._kick(shake)
        self._step(x, y)
        self._read_poses()
        if steady:
            self._settle()
        else:
            self._wake()
        return True

    def contents(self, room: int) -> tuple[Kind, ...]:
        """The objects that are wholly inside a room."""
        return plan.contents(room, self.kinds, self.poses)

    def add(self, kind: Kind | str) -> None:
        """Drop one more object on a free spot. It comes last in `kinds` and `poses`."""
        kind = Kind(kind)
        if len(self.kinds) == len(FULL_SET):
            raise ValueError(f"A box holds at most {len(FULL_SET)} objects.")
        shape = SHAPES[kind]
        friction = shape.friction * self._rng.uniform(1 - FRICTION_SPREAD, 1 + FRICTION_SPREAD)
        body = pymunk.Body()
        body.position = self._free_spot(shape)
        body.angle = self._rng.uniform(-math.pi, math.pi)
        # Joints that never correct their error, and give way at a set force, are dry friction with the floor.
        sliding = pymunk.PivotJoint(self.space.static_body, body, (0, 0), (0, 0))
        spinning = pymunk.GearJoint(self.space.static_body, body, 0, 1)
        sliding.max_bias = spinning.max_bias = 0
        self.space.add(body, _collider(body, shape), sliding, spinning)
        grip = friction * shape.grams * GRAVITY * (_ROLLING_PULL if shape.rolls else 1)
        self._pieces.append(_Piece(body, sliding, spinning, grip, shape.reach / 2))
        if shape.rolls:
            self._balls.append((body, (_ROLLING_PULL - 1) * shape.grams))
        self.kinds += (kind,)
        self._least_slip = min(self._least_slip, math.atan(friction) / _MAX_TILT)
        self._pose_order = np.arange(3 * len(self.kinds)).reshape(-1, 3)[:, (1, 2, 0)].copy()
        self._loosen(self._loosened)
        self._read_poses()
        self._wake()

    def freeze(self) -> None:
        """Stop everything where it is, and lay the box level."""
        self.mixing = False
        self.steer(0, 0)
        self.arrange(self.poses)

    def arrange(
        self, poses: Poses, velocities: Poses | None = None, tilt: tuple[float, float] = (0, 0)
    ) -> None:
        """Put the objects where `poses` says, still unless given `velocities` (per second, in like rows)."""
        if velocities is None:
            velocities = np.zeros_like(poses)
        if (
            not poses.shape == velocities.shape == self.poses.shape
            or not np.isfinite(poses + velocities).all()
        ):
            raise ValueError(f"Expected {len(self.kinds)} rows of three finite numbers: x, y and angle.")
        for piece, pose, velocity in zip(self._pieces, poses.tolist(), velocities.tolist(), strict=True):
            body = piece.body
            body.position, body.angle = pose[:2], pose[2]
            body.velocity, body.angular_velocity = velocity[:2], velocity[2]
        self.tilt = tilt
        self._read_poses()
        self._wake()

    def _turn(self) -> tuple[float, float]:
        """Lean towards the aim, no faster than a hand turns."""
        aim_x, aim_y = self._mixing_aim() if self.mixing else self._aim
        x, y = self.tilt
        gap = math.hypot(aim_x - x, aim_y - y)
        if gap > _TURN_PER_TICK:
            share = _TURN_PER_TICK / gap
            aim_x, aim_y = x + (aim_x - x) * share, y + (aim_y - y) * share
        self.tilt = aim_x, aim_y
        return self.tilt

    def _mixing_aim(self) -> tuple[float, float]:
        if self._ticks % _TICKS_PER_SWIRL == 0 or self._swirl == (0, 0):
            heading = self._rng.uniform(0, math.tau)
            self._swirl = math.cos(heading), math.sin(heading)
        x, y = self._aim[0] + self._swirl[0], self._aim[1] + self._swirl[1]
        length = max(1, math.hypot(x, y))
        return x / length, y / length

    def _step(self, x: float, y: float) -> None:
        # The tangent against a constant grip slips at the same angle as the sine against a grip that
        # falls with the cosine, and spares writing to every joint on every tick.
        lean = math.hypot(x, y)
        pull = GRAVITY * math.tan(lean * _MAX_TILT) / lean if lean else 0
        x, y = x * pull, y * pull
        space = self.space
        space.gravity = x, y
        for _ in range(STEPS_PER_TICK):
            for ball, drag in self._balls:
                ball.force = x * drag, y * drag
            space.step(STEP)

    def _loosen(self, shake: float) -> None:
        self._loosened = shake
        share = 1 - _GRIP_LOST_BY_SHAKING * shake
        for piece in self._pieces:
            piece.sliding.max_force = piece.grip * share
            piece.spinning.max_force = piece.grip * share * piece.arm

    def _kick(self, shake: float) -> None:
        roll = self._rng.random
        for piece in self._pieces:
            heading, speed = math.tau * roll(), _KICK * shake * (0.5 + roll())
            body = piece.body
            x, y = body.velocity
            body.velocity = x + speed * math.cos(heading), y + speed * math.sin(heading)
            body.angular_velocity += _KICK_SPIN * shake * (2 * roll() - 1)

    def _read_poses(self) -> None:
        self._buffer.clear()
        get_space_bodies(self.space, _POSE, self._buffer)
        if self.kinds:
            self.poses = np.frombuffer(self._buffer.float_buf())[self._pose_order]

    def _is_steady(self, x: float, y: float) -> bool:
        """Whether the tilt has changed too little to set off anything that was still."""
        steady_x, steady_y = self._steady_tilt
        if math.hypot(x - steady_x, y - steady_y) < _REST_TILT:
            return True
        return math.hypot(x, y) < self._least_slip > math.hypot(steady_x, steady_y)

    def _settle(self) -> None:
        self._steady_ticks += 1
        if self._steady_ticks == _REST_TICKS:
            still = np.abs(self.poses - self._steady_poses).max(initial=0) < _REST_TRAVEL
            self._wake()
            self.at_rest = bool(still)

    def _wake(self) -> None:
        self.at_rest = False
        self._steady_tilt, self._steady_poses, self._steady_ticks = self.tilt, self.poses, 0

    def _free_spot(self, shape: Shape) -> tuple[float, float]:
        play = plan.ROOM_SIZE / 2 - shape.reach
        others = [(pose[:2], SHAPES[kind].reach) for kind, pose in zip(self.kinds, self.poses, strict=True)]
        while True:  # Eleven objects cannot fill eight rooms.
            x, y = (middle + self._rng.uniform(-play, play) for middle in self._rng.choice(plan.ROOMS).centre)
            if all(math.dist((x, y), spot) > shape.reach + reach for spot, reach in others):
                return x, y


def _empty_manor() -> pymunk.Space:
    space = pymunk.Space()
    space.damping = _SPEED_KEPT_PER_SECOND
    floor = space.static_body
    walls = [pymunk.Segment(floor, start, end, plan.WALL / 2) for start, end in plan.INNER_WALLS]
    # The outer walls are far thicker than they are drawn, so that nothing can be pushed through them.
    thick = 50
    near, right, bottom = plan.WALL - thick, plan.WIDTH - plan.WALL + thick, plan.HEIGHT - plan.WALL + thick
    corners = [(near, near), (right, near), (right, bottom), (near, bottom)]
    walls += [pymunk.Segment(floor, corners[side - 1], corners[side], thick) for side in range(4)]
    for wall in walls:
        wall.friction, wall.elasticity = _SIDE_FRICTION, 0.7
    space.add(*walls)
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
    body.mass = shape.grams
    body.moment = pymunk.moment_for_box(shape.grams, shape.size)
    return collider
