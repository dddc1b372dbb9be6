"""A plain memoised solver. It knows the game only through the real rules, and shares nothing with ours."""

from itertools import product

from manors.deepwail import Rules, State
from manors.deepwail.game import ROUNDS

SETTLED = 1e-7


class Reference:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.states: list[State] = []
        """Every state of a first round, each after those that it leads to, unless they lead back to it."""
        self._number: dict[State, int] = {}
        self._ways: dict[int, list[tuple[float, int]]] = {}
        openings = [rules.start()._replace(terrified=(a, b)) for a, b in product((False, True), repeat=2)]
        for opening in openings:
            self._explore(opening)
        self._values: list[list[float]] = []
        later = {opening.terrified: 0.0 for opening in openings}
        for _ in range(ROUNDS):
            self._values.insert(0, self._solve_round(later))
            later = {opening.terrified: self._values[0][self._number[opening]] for opening in openings}

    def value(self, state: State) -> float:
        """The expected final total."""
        return sum(state.scores) + self._values[len(state.scores)][self._number[state._replace(scores=())]]

    def _explore(self, state: State) -> int:
        if state in self._number:
            return self._number[state]
        number = self._number[state] = len(self._number)
        if not state.scores:
            rules = self.rules
            if state.drawing:
                moves = [(chance, rules.draw(state, card)) for card, chance in rules.outcomes(state)]
            else:
                moves = [(1.0, rules.play(state, action)) for action in rules.actions(state)]
            self._ways[number] = [(chance, self._explore(move.after)) for chance, move in moves]
            self.states.append(state)
        return number

    def _solve_round(self, later: dict[tuple[bool, bool], float]) -> list[float]:
        """One pass solves a deck without cycles. With them, values rise from 0 until they stop."""
        values = [state.scores[0] + later[state.terrified] if state.scores else 0.0 for state in self._number]
        order = [(state.drawing, *each) for state, each in zip(self.states, self._ways.items(), strict=True)]
        rise = 1.0
        while rise > SETTLED:
            rise = 0.0
            for is_chance, number, ways in order:
                worths = [chance * values[after] for chance, after in ways]
                value = sum(worths) if is_chance else max(worths)
                rise, values[number] = max(rise, value - values[number]), value
        return values
