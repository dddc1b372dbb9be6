"""A plain memoised solver. It knows the game only through the real rules, and shares nothing with ours."""

from functools import reduce
from itertools import product
from typing import Any

import numpy as np

from manors.deepwail import Deck, Rules, State
from manors.deepwail.game import ROUNDS

SETTLED = 1e-7
QUICK_STATES = 2000


def ways_on(rules: Rules, state: State) -> list[tuple[float, State]]:
    """Where each card leads, with its chance, or each action."""
    if state.drawing:
        return [(chance, rules.draw(state, card).after) for card, chance in rules.outcomes(state)]
    return [(1.0, rules.play(state, action).after) for action in rules.actions(state)]


def is_quick_to_solve(deck: Deck) -> bool:
    """A small deck that peeks and shuffles back can have a hundred times the states of another."""
    rules = Rules(deck)
    seen, unexplored = set[State](), [rules.start()]
    while unexplored and len(seen) <= QUICK_STATES:
        found = {after for _, after in ways_on(rules, unexplored.pop()) if not after.scores} - seen
        seen |= found
        unexplored += found
    return len(seen) <= QUICK_STATES


class Reference:
    """With a target, each value is an array: the chance for each total so far, up to the target itself."""

    def __init__(self, rules: Rules, target: int | None = None) -> None:
        self.rules, self.target = rules, target
        self.states: list[State] = []
        """Every state of a first round, each after those that it leads to, unless they lead back to it."""
        self._number: dict[State, int] = {}
        self._ways: dict[int, list[tuple[float, int]]] = {}
        openings = [rules.start()._replace(terrified=(a, b)) for a, b in product((False, True), repeat=2)]
        for opening in openings:
            self._explore(opening)
        self._values: list[list[Any]] = []
        at_the_end = 0.0 if target is None else np.eye(target + 1)[target]
        later = {opening.terrified: at_the_end for opening in openings}
        for _ in range(ROUNDS):
            self._values.insert(0, self._solve_round(later))
            later = {opening.terrified: self._values[0][self._number[opening]] for opening in openings}

    def value(self, state: State) -> float:
        """The expected final total, or the chance of the target."""
        value = self._values[len(state.scores)][self._number[state._replace(scores=())]]
        total = sum(state.scores)
        return float(total + value if self.target is None else value[min(total, self.target)])

    def _explore(self, state: State) -> int:
        if state in self._number:
            return self._number[state]
        number = self._number[state] = len(self._number)
        if not state.scores:
            ways = ways_on(self.rules, state)
            self._ways[number] = [(chance, self._explore(after)) for chance, after in ways]
            self.states.append(state)
        return number

    def _after(self, score: int, later: Any) -> Any:
        if self.target is None:
            return score + later
        return later[np.minimum(np.arange(self.target + 1) + score, self.target)]

    def _solve_round(self, later: dict[tuple[bool, bool], Any]) -> list[Any]:
        """One pass solves a deck without cycles. With them, values rise from 0 until they stop."""
        values = [
            self._after(state.scores[0], later[state.terrified]) if state.scores else 0 * later[False, False]
            for state in self._number
        ]
        order = [(state.drawing, *each) for state, each in zip(self.states, self._ways.items(), strict=True)]
        better: Any = max if self.target is None else np.maximum
        while True:
            before = np.array(values)
            for is_chance, number, ways in order:
                worths = [chance * values[after] for chance, after in ways]
                values[number] = sum(worths) if is_chance else reduce(better, worths)
            if np.max(values - before) <= SETTLED:
                return values
