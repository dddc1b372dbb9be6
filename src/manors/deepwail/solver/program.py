"""The ways of a turn as vector instructions, each of which the kernel runs over a whole tile.

Every change to the characters flips bits of the lane's number. So the ways that flip the same bits towards
the same source are one instruction: swap the source's lanes, mask those that have no such way, keep the best.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from manors.deepwail.solver.layout import TILE_CELLS, Layout, Tile
from manors.deepwail.solver.problem import EXHAUSTED, LANES, MOODS, Steps
from manors.deepwail.solver.space import NOWHERE, Floats
from manors.deepwail.solver.turn import (
    Ending,
    Peek,
    Resolved,
    Rest,
    Reveal,
    Scene,
    ShuffleBack,
    Source,
    Turn,
    Way,
)

NO_WAY = np.float32(-1e30)  # Finite, so that a chance of 0 times it is 0.
EVERY_LANE = range(LANES)

Item = TypeVar("Item")


class Op(IntEnum):
    SET = 0  # target = the source, swapped and masked
    IMPROVE = 1  # target = the better of that and itself
    DRAW = 2  # target = the mean over the deck of the better of `floor` and revealing that card
    SHUFFLE_BACK = 3  # target = the best of the source's cells that have one covered location less
    REMEMBER = 4  # target = the better of the source and itself, noting whether it rose


class Area(IntEnum):
    """What an offset counts from. The kernel moves each to the tile in hand."""

    REGISTERS = 0
    ARRIVALS = 1
    TABLES = 2
    VALUES = 3
    HURRIED_VALUES = 4
    NEXT_VALUES = 5  # And on: the layer that each kind of encounter leads to.


class Rows(NamedTuple):
    area: int
    offset: int = 0


def register(number: int) -> Rows:
    return Rows(Area.REGISTERS, number * TILE_CELLS)


ZERO, LEAVING_EP, ESCAPING_EP = map(register, range(3))  # Filled by the kernel.
ENDINGS = {Ending.LOSE: ZERO, Ending.LEAVE: LEAVING_EP, Ending.ESCAPE: ESCAPING_EP}


class Instruction(NamedTuple):
    op: int
    target_area: int
    target: int
    source_area: int
    source: int
    encounter: int = NOWHERE  # It is skipped in the layers where none of this encounter is left.
    swap: int = 0
    floor: int = 0
    revealed: int = 0  # For DRAW: the first of the registers that hold revealing each encounter.


INSTRUCTION = np.dtype([(name, np.int32) for name in Instruction._fields])
TILE = np.dtype([(name, np.int32) for name in ("first", "cells", "hurried", "arrival", "start", "end")])

Ways = Mapping[int, Iterable[Way]]  # By lane.
View = frozenset[tuple[int, int]]
"""After a peek, the lanes in which each lane can go on to reveal that card."""
AS_IT_IS: View = frozenset((lane, lane) for lane in EVERY_LANE)


class Program:
    """The instructions for every tile of a layer, and the room that they need."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.turn = cache(lambda scene: Turn(layout.space.problem, scene))
        self.views = [AS_IT_IS]
        self.tables: list[Rest] = []
        """What `shuffle back` leads to within a layer. It is solved later, so these take repeated passes."""
        known = None
        while known != (len(self.views), len(self.tables)):  # A tile also writes what later tiles ask for.
            known = (len(self.views), len(self.tables))
            self._write()

    def _write(self) -> None:
        self.code: list[Instruction] = []
        self.masks: list[set[tuple[int, int]]] = []
        self.registers = 0
        layout = self.layout
        routine = cache(lambda *purpose: _Routine(self, *purpose).write())

        def entry(tile: Tile, is_last_layer: bool) -> tuple[int, ...]:
            size, hurried = tile.pile_size, int(layout.hurried_row[tile.first])
            scene = Scene(size == 0, size > 1, is_last_layer and size == layout.fullest)
            lines = routine(scene, tile.effect, hurried != NOWHERE)
            return (tile.first, tile.cells, hurried, layout.arrival_row[tile.first], *lines)

        self.tiles = np.array([entry(tile, False) for tile in layout.tiles], TILE)
        self.last_layer_tiles = self.tiles.copy()
        for index, tile in enumerate(layout.tiles):
            if tile.pile_size == layout.fullest:
                self.last_layer_tiles[index] = entry(tile, True)

    def biases(self, later_rounds: list[float]) -> Floats:
        """What each instruction adds to each lane: 0, NO_WAY, or what the rounds to come are worth."""
        gains = [*later_rounds, 0]
        biases = np.full((len(self.code), LANES), NO_WAY)
        for line, mask in enumerate(self.masks):
            for lane, gain in sorted(mask, key=lambda pair: gains[pair[1]]):
                biases[line, lane] = gains[gain]
        return biases


class _Routine:
    """Writes the instructions for one kind of tile."""

    def __init__(self, program: Program, scene: Scene, effect: Steps, stores_hurry: bool) -> None:
        self._program, self._layout = program, program.layout
        self._scene, self._effect, self._stores_hurry = scene, effect, stores_hurry
        self._turn = program.turn(scene)
        self._encounters = self._layout.space.problem.encounters
        self._registers = len(ENDINGS)
        self._rows: dict[Source | View, Rows] = {}
        self._peeks: dict[Peek, dict[int, frozenset[Way]]] = defaultdict(dict)

    def write(self) -> tuple[int, int]:
        program, start = self._program, len(self._program.code)
        values = {Rows(Area.VALUES): self._decide(False)}
        if self._stores_hurry:
            values[Rows(Area.HURRIED_VALUES)] = self._decide(True)
        tables = [(rest, self._carry_out(rest)) for rest in program.tables if not self._scene.at_entrance]
        for ways in (*values.values(), *(ways for _, ways in tables)):
            self._note_peeks(way for lane in ways.values() for way in lane)

        for target, ways in values.items():
            self._best(ways, target)
        for rest, ways in tables:
            encounter = NOWHERE if rest.encounter is None else rest.encounter
            best = self._best(ways, self._reserve(), encounter)
            self._emit(Op.REMEMBER, self._table(rest), best, encounter)
        if self._scene.at_entrance:
            self._best({lane: [(Reveal.UNSEEN, lane)] for lane in EVERY_LANE}, Rows(Area.VALUES, 1))
        else:
            arrivals = self._best(self._carry_out(Rest(self._effect)), self._arrivals(AS_IT_IS))
            for view in program.views[1:]:
                self._apply(view, self._arrivals(view), arrivals)
        program.registers = max(program.registers, self._registers)
        return start, len(program.code)

    def _decide(self, hurried: bool) -> Ways:
        return {lane: self._turn.decide(lane, hurried) for lane in EVERY_LANE}

    def _carry_out(self, rest: Rest) -> Ways:
        """A character is exhausted while their ability is carried out."""
        acting = 0 if rest.character is None else EXHAUSTED[rest.character]
        return {lane: self._turn.ways(rest, lane) for lane in EVERY_LANE if lane & acting == acting}

    def _note_peeks(self, ways: Iterable[Way]) -> None:
        """A peek is worked out only for the lanes in which it can happen."""
        for source, lane in ways:
            if isinstance(source, Peek) and lane not in self._peeks[source]:
                self._peeks[source][lane] = self._turn.ways(source.rest, lane, True)
                self._note_peeks(self._peeks[source][lane])

    def _best(self, ways: Ways, target: Rows, encounter: int = NOWHERE) -> Rows:
        """Put the value of each lane's best way in `target`."""
        terms = defaultdict(set)
        for lane, options in ways.items():
            for source, end in options:
                if isinstance(source, Ending):
                    terms[ENDINGS[source], 0].add((lane, end % MOODS))
                else:
                    terms[self._source(source), lane ^ end].add((lane, MOODS))
        self._combine(terms, target, encounter)
        return target

    def _apply(self, view: View, target: Rows, source: Rows, encounter: int = NOWHERE) -> None:
        terms = defaultdict(set)
        for lane, end in view:
            terms[source, lane ^ end].add((lane, MOODS))
        self._combine(terms, target, encounter)

    def _combine(
        self, terms: Mapping[tuple[Rows, int], set[tuple[int, int]]], target: Rows, encounter: int
    ) -> None:
        for index, (source, swap) in enumerate(sorted(terms)):
            self._emit(Op.IMPROVE if index else Op.SET, target, source, encounter, swap=swap)
            self._program.masks[-1] = terms[source, swap]

    def _source(self, source: Source) -> Rows:
        if source not in self._rows:
            self._rows[source] = self._work_out(source)
        return self._rows[source]

    def _work_out(self, source: Source) -> Rows:
        match source:
            case Resolved(hurried, None):
                return Rows(Area.HURRIED_VALUES if hurried else Area.VALUES)
            case Resolved(hurried, int(encounter)):
                return Rows(Area.NEXT_VALUES + encounter, hurried * (self._layout.cells + 1))
            case ShuffleBack(Rest((), hurried, None, int(encounter))):
                solved = self._source(Resolved(hurried, encounter))
                return self._emit(Op.SHUFFLE_BACK, self._reserve(), solved, encounter)
            case ShuffleBack(rest):
                return self._emit(Op.SHUFFLE_BACK, self._reserve(), self._table(rest))
            case Peek():
                return self._peek(self._peeks[source])
        return self._draw(AS_IT_IS, ZERO)

    def _peek(self, ways: Ways) -> Rows:
        """Seeing a card, the player takes the better of revealing it and of the ways that avoid it."""
        view = frozenset((lane, end) for lane in ways for to, end in ways[lane] if to is Reveal.PEEKED)
        avoiding = {lane: [way for way in ways[lane] if way[0] is not Reveal.PEEKED] for lane in ways}
        floor = self._best(avoiding, self._reserve()) if any(avoiding.values()) else ZERO
        if not view:
            return floor
        return self._draw(AS_IT_IS if view == {(lane, lane) for lane in ways} else view, floor)

    def _draw(self, view: View, floor: Rows) -> Rows:
        revealed = self._revealed(view).offset
        return self._emit(
            Op.DRAW, self._reserve(), self._arrivals(view), floor=floor.offset, revealed=revealed
        )

    def _revealed(self, view: View) -> Rows:
        """A register for each kind of encounter, with the value of revealing it."""
        if view not in self._rows:
            plain = None if view == AS_IT_IS else self._revealed(AS_IT_IS)
            self._rows[view] = register(self._registers)
            for encounter, target in enumerate([self._reserve() for _ in self._encounters]):
                if plain is None:
                    effect = Rest(self._encounters[encounter].steps, encounter=encounter)
                    self._best(self._carry_out(effect), target, encounter)
                else:
                    self._apply(
                        view, target, Rows(plain.area, plain.offset + encounter * TILE_CELLS), encounter
                    )
        return self._rows[view]

    def _arrivals(self, view: View) -> Rows:
        return Rows(Area.ARRIVALS, _number(self._program.views, view) * self._layout.arrival_rows)

    def _table(self, rest: Rest) -> Rows:
        return Rows(Area.TABLES, _number(self._program.tables, rest) * self._layout.cells)

    def _reserve(self) -> Rows:
        self._registers += 1
        return register(self._registers - 1)

    def _emit(self, op: Op, target: Rows, source: Rows, encounter: int = NOWHERE, **more: int) -> Rows:
        self._program.code.append(Instruction(op, *target, *source, encounter, **more))
        self._program.masks.append(set())
        return target


def _number(known: list[Item], item: Item) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)
