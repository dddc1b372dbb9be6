"""The binary messages: a seat's input, and the frames that show the boxes."""

import math
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from manors.shaky.box import Box
from manors.shaky.cards import Objects
from manors.shaky.objects import FULL_SET
from manors.shaky.plan import Poses

FORMAT = 1
FULL = 1000  # The whole tilt, or the hardest shake.

INPUT = struct.Struct("<Hhhh")  # number, x, y, shake
SHOWN_TICK = struct.Struct("<H")  # The low half of the tick that is on a seat's screen.
HEADER = struct.Struct("<BBHIH")  # format, boxes, step, tick, clock
BOX = struct.Struct("<HHHhhh")  # seat, objects, input's number, tilt x, tilt y, shake

_UNITS = (100, 100, 0x10000 / math.tau)  # To each mm, mm and radian.


def pack_frame(step: int, tick: int, clock: int, boxes: Sequence[bytes]) -> bytes:
    return HEADER.pack(FORMAT, len(boxes), step & 0xFFFF, tick, min(clock, 0xFFFF)) + b"".join(boxes)


class BoxPacker:
    """Packs one seat's box, and does the objects again only when they have moved."""

    def __init__(self, seat: int, box: Box) -> None:
        self._seat = seat
        self._box = box
        self._mask = _mask(box.kinds)
        self._units = np.tile(_UNITS, (len(box.kinds), 1))  # Broadcasting would cost more than the product.
        # By way of int32 an angle wraps round, where a float beyond int16's range is undefined.
        self._whole = np.empty(self._units.shape, "<i4")
        self._low_halves = self._whole.view("<i2").ravel()[::2]
        self._poses: Poses | None = None
        self._objects = b""

    def pack(self, input_number: int, moving: bool) -> bytes:
        box = self._box
        if box.poses is not self._poses:
            self._poses = box.poses
            self._whole[:] = box.poses * self._units
            self._objects = self._low_halves.tobytes()
        x, y = box.tilt
        shake = 0 if not moving else FULL if box.mixing else int(box.shake * FULL)
        return (
            BOX.pack(self._seat, self._mask, input_number, int(x * FULL), int(y * FULL), shake)
            + self._objects
        )


def _mask(objects: Objects) -> int:
    return sum(((1 << objects.count(kind)) - 1) << FULL_SET.index(kind) for kind in set(objects))


class SeenBox(NamedTuple):
    kinds: Objects
    poses: Poses
    input_number: int
    tilt: tuple[float, float]
    shake: float


class Frame(NamedTuple):
    step: int
    tick: int
    clock: int
    boxes: dict[int, SeenBox]  # By seat.


def unpack_frame(data: bytes) -> Frame:
    """A frame as a client reads it."""
    _, count, step, tick, clock = HEADER.unpack_from(data)
    boxes, offset = {}, HEADER.size
    for _ in range(count):
        seat, mask, number, x, y, shake = BOX.unpack_from(data, offset)
        kinds = tuple(kind for bit, kind in enumerate(FULL_SET) if mask >> bit & 1)
        packed = np.frombuffer(data, "<i2", 3 * len(kinds), offset + BOX.size)
        boxes[seat] = SeenBox(
            kinds, packed.reshape(-1, 3) / _UNITS, number, (x / FULL, y / FULL), shake / FULL
        )
        offset += BOX.size + packed.nbytes
    return Frame(step, tick, clock, boxes)
