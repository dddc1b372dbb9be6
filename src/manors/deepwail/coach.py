"""What each action is worth, for the best average or for a target: the solver's values, through the rules."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from operator import add
from os import PathLike
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from manors.deepwail.cards import Deck
from manors.deepwail.effects import Word
from manors.deepwail.game import LEAVE, REVEAL, ROUNDS, Rules
from manors.deepwail.goals import NEGLIGIBLE, Prospect, checked_target
from manors.deepwail.reasons import ending_risk, explain, why_no_coach
from manors.deepwail.solver import Progress, Solver
from manors.deepwail.solver.model import MOODS, Detail, Encoding
from manors.deepwail.solver.search import Search
from manors.deepwail.solver.solution import no_progress, part
from manors.deepwail.state import Act, Action, Setup, State

# Tutor mode asks before an action that loses this much.
COSTLY = 1.0  # EP
COSTLY_CHANCE = 0.02
IMPATIENCE = 0.002  # How often play breaks out of what may be an endless round.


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


class ChanceOption(Option):
    """Its worth is the best chance of the target, from 0 to 1."""

    __slots__ = ()

    @property
    def costly(self) -> bool:
        return self.loss >= COSTLY_CHANCE


@dataclass(frozen=True, slots=True)
class Advice:
    exact: bool
    expected: float
    options: tuple[Option, ...]
    risk: float | None
    """The chance that the next card ends the round, whatever is chosen. None unless one can be revealed."""
    why: str
    prospect: Prospect | None = None
    """None without a target."""

    @property
    def in_chances(self) -> bool:
        """Whether `expected` and the options' figures are chances of the target. If not, they are EP."""
        return self.prospect is not None and self.prospect.at_stake


class _Weighed(NamedTuple):
    options: tuple[Option, ...]
    exact: bool
    prospect: Prospect | None = None


class Coach:
    """Knows what the players know, and never the order of the deck. Make one with `solve`.

    It solves a round when first asked about it, and shares its rounds with its solver's other coaches.
    """

    def __init__(
        self, solver: Solver, rules: Rules, target: int | None = None, progress: Progress | None = None
    ) -> None:
        if reason := why_no_coach(rules.deck):
            raise NoCoach(reason)
        self.rules = rules
        self.target = target = None if target is None else checked_target(target)
        self._encoding = Encoding(rules)
        self._solution = solution = solver.solution(self._encoding.model, target)
        progress, self._chances = progress or no_progress, None
        if target is not None and not solution.is_trivial(target):
            self._chances = solution.chances(target, progress)
        self._averages = solution.averages(progress)
        self.exact = self._averages.detail is Detail.EXACT
        """False if the deck is too large to solve, or does not settle: its figures are then estimates."""
        if target is not None and self._chances is not None:
            self.exact = self._chances.are_exact(target)
        self.expected_score = self._averages.by_rounds_left[ROUNDS][0]
        """Of play for the best average, whatever the target."""
        self.chance = None if target is None else self._opening_chance(rules.start(), target)
        """The best chance of the target, from the start."""
        self._tie = max(1e-4, 2e-6 * self.expected_score)  # The rounding of 32-bit values.
        self._random = random.Random(0)

    @classmethod
    def solve(
        cls,
        deck: Deck,
        characters: Sequence[str] | None = None,
        calm_between_rounds: bool = False,
        cache: str | PathLike[str] | None = None,
        progress: Progress | None = None,
        *,
        target: int | None = None,
    ) -> Self:
        """Solve the game, unless the folder `cache` has it. `progress` hears of 0 to 1. Raises `NoCoach`."""
        solver = Solver(None if cache is None else Path(cache), fewest=ROUNDS + 1)  # And their kernel.
        return cls(solver, Rules(deck, characters, calm_between_rounds), target, progress)

    def value(self, state: State, progress: Progress = no_progress) -> float:
        """With best play, the expected final total, finished rounds included, or the chance of the target."""
        self._check(state)
        if self.target is None:
            return self._average(state, progress)
        if (state.started or state.drawing) and (search := self._chance_search(state, progress)):
            return min(1.0, search.bounded(lambda: search.value(state)))
        return self._opening_chance(state, self.target)

    def options(self, state: State) -> tuple[Option, ...]:
        """Every legal action, in the rules' order."""
        return self._weigh(state, no_progress).options

    def advise(self, state: State, progress: Progress = no_progress) -> Advice:
        """`progress` hears of the solving of the state's round, if that is not in memory."""
        options, exact, prospect = self._weigh(state, progress)
        if not options:
            in_chances = prospect is not None and prospect.at_stake
            expected = self.value(state, progress) if in_chances else self._average(state, progress)
            return Advice(exact, expected, (), None, "", prospect)
        return advice_from(self.rules, state, options, exact, prospect, ending_risk(self.rules, state))

    def best(self, state: State, progress: Progress = no_progress) -> Action:
        """One of the best actions. Of equals it leaves if it can, and spares an ability if it can."""
        self._check(state)
        actions = sorted(self.rules.actions(state), key=_leaving_first)
        if not actions:
            raise ValueError("There is no action to take: the game is over, or waits for a card.")
        if self._solution.model.can_loop and not any(state.deck[len(self.rules.locations) :]):
            return self._best_in_a_loop(state, actions, progress)
        if len(actions) == 1:
            return actions[0]
        search = self._chance_search(state, progress)
        if search is None:
            average = self._average_search(state, progress)
            return average.bounded(lambda: self._first_best(average, state, actions, self._tie))
        chance = search.bounded(lambda: search.value(state))
        if 0 < chance < 1 - NEGLIGIBLE:
            return search.bounded(lambda: self._first_best(search, state, actions, NEGLIGIBLE * chance))
        best = [option.action for option in self._weigh(state, progress).options if option.best]
        return min(best, key=_leaving_first)

    def _first_best(self, search: Search, state: State, actions: list[Action], tie: float) -> Action:
        enough = search.value(state) - tie

        def is_best(action: Action) -> bool:
            return search.worth(state, action) >= enough

        # An action that draws a card takes longest to work out, and is often the only one left.
        *sooner, last = [each for each in actions if self._draws(state, each) or is_best(each)] or actions
        return next(filter(is_best, sooner), last)

    def _draws(self, state: State, action: Action) -> bool:
        match action:
            case (Act.ABILITY, int(character)):
                return Word.PEEK in self.rules.ability(state, character).words
        return action == REVEAL

    def _best_in_a_loop(self, state: State, actions: list[Action], progress: Progress) -> Action:
        """Going round once more ties with getting on. Any fixed order of ties can loop, but chance cannot.

        An estimate may wrongly prefer the loop. So may play for the average that must keep a target certain.
        """
        options, exact, prospect = self._weigh(state, progress)
        best = [option.action for option in options if option.best]
        guards = (
            prospect and prospect.certain and not prospect.at_stake and sum(state.scores) < prospect.target
        )
        if (guards or not exact) and self._random.random() < IMPATIENCE:
            best = actions
        return LEAVE if LEAVE in best else self._random.choice(best)

    def _weigh(self, state: State, progress: Progress) -> _Weighed:
        """By chances, unless every action leaves the target certain or none can reach it."""
        self._check(state)
        if self.target is None:
            return self._by_average(state, progress)
        exact = self.exact
        if self.rules.actions(state) and (search := self._chance_search(state, part(progress, 0, 0.5))):
            chances = {action: min(1.0, chance) for action, chance in self._worths(search, state).items()}
            most, least = max(chances.values()), min(chances.values())
            exact = exact and search.is_complete
        else:
            chances = {}
            most = least = self.value(state, progress)
        prospect = Prospect(self.target, most, at_stake=most > 0 and least < 1 - NEGLIGIBLE)
        if prospect.at_stake:
            return _Weighed(_options(ChanceOption, chances, NEGLIGIBLE * most), exact, prospect)
        average = self._by_average(state, part(progress, 0.5, 1))
        return _Weighed(average.options, exact and average.exact, prospect)

    def _by_average(self, state: State, progress: Progress) -> _Weighed:
        exact = self._averages.detail is Detail.EXACT
        if not self.rules.actions(state):
            return _Weighed((), exact)
        search = self._average_search(state, progress)
        return _Weighed(
            _options(Option, self._worths(search, state), self._tie), exact and search.is_complete
        )

    def _worths(self, search: Search, state: State) -> dict[Action, float]:
        actions = self.rules.actions(state)
        return search.bounded(lambda: {action: search.worth(state, action) for action in actions})

    def _average(self, state: State, progress: Progress) -> float:
        if state.started or state.drawing:
            search = self._average_search(state, progress)
            return search.bounded(lambda: search.value(state))
        later = self._averages.by_rounds_left[ROUNDS - len(state.scores)]
        return sum(state.scores) + later[self._mood(state)]

    def _average_search(self, state: State, progress: Progress) -> Search:
        solved, constant = self._solution.average_round(ROUNDS - len(state.scores), progress)
        return Search(self.rules, self._encoding, solved, sum(state.scores) + constant)

    def _chance_search(self, state: State, progress: Progress) -> Search | None:
        """None if the rounds that are over have reached the target, or have left it beyond all the EP."""
        if self.target is None or self._chances is None:
            return None
        rounds_left, need = ROUNDS - len(state.scores), self.target - sum(state.scores)
        if not 0 < need <= rounds_left * self._chances.ceiling:
            return None
        solved = self._solution.chance_round(self._chances, rounds_left, need, progress)
        return Search(self.rules, self._encoding, solved, 0)

    def _opening_chance(self, state: State, target: int) -> float:
        need = target - sum(state.scores)
        if self._chances is None:
            return float(need <= 0)
        if not state.scores:
            return min(1.0, self._chances.by_target[target])
        by_mood = self._chances.of(ROUNDS - len(state.scores), np.array([need]))[0]
        return min(1.0, float(by_mood[self._mood(state)]))

    def _mood(self, state: State) -> int:
        return self._encoding.lane(state) % MOODS

    def _check(self, state: State) -> None:
        if not isinstance(state, State):
            raise TypeError(
                f"The coach is asked about a State, such as game.state, not a {type(state).__name__}."
            )
        cards = list(map(add, state.deck, state.piles))
        for card in state.discards:
            cards[card] += 1
        if tuple(cards) != self.rules.start().deck:
            raise ValueError("This state has other cards than the coach's deck.")
        if state.setup not in (self.rules.setup, None):
            raise ValueError(
                f"This coach is for another game: it plays {_described(self.rules.setup)}, and the game has "
                f"{_described(state.setup)}. Solve it with the game's characters, in order, and house rule."
            )


def advice_from(
    rules: Rules,
    state: State,
    options: Sequence[Option],
    exact: bool,
    prospect: Prospect | None,
    risk: float | None,
) -> Advice:
    """Advice from its numbers, with its reason in words. It solves nothing."""
    kind = ChanceOption if prospect and prospect.at_stake else Option
    preferred = sorted(options, key=lambda option: _leaving_first(option.action))
    why = explain(rules, state, {option.action: option.loss for option in preferred}, risk, exact, prospect)
    expected = max(option.worth for option in options)
    return Advice(exact, expected, tuple(kind(*option) for option in options), risk, why, prospect)


def _described(setup: Setup) -> str:
    return " and ".join(setup.characters) + " with calm_between_rounds" * setup.calm_between_rounds


def _options(kind: type[Option], worths: dict[Action, float], tie: float) -> tuple[Option, ...]:
    most = max(worths.values(), default=0)
    return tuple(
        kind(action, worth, most - worth if most - worth > tie else 0.0) for action, worth in worths.items()
    )


def _leaving_first(action: Action) -> bool:
    return action != LEAVE
