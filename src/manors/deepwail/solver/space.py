"""The positions of a round, numbered: what the location pile holds, what is on top, which encounters are out.

`ExactSpace` tells every position apart. `RoughSpace` is for decks that have too many.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.solver.model import Kind, Model, TooLarge, subsets
from manors.deepwail.state import State

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
NOWHERE = -1

MOST_POSITIONS = 64_000_000  # In a round of an exact space.
MOST_ENTRIES = 6_000_000  # In one of its arrays, which many different cards make wide.
ROUGH_CELLS = 600_000  # What a rough space aims at. Under half of what the built-in deck has.
MOST_BANDS = 64


@dataclass(frozen=True, slots=True)
class Piles:
    """Each array has a row for each location pile, the bare Entrance first. Columns follow `tops`."""

    tops: tuple[Kind, ...]
    size: Ints  # Without the Entrance.
    ep: Ints
    in_deck: Floats  # How many cards of each top are left to draw.
    with_one_more: Ints
    with_one_less: Ints  # A column for each choice of `shuffle back`.
    can_be_on_top: NDArray[np.bool_]
    is_repeated: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Layers:
    """Each array has a row for each set of drawn encounters, and a column for each kind of encounter.

    One more encounter leads to a later row, and in the last row all are drawn.
    """

    in_deck: Floats
    with_one_more: Ints


class Place(NamedTuple):
    layer: int
    pile: int
    top: int  # -1 is the Entrance.
    extra_ep: int = 0  # What the real pile holds beyond the one that stands for it.


class ExactSpace:
    exact = True

    def __init__(self, model: Model) -> None:
        entries = sum(subsets(kinds) * len(kinds) for kinds in (model.locations, model.encounters))
        if model.positions > MOST_POSITIONS or entries > MOST_ENTRIES:
            raise TooLarge
        self.model = model
        self._pile_strides = _strides(model.locations)
        self._layer_strides = _strides(model.encounters)

    def locate(self, state: State, encounter_kinds: Sequence[int]) -> Place:
        encounters = state.piles[len(self._pile_strides) :]
        return Place(
            sum(map(mul, map(self._layer_strides.__getitem__, encounter_kinds), encounters)),
            sum(map(mul, self._pile_strides, state.piles)),
            -1 if state.current is None else state.current,
        )

    def piles(self) -> Piles:
        kinds = self.model.locations
        drawn, in_deck, one_more, one_less = _subsets(kinds)
        ep = (drawn @ np.array([kind.ep for kind in kinds]) + self.model.entrance_ep).astype(np.int32)
        return Piles(kinds, drawn.sum(1, np.int32), ep, in_deck, one_more, one_less, drawn > 0, drawn > 1)

    def layers(self) -> Layers:
        _, in_deck, one_more, _ = _subsets(self.model.encounters)
        return Layers(in_deck, one_more)


def _strides(kinds: tuple[Kind, ...]) -> list[int]:
    return [subsets(kinds[:index]) for index in range(len(kinds))]


def _subsets(kinds: tuple[Kind, ...]) -> tuple[NDArray[np.int16], Floats, Ints, Ints]:
    """Every way to have drawn some of these cards, numbered with one digit for each kind."""
    copies = np.array([kind.copies for kind in kinds], np.int16)
    strides = np.array(_strides(kinds), np.int32)
    number = np.arange(subsets(kinds), dtype=np.int32)[:, None]
    drawn = (number // strides % (copies + 1)).astype(np.int16)
    one_more = np.where(drawn < copies, number + strides, NOWHERE)
    one_less = np.where(drawn > 0, number - strides, NOWHERE)
    return drawn, (copies - drawn).astype(np.float32), one_more, one_less


class RoughSpace:
    """Remembers how many locations and encounters are out and about how much EP, but not which cards.

    The deck is taken to hold what it holds on average at that point. Each location is two tops: as the first
    of its name, and as a repeat. The piles of one size are bands of EP.
    """

    exact = False

    def __init__(self, model: Model) -> None:
        self.model = model
        self._cards = np.array([kind.ep for kind in model.locations for _ in range(kind.copies)])
        self._encounters = sum(kind.copies for kind in model.encounters)
        count = len(self._cards)
        cells_per_band = count * 2 * len(model.locations) * (self._encounters + 1)
        self._bands = max(1, min(MOST_BANDS, ROUGH_CELLS // cells_per_band))
        size = np.arange(count + 1)
        spread = self._cards.std() * np.sqrt(size * (count - size) / max(1, count - 1))
        self._band_width = np.maximum(1, np.ceil(6 * spread / self._bands))
        middle = size * self._cards.mean() - self._band_width * (self._bands - 1) / 2
        self._lowest_ep = np.maximum(0, np.rint(middle))

    def locate(self, state: State, encounter_kinds: Sequence[int]) -> Place:
        locations = self.model.locations
        layer, size = sum(state.piles[len(locations) :]), sum(state.piles[: len(locations)])
        if state.current is None:
            return Place(layer, 0, -1)
        ep = sum(kind.ep * count for kind, count in zip(locations, state.piles, strict=False))
        band = min(self._bands - 1, max(0, round((ep - self._lowest_ep[size]) / self._band_width[size])))
        top = 2 * state.current + (state.piles[state.current] > 1)
        extra_ep = ep - int(self._lowest_ep[size] + band * self._band_width[size])
        return Place(layer, 1 + (size - 1) * self._bands + band, top, extra_ep)

    def piles(self) -> Piles:
        count = len(self._cards)
        tops = tuple(kind for kind in self.model.locations for _ in range(2))
        size, band = np.divmod(np.arange(self._bands - 1, (count + 1) * self._bands), self._bands)
        ep = np.where(size > 0, self._lowest_ep[size] + band * self._band_width[size], 0)
        in_deck = np.array([self._in_deck(drawn) for drawn in range(count + 1)], np.float32)[size]
        can_be_on_top = np.repeat(size[:, None] > 0, len(tops), axis=1)
        return Piles(
            tops,
            size.astype(np.int32),
            (ep + self.model.entrance_ep).astype(np.int32),
            in_deck,
            self._nearest(size[:, None] + 1, ep[:, None] + [top.ep for top in tops]),
            self._nearest(size[:, None] - 1, ep[:, None] - self._cards.min()),
            can_be_on_top,
            can_be_on_top & (np.arange(len(tops)) % 2 == 1),
        )

    def _in_deck(self, drawn: int) -> list[float]:
        count = len(self._cards)
        expected = []
        for kind in self.model.locations:
            unseen = kind.copies * math.comb(count - kind.copies, drawn) / math.comb(count, drawn)
            expected += [unseen, max(0, kind.copies * (count - drawn) / count - unseen)]
        return expected

    def _nearest(self, size: NDArray[np.int64], ep: NDArray[np.float64]) -> Ints:
        known = size.clip(1, len(self._cards))
        band = np.rint((ep - self._lowest_ep[known]) / self._band_width[known]).clip(0, self._bands - 1)
        return np.where(size == known, 1 + (size - 1) * self._bands + band, NOWHERE).astype(np.int32)

    def layers(self) -> Layers:
        size = np.arange(self._encounters + 1, dtype=np.int32)
        share = np.array([kind.copies / self._encounters for kind in self.model.encounters], np.float32)
        in_deck = np.outer(self._encounters - size, share).astype(np.float32)
        return Layers(in_deck, np.where(in_deck > 0, size[:, None] + 1, NOWHERE))


Space = ExactSpace | RoughSpace
