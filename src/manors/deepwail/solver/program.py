"""The ways of a turn as vector code, written for one deck and pair.

A position is worth the best of its ways, and each way reads one lane of some source. So the ways of all the
lanes come to a few shuffles of each source, and the highest of those. Each tile has two routines: one values
deciding in its cells, and the other arriving in them, which may set off a location's effect.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import cache, reduce
from typing import NamedTuple, TypeVar, assert_never

from manors.deepwail.solver.layout import Layout, Tile
from manors.deepwail.solver.model import DECK_WORDS, EXHAUSTED, Steps, TooLarge, says
from manors.deepwail.solver.routine import LAYER, PAYOFFS, ROWS, STEP, TILE, ZERO, Routine, Value
from manors.deepwail.solver.space import NOWHERE
from manors.deepwail.solver.turn import (
    Ending,
    Peek,
    Rescore,
    Resolved,
    Rest,
    Reveal,
    Scene,
    ShuffleBack,
    Source,
    Turn,
    Way,
)

Item = TypeVar("Item")
Ways = Mapping[int, Iterable[Way]]  # By lane.
View = frozenset[tuple[int, int]]
"""After a peek, the lanes in which each lane can go on to reveal that card."""
AS_IT_IS: View = frozenset()  # Each lane in its own.


class LayerField(IntEnum):
    """A layer's record. Rows are counted from the start of a sweep's memory, where the arrivals are."""

    VALUES = 0
    TABLES = 1
    ENCOUNTERS_LEFT = 2
    EP = 3  # Of the encounters that are out.
    BY_KIND = 4  # For each kind of encounter the layer that it leads to, and then for each how many are left.


class TileField(IntEnum):
    CELLS = 0  # Where `Routine` looks for it.
    FIRST = 1
    HURRIED = 2
    ARRIVAL = 3


class RoutineCall(NamedTuple):
    routine: int
    tile: tuple[int, int, int, int]  # By `TileField`.


class Program:
    """The routines, and the calls that solve a layer. Calls `heartbeat` as it goes. Raises `TooLarge`."""

    def __init__(self, layout: Layout, most_instructions: float, heartbeat: Callable[[], None]) -> None:
        self.layout = layout
        self.turn = cache(lambda scene: Turn(layout.space.model, scene))
        self.views = [AS_IT_IS]
        self.tables: list[Rest] = []
        """What an effect leads to in another cell of its layer. That is solved later, in another pass."""
        self._most_instructions, self._heartbeat = most_instructions, heartbeat
        known = None
        while known != (len(self.views), len(self.tables)):  # A tile also writes what later tiles ask for.
            known = (len(self.views), len(self.tables))
            self._write()

    def _write(self) -> None:
        self.routines: list[Routine] = []
        layout = self.layout
        deciding = cache(lambda scene, stores_hurry: self._add(_Writer(self, scene).deciding(stores_hurry)))
        arriving = cache(lambda scene, effect: self._add(_Writer(self, scene).arriving(effect)))

        def calls(tile: Tile, is_last_layer: bool) -> list[RoutineCall]:
            size, hurried = tile.pile_size, int(layout.hurried_row[tile.first])
            record = (tile.cells, tile.first, hurried, int(layout.arrival_row[tile.first]))
            scene = Scene(size == 0, size > 1, is_last_layer and size == layout.fullest)
            routines = [deciding(scene, hurried != NOWHERE)]
            if size:
                deck_is_empty = scene.deck_is_empty and says(tile.effect, *DECK_WORDS)
                routines.append(arriving(Scene(False, size > 1, deck_is_empty), tile.effect))
            return [RoutineCall(routine, record) for routine in routines]

        self.calls = [call for tile in layout.tiles for call in calls(tile, False)]
        self.last_layer_calls = [call for tile in layout.tiles for call in calls(tile, True)]

    def _add(self, routine: Routine) -> int:
        self.check_room(routine)
        self.routines.append(routine)
        return len(self.routines) - 1

    def check_room(self, routine: Routine) -> None:
        self._heartbeat()
        if len(routine) + sum(map(len, self.routines)) > self._most_instructions:
            raise TooLarge


class _Writer:
    """Writes one routine."""

    def __init__(self, program: Program, scene: Scene) -> None:
        self._program, self._layout, self._scene = program, program.layout, scene
        self._turn = program.turn(scene)
        self._encounters = self._layout.space.model.encounters
        self._lanes = range(self._layout.space.model.lanes)
        self._code = code = Routine(len(self._lanes))
        self._cell = code.plus(code.whole(TILE, TileField.FIRST), STEP)
        self._values: dict[Source | int, Value] = {}
        self._peeks: dict[Peek, dict[int, frozenset[Way]]] = defaultdict(dict)

    def deciding(self, stores_hurry: bool) -> Routine:
        code = self._code
        decisions = {hurried: self._decide(hurried) for hurried in (False, True)[: 1 + stores_hurry]}
        tables = {rest: self._carry_out(rest) for rest in self._program.tables if not self._scene.at_entrance}
        blocks = {
            row: self._carry_out(Rest(self._encounters[kind].steps))
            for kind, row in self._layout.encounter_rows.items()
        }
        for ways in (*decisions.values(), *tables.values(), *blocks.values()):
            self._note_peeks(way for lane in ways.values() for way in lane)
        self._values[Resolved(True, None)] = ZERO  # Without a row for it, nothing reads a hurry in this tile.
        for hurried, ways in decisions.items():
            value = self._values[Resolved(hurried, None)] = self._best(ways)
            code.store(self._own_row(hurried), value)
        for row, ways in blocks.items():
            code.store(code.at(self._own_row(False), row), self._best(ways))
        for rest, ways in tables.items():
            code.raise_to(code.at(self._table(rest), self._cell), self._best(ways))
        if self._scene.at_entrance:
            code.store(code.at(self._own_row(False), 1), self._value(Reveal.UNSEEN))
        return code

    def arriving(self, effect: Steps) -> Routine:
        code = self._code
        ways = self._carry_out(Rest(effect))
        self._note_peeks(way for lane in ways.values() for way in lane)
        value = self._best(ways)
        row = code.plus(code.whole(TILE, TileField.ARRIVAL), STEP)
        for view in self._program.views:
            code.store(code.at(self._arrivals(view), row), self._seen(view, value))
        return code

    # Ways

    def _decide(self, hurried: bool) -> Ways:
        return {lane: self._turn.decide(lane, hurried) for lane in self._lanes}

    def _carry_out(self, rest: Rest) -> Ways:
        """A character is exhausted while their ability is carried out."""
        acting = 0 if rest.character is None else EXHAUSTED[rest.character]
        return {lane: self._turn.ways(rest, lane) for lane in self._lanes if lane & acting == acting}

    def _note_peeks(self, ways: Iterable[Way]) -> None:
        """A peek is worked out only for the lanes in which it can happen."""
        for source, lane in ways:
            if isinstance(source, Peek) and lane not in self._peeks[source]:
                self._peeks[source][lane] = self._turn.ways(source.rest, lane, True)
                self._note_peeks(self._peeks[source][lane])

    # Values

    def _best(self, ways: Ways) -> Value:
        """Each lane's best way."""
        pairs = defaultdict(list)
        for lane, options in ways.items():
            for source, end in options:
                pairs[source].append((lane, end))
        self._program.check_room(self._code)
        sources = sorted(pairs, key=repr)  # The order of a set would differ from run to run.
        return self._code.best([self._seen(pairs[source], self._value(source)) for source in sources])

    def _seen(self, pairs: Iterable[tuple[int, int]], value: Value) -> Value:
        """For each lane, the best of the lanes of `value` that it is paired with."""
        if pairs is AS_IT_IS:
            return value
        ends: list[list[int]] = [[] for _ in self._lanes]
        for lane, end in sorted(pairs):
            ends[lane].append(end)
        shuffles = [
            [each[min(turn, len(each) - 1)] if each else len(ends) for each in ends]
            for turn in range(max(map(len, ends)))
        ]
        return self._code.best([self._code.shuffle(value, lanes) for lanes in shuffles])

    def _value(self, source: Source) -> Value:
        if source not in self._values:
            self._values[source] = self._work_out(source)
        return self._values[source]

    def _work_out(self, source: Source) -> Value:
        code = self._code
        match source:
            case Ending.LOSE:
                return code.load(code.at(PAYOFFS, self._banked()))
            case Ending.LEAVE | Ending.ESCAPE:
                ep = self._layout.leaving_ep if source is Ending.LEAVE else self._layout.escaping_ep
                points = code.plus(code.whole(code.entry(ep, self._cell)), code.whole(LAYER, LayerField.EP))
                return code.load(code.at(PAYOFFS, code.at_least(points, self._banked())))
            case Reveal.UNSEEN | Reveal.PEEKED:
                return self._draw(AS_IT_IS, ZERO)
            case Resolved(hurried, encounter):
                if encounter is None:
                    return code.load(self._own_row(hurried))
                return code.load(code.at(self._next_layer(encounter, hurried), self._cell))
            case ShuffleBack(rest):
                return self._shuffle_back(self._going_on(rest))
            case Rescore(word, amount, rest):
                rows = self._going_on(rest)
                cells, shares = (code.entry(each, self._cell) for each in self._layout.rescored(word, amount))
                values = [code.load(code.at(rows, code.whole(cells, side))) for side in (0, 1)]
                return code.add(*(code.times(values[side], code.real(shares, side)) for side in (0, 1)))
            case Peek():
                return self._peek(self._peeks[source])
            case _:
                assert_never(source)

    def _banked(self) -> Value:
        code, banked = self._code, self._layout.banked
        return "0" if banked is None else code.whole(code.entry(banked, self._cell))

    def _shuffle_back(self, rows: Value) -> Value:
        code, cells = self._code, self._layout.shuffled_back
        choices = [code.whole(code.entry(cells, self._cell), choice) for choice in range(cells.shape[1])]
        return code.best([code.load(code.at(rows, cell)) for cell in choices])

    def _peek(self, ways: Ways) -> Value:
        """Seeing a card, the player takes the better of revealing it and of the ways that avoid it."""
        view = frozenset((lane, end) for lane in ways for to, end in ways[lane] if to is Reveal.PEEKED)
        avoiding = {lane: [way for way in ways[lane] if way[0] is not Reveal.PEEKED] for lane in ways}
        floor = self._best(avoiding)
        if not view:
            return floor
        return self._draw(AS_IT_IS if view == {(lane, lane) for lane in ways} else view, floor)

    def _draw(self, view: View, floor: Value) -> Value:
        """The mean over the deck of the better of `floor` and revealing that card."""
        code, layout = self._code, self._layout
        pile = code.whole(code.entry(layout.pile, self._cell))
        copies, arrivals = code.entry(layout.in_deck, pile), code.entry(layout.next_arrival, pile)
        cards = [
            (code.load(code.at(self._arrivals(view), code.whole(arrivals, top))), code.real(copies, top))
            for top in range(layout.in_deck.shape[1])
        ]
        left = LayerField.BY_KIND + len(self._encounters)
        cards += [
            (self._seen(view, self._revealed(kind)), code.real(LAYER, left + kind))
            for kind in range(len(self._encounters))
        ]
        total = reduce(code.add, [code.times(code.best([value, floor]), count) for value, count in cards])
        locations = code.real(code.entry(layout.locations_left, pile))
        return code.times(total, code.one_over_sum(locations, code.real(LAYER, LayerField.ENCOUNTERS_LEFT)))

    def _revealed(self, encounter: int) -> Value:
        if row := self._layout.encounter_rows.get(encounter):
            code = self._code
            return code.load(code.at(code.at(self._next_layer(encounter, False), row), self._cell))
        if encounter not in self._values:
            effect = Rest(self._encounters[encounter].steps, encounter=encounter)
            self._values[encounter] = self._best(self._carry_out(effect))
        return self._values[encounter]

    # Addresses

    def _layer(self, field: int) -> Value:
        return self._code.at(ROWS, self._code.whole(LAYER, field))

    def _own_row(self, hurried: bool) -> Value:
        code = self._code
        row = code.plus(code.whole(TILE, TileField.HURRIED), STEP) if hurried else self._cell
        return code.at(self._layer(LayerField.VALUES), row)

    def _next_layer(self, encounter: int, hurried: bool) -> Value:
        """Where an encounter can hurry, every cell has a hurried row."""
        return self._code.at(self._layer(LayerField.BY_KIND + encounter), hurried * (self._layout.cells + 1))

    def _going_on(self, rest: Rest) -> Value:
        """The rows with the value of the rest of an effect, in each cell."""
        if rest.steps or rest.encounter is None:
            return self._table(rest)
        return self._next_layer(rest.encounter, rest.hurried)

    def _arrivals(self, view: View) -> Value:
        return self._code.at(ROWS, _number(self._program.views, view) * self._layout.arrival_rows)

    def _table(self, rest: Rest) -> Value:
        first = _number(self._program.tables, rest) * self._layout.cells
        return self._code.at(self._layer(LayerField.TABLES), first)


def _number(known: list[Item], item: Item) -> int:
    if item not in known:
        known.append(item)
    return known.index(item)
