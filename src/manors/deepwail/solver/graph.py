"""Solves a round over every state that the rules can reach, which only a small deck allows.

It is for the words that give a position more to remember than the kernel's piles and lanes can hold.
"""

from collections.abc import Callable, Iterator
from itertools import groupby, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from manors.deepwail.solver.model import MOODS, Detail, Encoding, Model, TooLarge
from manors.deepwail.solver.sweep import CALL_WORK, SLICE_WORK, BaseSweep
from manors.deepwail.state import State

MOST_STATES = 150_000  # The rules take some seconds to list them.
MOST_POSITIONS = 80_000  # Of the cards and characters alone. With more, there are too many states to try.
STATE_BYTES = 600
EDGE_WORK = 40
STATES_BETWEEN_HEARTBEATS = 2_000
SETTLED = 1e-8


class _Level(NamedTuple):
    """States that lead only to earlier levels, but for cycles. Each has a run of edges, from its `starts`."""

    states: NDArray[np.intp]
    starts: NDArray[np.intp]
    leads_to: NDArray[np.intp]
    chances: NDArray[np.float64] | None  # None where the player chooses.


class Graph:
    """Raises `TooLarge`."""

    detail = Detail.EXACT

    def __init__(self, model: Model, heartbeat: Callable[[], None]) -> None:
        if model.positions > MOST_POSITIONS:
            raise TooLarge
        self.most_ep, self.rules = model.ceiling, model.rules()
        moods = [(first, second) for second, first in product((False, True), repeat=2)]
        states = [self.rules.start()._replace(terrified=mood) for mood in moods]
        self.numbers = {state: number for number, state in enumerate(states)}
        edges: list[list[tuple[int, float]]] = []
        for state in states:  # It grows as it is read.
            edges.append([])
            for after, chance in self._next(state):
                number = self.numbers.setdefault(after, len(states))
                if number == len(states):
                    states.append(after)
                edges[-1].append((number, chance))
            if len(states) > MOST_STATES:
                raise TooLarge
            if len(edges) % STATES_BETWEEN_HEARTBEATS == 0:
                heartbeat()
        self.endings = np.array(
            [
                (n, state.scores[0], moods.index(state.terrified))
                for n, state in enumerate(states)
                if state.scores
            ]
        ).T
        heights, self.has_cycles = _heights([[number for number, _ in each] for each in edges])

        def place(number: int) -> tuple[int, bool]:
            return heights[number], bool(states[number].drawing)

        going_on = sorted((number for number, each in enumerate(edges) if each), key=place)
        self.levels = [_level(list(group), edges, draws) for (_, draws), group in groupby(going_on, place)]
        self.pass_work = EDGE_WORK * sum(map(len, edges)) + CALL_WORK * len(self.levels)
        self.nbytes = STATE_BYTES * len(states)

    def _next(self, state: State) -> Iterator[tuple[State, float]]:
        rules = self.rules
        if state.drawing:
            for card, chance in rules.outcomes(state):
                after = rules.draw(state, card).after
                yield after._replace(discards=()) if after.discards else after, chance
        elif not state.scores:
            yield from ((move.after, 1.0) for move in rules.moves(state))


class GraphSweep(BaseSweep):
    def __init__(self, graph: Graph) -> None:
        super().__init__(graph.detail, graph.most_ep, 8 * len(graph.numbers), graph.pass_work)
        self._graph = graph

    def run(self, payoffs: NDArray[np.floating]) -> Iterator[float]:
        graph = self._graph
        self._values = values = np.zeros(len(graph.numbers))
        ending, score, mood = graph.endings
        values[ending] = payoffs[score, mood]
        self.work, reported = 0, 0
        for _ in range(self.most_passes):
            before = values.copy()
            for states, starts, leads_to, chances in graph.levels:
                if chances is None:
                    values[states] = np.maximum.reduceat(values[leads_to], starts)
                else:
                    values[states] = np.add.reduceat(values[leads_to] * chances, starts)
            self.work += graph.pass_work
            self.settled = not graph.has_cycles or bool(np.all(values <= before * (1 + SETTLED)))
            if self.settled or self.is_overworked:
                break
            if self.work > reported + SLICE_WORK:
                reported = self.work
                yield 0.0
        yield 1.0

    @property
    def openings(self) -> list[float]:
        return [float(value) for value in self._values[:MOODS]]

    def stored(self, state: State, encoding: Encoding, counts_ep: bool) -> float | None:
        number = self._graph.numbers.get(encoding.in_model(state, self._graph.rules))
        return None if number is None else float(self._values[number])


def _level(states: list[int], edges: list[list[tuple[int, float]]], draws: bool) -> _Level:
    leads_to, chances = zip(*(edge for state in states for edge in edges[state]), strict=True)
    starts = np.cumsum([0, *(len(edges[state]) for state in states[:-1])])
    return _Level(np.array(states), starts, np.array(leads_to), np.array(chances) if draws else None)


def _heights(children: list[list[int]]) -> tuple[list[int], bool]:
    """Each state's longest way to an ending without closing a cycle, and whether there is a cycle."""
    heights, seen, has_cycles = [-1] * len(children), [False] * len(children), False
    path = [(-1, iter(range(MOODS)))]
    while path:
        state, rest = path[-1]
        child = next((each for each in rest if not seen[each]), None)
        if child is not None:
            seen[child] = True
            path.append((child, iter(children[child])))
            continue
        path.pop()
        if path:
            below = [heights[each] for each in children[state]]
            has_cycles |= -1 in below
            heights[state] = 1 + max(below, default=-1)
    return heights, has_cycles
