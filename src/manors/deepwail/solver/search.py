"""The value of any state of the rules, from the positions that a solution holds."""

from manors.deepwail.game import Rules
from manors.deepwail.solver.solution import Solution
from manors.deepwail.state import Action, Draw, State

MOST_SEARCHED = 3000  # Past so many positions, an estimate follows only the first option of each choice.


class Search:
    """Plays the rules forward to positions that the solution holds: through choices, peeks and one reveal.

    `trusted` says whether a stored value will do. An estimate's does only after a card from the real deck.
    """

    def __init__(self, rules: Rules, solution: Solution) -> None:
        self._rules, self._solution = rules, solution
        self._kinds = solution.problem.kind_of_card
        self._known: dict[tuple[State, bool], float] = {}

    def worth(self, state: State, action: Action, trusted: bool) -> float:
        return self.value(self._rules.play(state, action).after, trusted)

    def value(self, state: State, trusted: bool) -> float:
        if not (state.started or state.drawing):
            return sum(state.scores) + self._solution.at_opening(state)
        if trusted and not (state.drawing or state.steps) and state.peeked is None:
            stored = self._solution.at_decision(state)
            if stored is not None:
                return sum(state.scores) + stored
        known = self._known.get((state, trusted))
        if known is None:
            known = self._known[state, trusted] = self._look_ahead(state, trusted)
        return known

    def _look_ahead(self, state: State, trusted: bool) -> float:
        rules = self._rules
        if not state.drawing:
            if not self._solution.exact and len(self._known) > MOST_SEARCHED:
                return self.worth(state, rules.actions(state)[0], trusted)
            return max(self.value(move.after, trusted) for move in rules.moves(state))
        trusted = trusted or state.drawing is Draw.REVEAL
        alike: dict[int, tuple[int, float]] = {}
        for card, chance in rules.outcomes(state):
            first, sooner = alike.get(self._kinds[card], (card, 0))
            alike[self._kinds[card]] = (first, sooner + chance)
        return sum(
            chance * self.value(rules.draw(state, card).after, trusted) for card, chance in alike.values()
        )
