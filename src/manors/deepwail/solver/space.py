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

from manors.deepwail.effects import MOST_GAINED, Word
from manors.deepwail.solver.model import SCORE_WORDS, CardKind, Model, TooLarge, subsets
from manors.deepwail.state import State

Ints = NDArray[np.int32]
Floats = NDArray[np.float32]
NOWHERE = -1

MOST_POSITIONS = 64_000_000  # In a round of an exact space.
MOST_ENTRIES = 6_000_000  # In one of its arrays, which many different cards make wide.
ROUGH_CELLS = 600_000  # What a rough space aims at. Under half of what the built-in deck has.
RESCORED_CELLS = 200_000  # Instead, with words that change the score: they take several passes.
MOST_BANDS = 64
BANK_LEVELS = np.array([0, 0.1, 0.22, 0.38, 0.6, 1])  # Shares of the ceiling.


@dataclass(frozen=True, slots=True)
class Piles:
    """Each array has a row for each location pile, the bare Entrance first. Columns follow `tops`."""

    tops: tuple[CardKind, ...]
    size: Ints  # Without the Entrance.
    ep: Ints
    top_ep: Ints  # What each top adds to that.
    banked: Ints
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
    ep: Ints


class Place(NamedTuple):
    layer: int
    pile: int
    top: int  # -1 is the Entrance.
    extra_ep: int = 0  # What the real pile holds beyond the one that stands for it.
    share_of_next: float = 0  # What is banked lies this far towards the next pile's.


class ExactSpace:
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
        each, bonus = np.array([(kind.ep, kind.bonus) for kind in kinds], np.int32).T
        others = (drawn - 1) * bonus
        size, ep = drawn.sum(1, np.int32), (drawn * (each + others)).sum(1, np.int32) + self.model.entrance_ep
        top_ep, banked = each + 2 * others, np.zeros_like(size)
        return Piles(kinds, size, ep, top_ep, banked, in_deck, one_more, one_less, drawn > 0, drawn > 1)

    def layers(self) -> Layers:
        kinds = self.model.encounters
        drawn, in_deck, one_more, _ = _subsets(kinds)
        return Layers(in_deck, one_more, (drawn * [kind.ep for kind in kinds]).sum(1).astype(np.int32))


def _strides(kinds: tuple[CardKind, ...]) -> list[int]:
    return [subsets(kinds[:index]) for index in range(len(kinds))]


def _subsets(kinds: tuple[CardKind, ...]) -> tuple[NDArray[np.int16], Floats, Ints, Ints]:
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
    of its name, and as a repeat. The piles of one size are bands of EP, each with a few levels
    of what is banked.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        # A repeat adds to its set what it does on average.
        self._top_ep = [(kind.ep, kind.ep + kind.bonus * kind.copies) for kind in model.locations]
        kinds = zip(model.locations, self._top_ep, strict=True)
        self._cards = np.array([ep[copy > 0] for kind, ep in kinds for copy in range(kind.copies)])
        encounters = np.array([kind.ep for kind in model.encounters for _ in range(kind.copies)] or [0])
        self._encounters = sum(kind.copies for kind in model.encounters)
        self._layer_ep = np.rint(np.arange(self._encounters + 1) * encounters.mean()).astype(np.int32)
        banks = (Word.BANK, None) in model.terms
        self._levels = np.unique(np.rint(BANK_LEVELS * model.ceiling * banks)).astype(np.int32)

        count = len(self._cards)
        cells = RESCORED_CELLS if any(word in SCORE_WORDS for word, _ in model.terms) else ROUGH_CELLS
        cells_per_band = count * 2 * len(model.locations) * (self._encounters + 1) * len(self._levels)
        self._bands = max(1, min(MOST_BANDS, cells // cells_per_band))
        size = np.arange(count + 1)
        gains, losses = (
            min(MOST_GAINED, sum(amount or 0 for word, amount in model.terms if word is each))
            for each in (Word.GAIN, Word.LOSE)
        )
        spread = 6 * self._cards.std() * np.sqrt(size * (count - size) / max(1, count - 1))
        spread += 3 * encounters.std() * math.sqrt(self._encounters) + gains + losses / 2
        self._band_width = np.maximum(1, np.ceil(spread / self._bands))
        middle = size * self._cards.mean() + (gains - losses / 2) / 2
        least = self._cards.clip(max=0).sum() - losses - np.abs(encounters).sum()
        self._lowest_ep = np.maximum(least, np.rint(middle - self._band_width * (self._bands - 1) / 2))

    def locate(self, state: State, encounter_kinds: Sequence[int]) -> Place:
        locations, encounters = self.model.locations, self.model.encounters
        drawn = state.piles[len(locations) :]
        layer, size = sum(drawn), sum(state.piles[: len(locations)])
        ep = state.gained - self._layer_ep.item(layer)
        ep += sum(encounters[kind].ep * count for kind, count in zip(encounter_kinds, drawn, strict=True))
        if state.current is None:
            return Place(layer, 0, -1, ep)
        ep += sum(
            n * (kind.ep + (n - 1) * kind.bonus) for kind, n in zip(locations, state.piles, strict=False)
        )
        lowest, width = self._lowest_ep.item(size), self._band_width.item(size)
        band = min(self._bands - 1, max(0, round((ep - lowest) / width)))
        level = float(np.interp(state.banked, self._levels, range(len(self._levels)))) if state.banked else 0
        pile = 1 + ((size - 1) * self._bands + band) * len(self._levels) + int(level)
        top = 2 * state.current + (state.piles[state.current] > 1)
        return Place(layer, pile, top, ep - int(lowest + band * width), level % 1)

    def piles(self) -> Piles:
        count, top_ep = len(self._cards), np.array(self._top_ep, np.int32).ravel()
        tops = tuple(kind for kind in self.model.locations for _ in range(2))
        size, band, level = self._parts(
            np.arange(1 + count * self._bands * len(self._levels), dtype=np.int32)
        )
        ep = np.where(size > 0, self._lowest_ep[size] + band * self._band_width[size], 0)
        in_deck = np.array([self._in_deck(drawn) for drawn in range(count + 1)], np.float32)[size]
        can_be_on_top = np.repeat(size[:, None] > 0, len(tops), axis=1)
        return Piles(
            tops,
            size,
            (ep + self.model.entrance_ep).astype(np.int32),
            np.broadcast_to(top_ep, can_be_on_top.shape),
            self._levels[level],
            in_deck,
            self._nearest(size[:, None] + 1, ep[:, None] + top_ep, level[:, None]),
            self._nearest(size[:, None] - 1, ep[:, None] - self._cards.min(), level[:, None]),
            can_be_on_top,
            can_be_on_top & (np.arange(len(tops)) % 2 == 1),
        )

    def rescored(self, word: Word, amount: int, piles: Ints, leaving_ep: Ints) -> tuple[Ints, Floats]:
        """The two piles between which a word leaves each of these, and the share of each."""
        size, band, level = self._parts(piles)
        if word is Word.BANK:
            banked = np.maximum(self._levels[level], leaving_ep)
            steps, stride = np.interp(banked, self._levels, range(len(self._levels))) - level, 1
        else:
            change = (amount if word is Word.GAIN else -amount) / self._band_width[size]
            steps, stride = (band + change).clip(0, self._bands - 1) - band, len(self._levels)
        steps *= size > 0
        around = piles[:, None] + stride * np.column_stack([np.floor(steps), np.ceil(steps)])
        return around.astype(np.int32), np.column_stack([1 - steps % 1, steps % 1]).astype(np.float32)

    def _parts(self, piles: Ints) -> tuple[Ints, Ints, Ints]:
        """Their size, band and level."""
        rest, level = np.divmod(piles - 1, len(self._levels))
        size, band = np.divmod(rest, self._bands)
        return size + 1, band, np.where(piles > 0, level, 0)

    def _in_deck(self, drawn: int) -> list[float]:
        count = len(self._cards)
        expected = []
        for kind in self.model.locations:
            unseen = kind.copies * math.comb(count - kind.copies, drawn) / math.comb(count, drawn)
            expected += [unseen, max(0, kind.copies * (count - drawn) / count - unseen)]
        return expected

    def _nearest(self, size: Ints, ep: NDArray[np.float64], level: Ints) -> Ints:
        known = size.clip(1, len(self._cards))
        band = np.rint((ep - self._lowest_ep[known]) / self._band_width[known]).clip(0, self._bands - 1)
        pile = 1 + ((size - 1) * self._bands + band) * len(self._levels) + level
        return np.where(size == known, pile, NOWHERE).astype(np.int32)

    def layers(self) -> Layers:
        size = np.arange(self._encounters + 1, dtype=np.int32)
        share = np.array([kind.copies / self._encounters for kind in self.model.encounters], np.float32)
        in_deck = np.outer(self._encounters - size, share).astype(np.float32)
        return Layers(in_deck, np.where(in_deck > 0, size[:, None] + 1, NOWHERE), self._layer_ep)


Space = ExactSpace | RoughSpace
