"""The value of any state in a round, from the positions that the solved round holds."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import TypeVar

from manors.deepwail.game import Rules
from manors.deepwail.solver.model import MOODS, Detail, Encoding, coarse
from manors.deepwail.solver.solution import Round
from manors.deepwail.solver.space import NOWHERE
from manors.deepwail.solver.turn import Ending, Resolved, Rest, Scene, Turn, Way
from manors.deepwail.state import Action, Draw, State

# Moves of the rules for one answer. Past that it may take as many again, for a search that stops short.
MOST_MOVES = {Detail.EXACT: 10_000, Detail.ROUGH: 3_000, Detail.COARSE: 200}

Answer = TypeVar("Answer")

_turn = lru_cache(16)(Turn)


class _OutOfMoves(Exception):
    pass


class Search:
    """Plays the rules forward to positions that the round holds: through choices, peeks and one reveal.

    Ask it within `bounded`. An estimate's stored values are *trusted* only after a card from the real deck.
    """

    def __init__(self, rules: Rules, encoding: Encoding, solved: Round, constant: float) -> None:
        self._rules, self._encoding, self._round, self._constant = rules, encoding, solved, constant
        self._layout = solved.sweep.layout
        self._is_exact = solved.detail is Detail.EXACT
        self._known: dict[tuple[State, bool, float], float] = {}
        self._depth = self._moves_left = math.inf
        self.is_complete = True

    def bounded(self, question: Callable[[], Answer]) -> Answer:
        """If the whole search takes too many moves, the deepest one that does not."""
        most = self._moves_left = MOST_MOVES[self._round.detail]
        with suppress(_OutOfMoves):
            return question()
        self.is_complete = False
        self._depth, self._moves_left = 0, math.inf
        answer = question()
        self._moves_left = most
        with suppress(_OutOfMoves):
            for self._depth in count(1):
                answer = question()
        return answer

    def value(self, state: State) -> float:
        return self._constant + self._value(state, self._is_exact, self._depth + 1)

    def worth(self, state: State, action: Action) -> float:
        return self._constant + self._value(
            self._rules.play(state, action).after, self._is_exact, self._depth
        )

    def _value(self, state: State, trusted: bool, depth: float) -> float:
        if not (state.started or state.drawing):
            return self._ending(state.scores[-1], self._encoding.lane(state))
        if trusted and not (state.drawing or state.steps) and state.peeked is None:
            stored = self._stored(state, state.hurried, self._encoding.lane(state))
            if stored is not None:
                return stored
        known = self._known.get((state, trusted, depth))
        if known is None:
            known = self._known[state, trusted, depth] = self._look_ahead(state, trusted, depth)
        return known

    def _look_ahead(self, state: State, trusted: bool, depth: float) -> float:
        rules, reveals = self._rules, state.drawing is Draw.REVEAL
        if not reveals:
            if depth == 0:
                return self._guess(state)
            depth -= 1
        if not state.drawing:
            moves = rules.moves(state)
            self._spend(len(moves))
            return max(self._value(move.after, trusted, depth) for move in moves)
        alike: dict[int, tuple[int, float]] = {}
        for card, chance in rules.outcomes(state):
            kind = self._encoding.kind_of_card[card]
            first, sooner = alike.get(kind, (card, 0))
            alike[kind] = (first, sooner + chance)
        self._spend(len(alike))
        return sum(
            chance * self._value(rules.draw(state, card).after, trusted or reveals, depth)
            for card, chance in alike.values()
        )

    def _spend(self, moves: int) -> None:
        self._moves_left -= moves
        if self._moves_left < 0:
            raise _OutOfMoves

    def _guess(self, state: State) -> float:
        """As if no card were known, and what is left of the effect did nothing to the deck."""
        turn = _turn(self._layout.space.model, Scene(state.current is None, False, False))
        ways = turn.ways(Rest(coarse(state.steps), state.hurried), self._encoding.lane(state))
        self._spend(len(ways) // 4)  # A lookup is quicker than a move.
        return max(self._at_the_end_of(way, state) for way in ways)

    def _at_the_end_of(self, way: Way, state: State) -> float:
        source, lane = way
        if isinstance(source, Resolved):
            stored = self._stored(state, source.hurried, lane)
            return self._stored(state, False, lane) or 0 if stored is None else stored
        return self._ending(self._rules.escaping_score(state) if source is Ending.ESCAPE else 0, lane)

    def _ending(self, score: int, lane: int) -> float:
        payoff: float = self._round.payoffs.item(score, lane % MOODS)
        return payoff

    def _stored(self, state: State, hurried: bool, lane: int) -> float | None:
        """None for a hurry that only an ability can cause."""
        layer, pile, top, extra_ep = self._layout.space.locate(state, self._encoding.encounter_kinds)
        row = self._layout.rows.item(pile, top, int(hurried))
        if row == NOWHERE:
            return None
        return self._round.sweep.value(layer, row, lane) + extra_ep * self._round.counts_ep
