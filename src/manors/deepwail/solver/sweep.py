"""Solves one round, given what each way of ending it is worth: layer by layer, from the last to the first."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.solver.kernel import Kernel
from manors.deepwail.solver.model import MOODS, Detail, Encoding
from manors.deepwail.solver.program import LayerField
from manors.deepwail.solver.space import NOWHERE, Floats
from manors.deepwail.state import State

MOST_WORK = 20_000_000_000  # In a round: a few seconds of one core.
SLICE_WORK = 400_000_000  # Between two reports of progress.
CALL_WORK = 50_000  # What it costs Python to ask for a pass.
BATCH_CELLS = 8_000  # Smaller layers are handed to the kernel several at a time.
MOST_PASSES = 2_000  # A layer that needs more would stop too far short of its fixed point.
ROUGH_PASSES = 20
CACHE_LINE = 64


class BaseSweep(ABC):
    """Solves a round as often as it is run, and holds the last one's values."""

    def __init__(self, detail: Detail, most_ep: int, nbytes: int, pass_work: int) -> None:
        self.detail, self.most_ep, self.nbytes = detail, most_ep, nbytes
        self.most_passes = MOST_PASSES if detail is Detail.EXACT else ROUGH_PASSES
        self.work = pass_work
        """What the last round took. Until then, what one pass takes."""
        self.settled = True
        """False if the last round was stopped while the values of a cycle were still rising."""

    @property
    def is_overworked(self) -> bool:
        return self.work > MOST_WORK

    @abstractmethod
    def run(self, payoffs: NDArray[np.floating]) -> Iterator[float]:
        """`payoffs` has a row for each score, and a column for each mood. Yields its progress, up to 1."""

    @property
    @abstractmethod
    def openings(self) -> list[float]:
        """What the round is worth before its first reveal, by mood."""

    @abstractmethod
    def stored(self, state: State, encoding: Encoding, counts_ep: bool) -> float | None:
        """None if it holds no value for such a state. `counts_ep` says that the values are EP."""


class Sweep(BaseSweep):
    """The memory for a round. Unless it `keeps` every layer, it reuses those that no later one reads."""

    def __init__(self, kernel: Kernel, keeps: bool) -> None:
        self.kernel, self.layout = kernel, kernel.layout
        layout, layers = self.layout, self.layout.layers
        self._count = count = len(layers.in_deck)
        self._batch = min(count, max(1, BATCH_CELLS // layout.cells))
        reach = int(layers.with_one_more[0].max(initial=0))
        self._slots = count if keeps else min(count, reach + self._batch)
        self._tables = kernel.arrival_rows
        self._empty_layer = self._tables + self._batch * kernel.table_rows
        self._values = self._empty_layer + layout.layer_rows
        self._lanes = layout.space.model.lanes
        nbytes = (self._values + self._slots * layout.layer_rows) * 4 * self._lanes
        super().__init__(kernel.detail, layout.most_ep, nbytes, count * kernel.layer_work + CALL_WORK)
        self._rows: Floats | None = None

    def run(self, payoffs: NDArray[np.floating]) -> Iterator[float]:
        rows, kernel = self._allocated(), self.kernel
        lanes = np.ascontiguousarray(np.tile(payoffs, self._lanes // MOODS), np.float32)
        self.work, self.settled, reported = 0, True, 0
        for start, end in pairwise([0, *range(1, self._count, self._batch), self._count]):
            # Tables rise from 0 to the least fixed point, which gives a round that never ends no credit.
            rows[self._tables : self._empty_layer] = 0
            for _ in range(self.most_passes):
                rose = kernel.one_pass(rows, lanes, self._records[start:end], start == 0)
                self.work += (end - start) * kernel.layer_work + CALL_WORK
                if self.work > reported + SLICE_WORK:
                    reported = self.work
                    yield start / self._count
                if not rose or self.is_overworked:
                    break
            self.settled &= not rose
        yield 1.0

    @property
    def openings(self) -> list[float]:
        return [self._value(0, self.layout.opening_row, mood) for mood in range(MOODS)]

    def stored(self, state: State, encoding: Encoding, counts_ep: bool) -> float | None:
        if state.drawing or state.steps or state.peeked is not None:
            return None
        return self.in_lane(state, encoding, counts_ep, state.hurried, encoding.lane(state))

    def in_lane(
        self, state: State, encoding: Encoding, counts_ep: bool, hurried: bool, lane: int
    ) -> float | None:
        """The value of deciding with the state's piles. None for a hurry that only an ability can cause."""
        layer, pile, top, extra_ep, share = self.layout.space.locate(state, encoding.encounter_kinds)
        row = self.layout.rows.item(pile, top, int(hurried))
        if row == NOWHERE:
            return None
        value = self._value(layer, row, lane)
        if share:
            value += share * (
                self._value(layer, self.layout.rows.item(pile + 1, top, int(hurried)), lane) - value
            )
        return value + extra_ep * counts_ep

    def _value(self, layer: int, row: int, lane: int) -> float:
        value: float = self._allocated().item(self._values + layer * self.layout.layer_rows + row, lane)
        return value

    def _allocated(self) -> Floats:
        if self._rows is None:
            self._records = self._layer_records()
            raw = np.zeros(self.nbytes + CACHE_LINE, np.uint8)
            aligned = raw[-raw.ctypes.data % CACHE_LINE :][: self.nbytes]
            self._rows = aligned.view(np.float32).reshape(-1, self._lanes)
        return self._rows

    def _layer_records(self) -> NDArray[np.int32]:
        """In the order of solving. An encounter of which none is left leads to a layer of zeros."""
        layers, number = self.layout.layers, np.arange(self._count)
        first_row = self._values + number % self._slots * self.layout.layer_rows
        fields = {
            LayerField.VALUES: first_row,
            LayerField.TABLES: self._tables + number % self._batch * self.kernel.table_rows,
            LayerField.ENCOUNTERS_LEFT: layers.in_deck.sum(1).view(np.int32),
            LayerField.EP: layers.ep,
        }
        leads_to = np.where(
            layers.with_one_more == NOWHERE, self._empty_layer, first_row[layers.with_one_more]
        )
        records = np.column_stack([*fields.values(), leads_to, layers.in_deck.view(np.int32)])
        return np.ascontiguousarray(records[::-1], np.int32)
