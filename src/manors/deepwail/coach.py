"""What each action is worth: a solution's values, reached through the real rules."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import add
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

from manors.deepwail.cards import Deck
from manors.deepwail.effects import Word
from manors.deepwail.game import LEAVE, REVEAL, Rules
from manors.deepwail.reasons import ending_risk, explain, why_no_coach
from manors.deepwail.solver import cache as solutions
from manors.deepwail.solver.problem import Problem
from manors.deepwail.solver.search import Search
from manors.deepwail.solver.solution import Solution
from manors.deepwail.state import Act, Action, State

COSTLY = 1.0  # EP. Tutor mode asks before an action that loses this much.
IMPATIENCE = 0.002  # How often estimated play breaks out of what may be an endless round.


class NoCoach(ValueError):
    """The deck has cards that no program can carry out."""


class Option(NamedTuple):
    action: Action
    worth: float
    """The expected final total after this action, with best play from then on."""
    loss: float
    """How far that is below the best action's worth. Exactly 0 for each of the best."""

    @property
    def best(self) -> bool:
        return self.loss == 0

    @property
    def costly(self) -> bool:
        return self.loss >= COSTLY


@dataclass(frozen=True, slots=True)
class Advice:
    exact: bool
    expected: float
    options: tuple[Option, ...]
    risk: float | None
    """The chance that the next card ends the round, whatever is chosen. None unless one can be revealed."""
    why: str


def _rules(deck: Deck, characters: Sequence[str] | None, calm_between_rounds: bool) -> Rules:
    if reason := why_no_coach(deck):
        raise NoCoach(reason)
    return Rules(deck, characters, calm_between_rounds)


class Coach:
    """Knows what the players know, and never the order of the deck. Make one with `solve`."""

    def __init__(self, rules: Rules, solution: Solution) -> None:
        self.rules = rules
        self.exact = solution.exact
        """False if the deck is too large to solve, or does not settle: every figure is then an estimate."""
        self.expected_score = solution.at_opening(rules.start())
        self._solution = solution
        self._can_loop = solution.problem.can_loop
        self._tie = max(1e-4, 2e-6 * self.expected_score)  # The rounding of 32-bit values.
        self._random = random.Random(0)

    @classmethod
    def solve(
        cls,
        deck: Deck,
        characters: Sequence[str] | None = None,
        calm_between_rounds: bool = False,
        cache: str | PathLike[str] | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Self:
        """Solve the game, unless the folder `cache` has it. `progress` hears of 0 to 1. Raises `NoCoach`."""
        folder = None if cache is None else Path(cache)
        if folder is not None and (coach := cls.cached(deck, characters, calm_between_rounds, folder)):
            return coach
        rules = _rules(deck, characters, calm_between_rounds)
        problem, progress = Problem.of(rules), progress or (lambda _: None)
        if folder is not None:
            with suppress(OSError):  # A full or read-only disk only means solving again next time.
                return cls(rules, solutions.solve(problem, folder, progress))
        return cls(rules, solutions.solve(problem, None, progress))

    @classmethod
    def cached(
        cls, deck: Deck, characters: Sequence[str] | None, calm_between_rounds: bool, cache: Path
    ) -> Self | None:
        """The coach of a game that `cache` holds. It never solves, and does not import numba."""
        rules = _rules(deck, characters, calm_between_rounds)
        solution = solutions.load(Problem.of(rules), cache)
        return None if solution is None else cls(rules, solution)

    def value(self, state: State) -> float:
        """The expected final total with best play, finished rounds included."""
        return self._search(state).value(state, self.exact)

    def options(self, state: State) -> tuple[Option, ...]:
        """Every legal action, in the rules' order."""
        search = self._search(state)
        worths = {action: search.worth(state, action, self.exact) for action in self.rules.actions(state)}
        most = max(worths.values(), default=0)
        return tuple(
            Option(action, worth, most - worth if most - worth > self._tie else 0.0)
            for action, worth in worths.items()
        )

    def advise(self, state: State) -> Advice:
        options = self.options(state)
        if not options:
            return Advice(self.exact, self.value(state), (), None, "")
        preferred = sorted(options, key=lambda option: _leaving_first(option.action))
        losses = {option.action: option.loss for option in preferred}
        risk = ending_risk(self.rules, state)
        why = explain(self.rules, state, losses, risk, self.exact)
        return Advice(self.exact, max(option.worth for option in options), options, risk, why)

    def best(self, state: State) -> Action:
        """One of the best actions. Of equals it leaves if it can, and spares an ability if it can."""
        search = self._search(state)
        actions = sorted(self.rules.actions(state), key=_leaving_first)
        if not actions:
            raise ValueError("There is no action to take: the game is over, or waits for a card.")
        if self._can_loop and not any(state.deck[len(self.rules.locations) :]):
            return self._best_in_a_loop(state, actions)
        enough = search.value(state, self.exact) - self._tie

        def is_best(action: Action) -> bool:
            return search.worth(state, action, self.exact) >= enough

        # An action that draws a card takes longest to work out, and is often the only one left.
        *sooner, last = [each for each in actions if self._draws(state, each) or is_best(each)] or actions
        return next(filter(is_best, sooner), last)

    def _draws(self, state: State, action: Action) -> bool:
        match action:
            case (Act.ABILITY, int(character)):
                return Word.PEEK in self.rules.ability(state, character).words
        return action == REVEAL

    def _best_in_a_loop(self, state: State, actions: list[Action]) -> Action:
        """Going round once more ties with getting on. Any fixed order of ties can loop, but chance cannot."""
        best = [option.action for option in self.options(state) if option.best]
        if not self.exact and self._random.random() < IMPATIENCE:
            best = actions
        return LEAVE if LEAVE in best else self._random.choice(best)

    def _search(self, state: State) -> Search:
        if not isinstance(state, State):
            raise TypeError(
                f"The coach is asked about a State, such as game.state, not a {type(state).__name__}."
            )
        if tuple(map(add, state.deck, state.piles)) != self.rules.start().deck:
            raise ValueError("This state has other cards than the coach's deck.")
        return Search(self.rules, self._solution)


def _leaving_first(action: Action) -> bool:
    return action != LEAVE
