"""A plain picture of a box, drawn with NumPy alone: the wanted room lit, and the wanted objects below."""

import cmath
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from manors.shaky.box import Box
from manors.shaky.cards import Challenge
from manors.shaky.manor import Manor
from manors.shaky.objects import SHAPES, Kind, Point
from manors.shaky.rooms import PILLAR_RADIUS, PITCH, WALL, Floor

Picture = NDArray[np.uint8]

_PIXELS_PER_MM = 2
_STRIP = 28  # mm
_WOOD = "#d8c9a8"
_CARD = "#6f6590"
_UNLIT = 0.5
_COVERINGS = {Floor.ICE: "#dff6ff", Floor.RUG: "#7a1f3d"}
_COVERED = 0.8  # Of a room's side, so that its own colour shows around the edge.
_COLOURS = {
    Kind.MEEPLE: "#c98a4b",
    Kind.GHOST: "#ffffff",
    Kind.EYE: "#bfe8ff",
    Kind.SPIDER: "#141018",
    Kind.SNAKE: "#b56cf0",
    Kind.CHEST: "#ffd23c",
}


def picture(box: Box, challenge: Challenge) -> Picture:
    canvas = _backdrop(box.manor, challenge).copy()
    for kind, (x, y, angle) in zip(box.kinds, box.poses.tolist(), strict=True):
        _draw_object(canvas, kind, complex(x, y), angle)
    return canvas


@lru_cache(maxsize=16)
def _backdrop(manor: Manor, challenge: Challenge) -> Picture:
    widths = [SHAPES[kind].size[0] + WALL for kind in challenge.wanted]
    canvas = np.empty(((manor.height + _STRIP) * _PIXELS_PER_MM, manor.width * _PIXELS_PER_MM, 3), np.uint8)
    canvas[:] = _rgb(_CARD)
    for room in manor.rooms:
        light = 1 if room.number == challenge.room else _UNLIT
        _square(canvas, room.centre, PITCH)[:] = _rgb(room.colour) * light
        if room.floor in _COVERINGS:
            _square(canvas, room.centre, PITCH * _COVERED)[:] = _rgb(_COVERINGS[room.floor]) * light
        if room.pillar:
            _fill(canvas, [complex(*room.centre)], PILLAR_RADIUS, _WOOD)
    for centre in manor.solids:
        _square(canvas, centre, PITCH + WALL)[:] = _rgb(_WOOD)
    walls = [(complex(*start), complex(*end)) for start, end in manor.walls]
    near, right, bottom = WALL / 2, manor.width - WALL / 2, manor.height - WALL / 2
    walls += [(complex(0, y), complex(manor.width, y)) for y in (near, bottom)]
    walls += [(complex(x, near), complex(x, bottom)) for x in (near, right)]
    for wall in walls:
        _fill(canvas, wall, WALL / 2, _WOOD)
    x, squeeze = (
        float(WALL),
        min(1, (manor.width - 2 * WALL) / sum(widths)),
    )  # They overlap in a narrow manor.
    for kind, width in zip(challenge.wanted, widths, strict=True):
        _draw_object(canvas, kind, complex(x + width * squeeze / 2, manor.height + _STRIP / 2), 0)
        x += width * squeeze
    return canvas


def _square(canvas: Picture, centre: Point, side: float) -> Picture:
    left, top = (round((middle - side / 2) * _PIXELS_PER_MM) for middle in centre)
    pixels = round(side * _PIXELS_PER_MM)
    return canvas[top : top + pixels, left : left + pixels]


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
