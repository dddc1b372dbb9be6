"""A plain picture of a box, drawn with NumPy alone: the wanted room lit, and the wanted objects below."""

import cmath
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from manors.shaky import plan
from manors.shaky.box import Box
from manors.shaky.cards import Challenge
from manors.shaky.objects import SHAPES, Kind

Picture = NDArray[np.uint8]

_PIXELS_PER_MM = 2
_STRIP = 28  # mm
_WOOD = "#d8c9a8"
_CARD = "#6f6590"
_UNLIT = 0.5
_COLOURS = {
    Kind.MEEPLE: "#c98a4b",
    Kind.GHOST: "#ffffff",
    Kind.EYE: "#bfe8ff",
    Kind.SPIDER: "#141018",
    Kind.SNAKE: "#b56cf0",
    Kind.CHEST: "#ffd23c",
}


def picture(box: Box, challenge: Challenge) -> Picture:
    canvas = _backdrop(challenge).copy()
    for kind, (x, y, angle) in zip(box.kinds, box.poses.tolist(), strict=True):
        _draw_object(canvas, kind, complex(x, y), angle)
    return canvas


@lru_cache(maxsize=16)
def _backdrop(challenge: Challenge) -> Picture:
    canvas = np.empty(((plan.HEIGHT + _STRIP) * _PIXELS_PER_MM, plan.WIDTH * _PIXELS_PER_MM, 3), np.uint8)
    canvas[:] = _rgb(_CARD)
    for room in plan.ROOMS:
        left, top = (round((middle - plan.PITCH / 2) * _PIXELS_PER_MM) for middle in room.centre)
        side = plan.PITCH * _PIXELS_PER_MM
        light = 1 if room.number == challenge.room else _UNLIT
        canvas[top : top + side, left : left + side] = _rgb(room.colour) * light
    walls = [(complex(*start), complex(*end)) for start, end in plan.INNER_WALLS]
    near, right, bottom = plan.WALL / 2, plan.WIDTH - plan.WALL / 2, plan.HEIGHT - plan.WALL / 2
    walls += [(complex(0, y), complex(plan.WIDTH, y)) for y in (near, bottom)]
    walls += [(complex(x, near), complex(x, bottom)) for x in (near, right)]
    for wall in walls:
        _fill(canvas, wall, plan.WALL / 2, _WOOD)
    x = float(plan.WALL)
    for kind in challenge.wanted:
        width = SHAPES[kind].size[0] + plan.WALL
        _draw_object(canvas, kind, complex(x + width / 2, plan.HEIGHT + _STRIP / 2), 0)
        x += width
    return canvas


def _draw_object(canvas: Picture, kind: Kind, centre: complex, angle: float) -> None:
    shape = SHAPES[kind]
    corners = [centre + complex(*point) * cmath.rect(1, angle) for point in shape.points]
    _fill(canvas, corners, shape.radius, _COLOURS[kind])


def _fill(canvas: Picture, corners: Sequence[complex], radius: float, colour: str) -> None:
    """Paint all within `radius` of a clockwise convex polygon, a line or a point. Edges are smoothed."""
    ends = np.array(corners)
    rows = _span(ends.imag, radius, canvas.shape[0])
    columns = _span(ends.real, radius, canvas.shape[1])
    pixels = (np.r_[columns] + 1j * np.r_[rows][:, None] + (0.5 + 0.5j)) / _PIXELS_PER_MM
    edges = np.roll(ends, -1) - ends
    from_ends = pixels[..., None] - ends
    along = from_ends * edges.conj() / np.maximum(abs(edges) ** 2, 1e-9)
    distance = abs(from_ends - edges * along.real.clip(0, 1)).min(axis=-1)
    distance[(along.imag > 0).all(axis=-1)] = 0
    cover = ((radius - distance) * _PIXELS_PER_MM + 0.5).clip(0, 1)[..., None]
    canvas[rows, columns] = canvas[rows, columns] * (1 - cover) + _rgb(colour) * cover


def _span(places: NDArray[np.float64], radius: float, pixels: int) -> slice:
    first, last = (places.min() - radius) * _PIXELS_PER_MM, (places.max() + radius) * _PIXELS_PER_MM
    return slice(max(0, int(first)), min(pixels, int(last) + 1))


def _rgb(colour: str) -> NDArray[np.uint8]:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)
