"""The value of any state in a round, from the positions that the solved round holds."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from typing import TypeVar

from manors.deepwail.effects import Word
from manors.deepwail.game import Rules
from manors.deepwail.solver.model import MOODS, Detail, Encoding, coarse
from manors.deepwail.solver.solution import Round
from manors.deepwail.solver.sweep import Sweep
from manors.deepwail.solver.turn import Ending, Resolved, Rest, Scene, Source, Turn
from manors.deepwail.state import Act, Action, Draw, State

# Moves of the rules for one answer. Past that it may take as many again, for a search that stops short.
MOST_MOVES = {Detail.EXACT: 10_000, Detail.ROUGH: 3_000, Detail.COARSE: 200}

_FORGETTING = (Act.LEAVE, Word.ESCAPE, Word.SHUFFLE)  # Where they lead, no card is known.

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
        self._is_exact = solved.sweep.detail is Detail.EXACT
        self._known: dict[tuple[State, bool, float], float] = {}
        self._known_forgetting: dict[tuple[State, Action, bool, float], float] = {}
        self._depth = self._moves_left = math.inf
        self.is_complete = True

    def bounded(self, question: Callable[[], Answer]) -> Answer:
        """If the whole search takes too many moves, the deepest one that does not."""
        most = self._moves_left = MOST_MOVES[self._round.sweep.detail]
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
        if trusted:
            stored = self._round.sweep.stored(state, self._encoding, self._round.counts_ep)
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
            return self._best_worth(state, trusted, depth)
        if not self._is_exact and len(state.peeking) > 1 and state.peeking[0] >= len(state.known):
            state = state._replace(peeking=state.peeking[:1])  # One new card, as the stored values take it.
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

    def _best_worth(self, state: State, trusted: bool, depth: float) -> float:
        """An action that forgets the known cards is worked out once for all that a peek can show."""
        actions, unknowing = self._rules.actions(state), state.knowing(())
        self._spend(len(actions))
        worths = []
        for action in actions:
            key = (unknowing, action, trusted, depth) if action.kind in _FORGETTING else None
            if key is None or (worth := self._known_forgetting.get(key)) is None:
                worth = self._value(self._rules.after(state, action), trusted, depth)
                if key is not None:
                    self._known_forgetting[key] = worth
            worths.append(worth)
        return max(worths)

    def _spend(self, moves: int) -> None:
        self._moves_left -= moves
        if self._moves_left < 0:
            raise _OutOfMoves

    def _guess(self, state: State) -> float:
        """As if no card were known, and what is left of the effect did nothing to the deck or the score."""
        sweep, lane = self._round.sweep, self._encoding.lane(state)
        if not isinstance(sweep, Sweep):  # A graph lacks only the states that no game comes to.
            return self._ending(self._rules.leaving_score(state), lane)
        turn = _turn(sweep.layout.space.model, Scene(state.current is None, False, False))
        ways = turn.ways(Rest(coarse(state.steps), state.hurried), lane)
        self._spend(len(ways) // 4)  # A lookup is quicker than a move.

        def at_the_end(source: Source, lane: int) -> float:
            if not isinstance(source, Resolved):
                return self._ending(
                    self._rules.escaping_score(state) if source is Ending.ESCAPE else state.banked, lane
                )
            stored = partial(sweep.in_lane, state, self._encoding, self._round.counts_ep, lane=lane)
            return (stored(False) or 0) if (value := stored(source.hurried)) is None else value

        return max(at_the_end(*way) for way in ways)

    def _ending(self, score: int, lane: int) -> float:
        payoff: float = self._round.payoffs.item(score, lane % MOODS)
        return payoff
