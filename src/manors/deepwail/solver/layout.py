"""Where each value lies in memory.

A *row* has 4 bytes for each lane: one cache line, for 16. A *cell* is a pile with one of its locations on
top. A *layer* has a row for each cell, and is all that one set of drawn encounters allows: half a megabyte
for the starter deck, so that a core works within its own cache. An encounter leads to the same cell of
another layer, which is therefore read straight through. Cells run from the fullest pile to the bare
Entrance, the order in which they can be solved, in *tiles* of cells that one routine serves.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from manors.deepwail.effects import Word
from manors.deepwail.solver.model import DECK_WORDS, Steps, says
from manors.deepwail.solver.space import NOWHERE, Floats, Ints, RoughSpace, Space


class Tile(NamedTuple):
    first: int
    cells: int
    pile_size: int
    effect: Steps  # What arriving in one of its cells sets off.


class Layout:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.layers = space.layers()
        piles = space.piles()
        pile, top = (index.astype(np.int32) for index in np.nonzero(piles.can_be_on_top))
        pile, top = np.append(pile, np.int32(0)), np.append(top, np.int32(-1))  # The Entrance.
        effects = list(dict.fromkeys([(), *(kind.steps for kind in piles.tops)]))
        effect = np.array([effects.index(kind.steps) for kind in piles.tops], np.int32)[top]
        effect *= piles.is_repeated[pile, top]
        self.fullest = int(piles.size.max())
        rank = (self.fullest - piles.size[pile]) * len(effects) + effect
        order = np.argsort(rank.astype(np.uint16), kind="stable")
        pile, top, effect, rank = pile[order], top[order], effect[order], rank[order]
        size = piles.size[pile]

        self.cells = len(pile)
        self.pile, self._top = pile, top
        self.in_deck = np.ascontiguousarray(piles.in_deck)
        self.locations_left = (self.fullest - piles.size).astype(np.float32)
        self._with_one_less = piles.with_one_less
        self.escaping_ep = piles.ep[pile]
        top_ep = np.where(top < 0, space.model.entrance_ep, piles.top_ep[pile, top])
        self.leaving_ep = (self.escaping_ep - top_ep).astype(np.int32)
        self.banked = piles.banked[pile] if piles.banked.any() else None
        richest = max(self.escaping_ep.max(), self.leaving_ep.max()) + self.layers.ep.max()
        self.most_ep = max(space.model.ceiling, int(richest))
        self._rescored: dict[tuple[Word, int], tuple[Ints, Floats]] = {}
        self.tiles = [
            Tile(first, last - first, int(size[first]), effects[effect[first]])
            for first, last in pairwise([0, *(np.flatnonzero(np.diff(rank)) + 1).tolist(), self.cells])
        ]

        # A hurry is stored only where a card can leave one. The coach looks ahead from the others.
        can_hurry = np.array([says(steps, Word.HURRY) for steps in effects])[effect]
        can_hurry |= any(says(kind.steps, Word.HURRY) for kind in space.model.encounters)
        self.opening_row = self.cells  # Follows the Entrance's: the value of a round's first reveal.
        self.hurried_row = np.where(can_hurry, self.cells + np.cumsum(can_hurry, dtype=np.int32), NOWHERE)
        self.layer_rows = self.cells + 1 + int(can_hurry.sum())
        self.encounter_rows: dict[int, int] = {}
        """An encounter that looks at the deck, or escapes with its own EP, is resolved in the next layer."""
        for number, kind in enumerate(space.model.encounters):
            if says(kind.steps, *DECK_WORDS) or (kind.ep and says(kind.steps, Word.ESCAPE)):
                self.encounter_rows[number] = self.layer_rows
                self.layer_rows += self.cells
        # By pile, top and hurry. The spare pile at the end is where NOWHERE leads.
        self.rows = np.full((len(piles.size) + 1, len(piles.tops) + 1, 2), NOWHERE, np.int32)
        self.rows[pile, top, 0] = np.arange(self.cells)
        self.rows[pile, top, 1] = self.hurried_row

        # The values of arriving in a cell are needed only for the next pile size, so two sizes take turns.
        widths = np.bincount(size).astype(np.int32)
        self.arrival_rows = 2 * int(widths.max())
        firsts = self.cells - np.cumsum(widths, dtype=np.int32)
        self.arrival_row = np.arange(self.cells, dtype=np.int32) - firsts[size] + size % 2 * widths.max()
        arrives_in = self.rows[piles.with_one_more, np.arange(len(piles.tops)), 0]
        self.next_arrival = np.ascontiguousarray(self.arrival_row[arrives_in], np.int32)

    @cached_property
    def shuffled_back(self) -> Ints:
        """For each cell, those that `shuffle back` can lead to. A choice that it lacks repeats another."""
        cells = np.column_stack([self.rows[less[self.pile], self._top, 0] for less in self._with_one_less.T])
        np.copyto(cells, cells.max(1, keepdims=True), where=cells == NOWHERE)
        return cells

    def rescored(self, word: Word, amount: int) -> tuple[Ints, Floats]:
        """For each cell, the two between which `gain`, `lose` or `bank` leaves it, and the share of each."""
        assert isinstance(self.space, RoughSpace)
        if (word, amount) not in self._rescored:
            piles, shares = self.space.rescored(word, amount, self.pile, self.leaving_ep)
            cells = np.ascontiguousarray(self.rows[piles, self._top[:, None], 0])
            self._rescored[word, amount] = cells, shares
        return self._rescored[word, amount]

    @property
    def nbytes(self) -> int:
        arrays = (*vars(self).values(), self.layers.in_deck, self.layers.with_one_more)
        arrays += tuple(array for both in self._rescored.values() for array in both)
        return sum(array.nbytes for array in arrays if isinstance(array, np.ndarray))
