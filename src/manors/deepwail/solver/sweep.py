"""Solves the rounds from the last to the first, a wave of layers at a time, on every core."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.game import ROUNDS
from manors.deepwail.solver.layout import TILE_CELLS, Layout, even_cuts
from manors.deepwail.solver.problem import LANES, MOODS
from manors.deepwail.solver.program import INSTRUCTION, Area, Program
from manors.deepwail.solver.space import Floats

ROW_BYTES = 4 * LANES
JOB_CELLS = 8_000  # Smaller layers are handed to a thread several at a time.
LARGE_LAYER_CELLS = 50_000  # Larger layers are split between the threads.
MOST_PASSES = 2_000  # A layer that needs more would stop too far short of its fixed point.
MOST_CELL_PASSES = 1_000_000_000  # A few minutes of one core.
ROUGH_PASSES = 20


class Unsettled(Exception):
    """The values of a deck with cycles are still rising."""


class Desk(NamedTuple):
    """The rows that one thread works in."""

    registers: int
    arrivals: int
    tables: int


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Sweep:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # With the house rule every round starts alike, so they differ by a constant and one serves for all.
        self.rounds = 1 if layout.space.problem.calm_between_rounds else ROUNDS
        self.openings = [[0.0] * MOODS]
        """By the number of rounds left and who is TERRIFIED, what those rounds are worth."""
        self._program = program = Program(layout)
        self._code = np.array(program.code, INSTRUCTION)
        self._splits_layers = layout.cells > LARGE_LAYER_CELLS
        self._job_layers = max(1, JOB_CELLS // layout.cells)
        self._table_rows = len(program.tables) * layout.cells
        self._cell_passes = 0

        # Only two waves are in memory: the one being solved, and the one that it reads.
        self.memory = 0
        self._wave_rows = [
            self._reserve(max(map(len, layout.waves[parity::2]), default=0) * layout.layer_rows)
            for parity in (0, 1)
        ]
        self._desks: list[Desk] = []
        for thread in range(min(cores(), 1 + layout.cells * len(layout.layer_rank) // JOB_CELLS)):
            if thread == 0 or not self._splits_layers:
                arrivals = self._reserve(len(program.views) * layout.arrival_rows)
                tables = self._reserve(self._job_layers * self._table_rows)
            self._desks.append(Desk(self._reserve(program.registers * TILE_CELLS), arrivals, tables))

    def _reserve(self, rows: int) -> int:
        self.memory += rows * ROW_BYTES
        return self.memory // ROW_BYTES - rows

    def waves(self) -> Iterator[Floats]:
        """The values of each wave. The next is solved while the caller stores one. Raises `Unsettled`."""
        from manors.deepwail.solver.kernel import compiled

        self._kernel = compiled()
        raw = np.zeros(self.memory + ROW_BYTES, np.uint8)
        self._rows = raw[-raw.ctypes.data % ROW_BYTES :][: self.memory].view(np.float32).reshape(-1, LANES)
        with ThreadPoolExecutor(len(self._desks)) as self._pool, ThreadPoolExecutor(1) as foreman:
            for _ in range(self.rounds):
                self._biases = self._program.biases(self.openings[-1])
                solved = self._solve_wave(0)
                for wave in range(1, len(self.layout.waves)):
                    solving = foreman.submit(self._solve_wave, wave)
                    yield solved
                    solved = solving.result()
                self.openings.append(solved[self.layout.opening_row, :MOODS].tolist())
                yield solved

    def _solve_wave(self, wave: int) -> Floats:
        layers = self.layout.waves[wave]
        jobs = iter([layers[at : at + self._job_layers] for at in range(0, len(layers), self._job_layers)])

        def work(desks: list[Desk]) -> None:
            for job in jobs:
                self._settle(self._pass_over(wave, job, desks), len(job), desks[0])

        if self._splits_layers:
            work(self._desks)
        else:
            list(self._pool.map(work, [[desk] for desk in self._desks]))
        return self._rows[self._wave_rows[wave % 2] :][: len(layers) * self.layout.layer_rows]

    def _settle(self, one_pass: Callable[[], bool], layers: int, desk: Desk) -> None:
        """Rise from 0 to the least fixed point, which gives a round that never ends no credit."""
        self._rows[desk.tables :][: layers * self._table_rows] = 0
        exact = self.layout.space.exact
        for _ in range(MOST_PASSES if exact else ROUGH_PASSES):
            if not one_pass():
                return
            self._cell_passes += layers * self.layout.cells
            if exact and self._cell_passes > MOST_CELL_PASSES:
                break
        if exact:
            raise Unsettled

    def _pass_over(self, wave: int, layers: range, desks: list[Desk]) -> Callable[[], bool]:
        layout, job = self.layout, slice(layers.start, layers.stop)
        tiles = self._program.tiles if wave else self._program.last_layer_tiles
        tables = desks[0].tables + np.arange(len(layers)) * self._table_rows
        values = self._first_rows(wave, np.array(layers))
        next_values = self._first_rows(wave - 1, layout.next_layer[job])

        def run(desk: Desk, part: slice) -> bool:
            return self._kernel(
                self._rows,
                np.empty(Area.NEXT_VALUES + next_values.shape[1], np.int64),
                self._code,
                self._biases,
                tiles[part],
                desk.registers,
                desk.arrivals,
                tables,
                values,
                next_values,
                layout.encounters_in_deck[job],
                layout.pile,
                layout.top,
                layout.leaving_ep,
                layout.escaping_ep,
                layout.in_deck,
                layout.next_arrival,
                layout.with_one_less,
                layout.rows,
            )

        def together() -> bool:
            """Piles of one size do not need each other."""
            rose = False
            for start, end in pairwise(layout.first_tile_of_size):
                parts = [slice(*cut) for cut in pairwise(even_cuts(start, end, len(desks)))]
                rose |= any(list(self._pool.map(run, desks, parts)))
            return rose

        return together if len(desks) > 1 else lambda: run(desks[0], slice(None))

    def _first_rows(self, wave: int, layers: NDArray[np.integer]) -> NDArray[np.int64]:
        within_wave = layers.astype(np.int64) - self.layout.waves[wave].start
        return self._wave_rows[wave % 2] + within_wave * self.layout.layer_rows
