"""A solved game as one file: the values, the index that finds them, and a trailer with a checksum."""

import mmap
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.game import ROUNDS
from manors.deepwail.solver.problem import LANES, MOODS, Problem, lane_of
from manors.deepwail.solver.space import NOWHERE, ExactSpace, RoughSpace
from manors.deepwail.solver.sweep import ROW_BYTES, Sweep
from manors.deepwail.state import State

FORMAT = 1  # Raise it when the layout, the numbering or the rules change: old files are then solved afresh.
TRAILER = np.dtype(
    [
        ("key", "S32"),
        ("format", np.int64),
        ("exact", np.int64),
        ("values_shape", np.int64, 4),
        ("rows_shape", np.int64, 3),
        ("openings", np.float64, (ROUNDS + 1, MOODS)),
        ("checksum", np.uint64),
    ]
)
Progress = Callable[[float], None]


class Damaged(Exception):
    """The file is not a solution of this problem in today's format."""


def file_size(sweep: Sweep) -> int:
    layout = sweep.layout
    values = sweep.rounds * len(layout.layer_rank) * layout.layer_rows * ROW_BYTES
    return values + layout.rows.nbytes + layout.layer_rank.nbytes + TRAILER.itemsize


def write(sweep: Sweep, file: BinaryIO, progress: Progress) -> None:
    """Solve, and store each wave as it comes."""
    layout, size, checksum = sweep.layout, file_size(sweep), 0

    def put(array: NDArray[np.generic]) -> None:
        nonlocal checksum
        checksum += _word_sum(array.data)
        file.write(array.data)

    for wave in sweep.waves():
        put(wave)
        progress(file.tell() / size)
    put(layout.rows)
    put(layout.layer_rank)
    openings = sweep.openings
    if sweep.rounds == 1:
        none, one = openings
        openings = [none, *([first + later * one[0] for first in one] for later in range(ROUNDS))]
    shape = (sweep.rounds, len(layout.layer_rank), layout.layer_rows, LANES)
    fields = (layout.space.problem.key, FORMAT, layout.space.exact, shape, layout.rows.shape, openings, 0)
    trailer = np.array([fields], TRAILER)
    trailer["checksum"] = -(checksum + _word_sum(trailer.data)) % 2**64
    file.write(trailer.data)


def is_whole(path: Path) -> bool:
    """Whether the file's words add up to 0. It is read in pieces, so that it does not become resident."""
    piece, total = memoryview(bytearray(2**20)), 0
    with path.open("rb") as file:
        while size := file.readinto(piece):
            if size % 8:
                return False
            total += _word_sum(piece[:size])
        return total % 2**64 == 0 and file.tell() >= TRAILER.itemsize


def _word_sum(data: memoryview) -> int:
    """Several times as fast as a CRC, and it notices any one damaged word."""
    return int(np.frombuffer(data, np.uint64).sum())


class Solution:
    """What is still to be scored from each position in which the player decides, and knows no card."""

    def __init__(self, problem: Problem, data: mmap.mmap | memoryview) -> None:
        trailer = np.frombuffer(data, TRAILER, offset=len(data) - TRAILER.itemsize)[0]
        if (trailer["key"], trailer["format"]) != (problem.key.encode(), FORMAT):
            raise Damaged
        values, rows = trailer["values_shape"], trailer["rows_shape"]
        self._values = np.ndarray(values, np.float32, data)
        self._rows = np.ndarray(rows, np.int32, data, self._values.nbytes)
        self._layer_rank = np.ndarray(values[1], np.int64, data, self._values.nbytes + self._rows.nbytes)
        self._openings: list[list[float]] = trailer["openings"].tolist()
        self.problem = problem
        self.exact = bool(trailer["exact"])
        self._space = ExactSpace(problem) if self.exact else RoughSpace(problem)

    @classmethod
    def mapped(cls, problem: Problem, path: Path) -> Self:
        with path.open("rb") as file:
            return cls(problem, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    def at_opening(self, state: State) -> float:
        """Before a round's first reveal, and after the game."""
        return self._openings[ROUNDS - len(state.scores)][lane_of(state)]

    def at_decision(self, state: State) -> float | None:
        """None for a hurry that only an ability can cause."""
        layer, pile, top, extra_ep = self._space.locate(state)
        row = self._rows.item(pile, top, int(state.hurried))
        if row == NOWHERE:
            return None
        later = ROUNDS - 1 - len(state.scores)
        stored = min(later, len(self._values) - 1)
        value: float = self._values.item(stored, self._layer_rank.item(layer), row, lane_of(state))
        return value + extra_ep + self._openings[later - stored][0]
