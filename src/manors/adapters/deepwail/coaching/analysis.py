"""The coach's work that is too slow for the server's own process. Each function runs in a worker."""

from collections.abc import Callable
from pathlib import Path

from manors.adapters.deepwail.coaching.review import review_json
from manors.adapters.deepwail.playthrough import Playthrough
from manors.deepwail.balance import PairReport, study
from manors.deepwail.coach import Advice, Coach
from manors.deepwail.game import Rules
from manors.deepwail.solver import cache
from manors.deepwail.solver.problem import Problem
from manors.deepwail.state import State
from manors.tables.adapter import Json, Refused

Progress = Callable[[float], None]


def stored_coach(rules: Rules, folder: Path) -> Coach | None:
    names = [character.name for character in rules.characters]
    return Coach.cached(rules.deck, names, rules.calm_between_rounds, folder)


def _coach(rules: Rules, folder: Path) -> Coach:
    coach = stored_coach(rules, folder)
    if coach is None:
        raise Refused("unavailable", "The coach has mislaid its work. It will try again.")
    return coach


def solve(rules: Rules, folder: Path, progress: Progress) -> None:
    try:
        if stored_coach(rules, folder) is None:
            cache.solve(Problem.of(rules), folder, progress)
    except OSError as error:
        raise Refused(
            "unavailable", "The coach cannot keep its work: the server's disk is full or read-only."
        ) from error


def advise(rules: Rules, state: State, folder: Path, _: Progress) -> Advice:
    return _coach(rules, folder).advise(state)


def review(playthrough: Playthrough, names: list[str], folder: Path, _: Progress) -> Json:
    return review_json(_coach(playthrough.book, folder), playthrough, names)


def balance(rules: Rules, folder: Path, progress: Progress) -> PairReport:
    return study(_coach(rules, folder), progress)
