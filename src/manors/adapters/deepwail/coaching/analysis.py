"""The coach's work that is too slow for the server's own process. Each function runs in a worker."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from manors.adapters.deepwail.coaching.review import review_json
from manors.adapters.deepwail.playthrough import Playthrough
from manors.deepwail.balance import PairReport, study
from manors.deepwail.coach import Advice, Coach
from manors.deepwail.game import Rules
from manors.deepwail.solver import Solver
from manors.deepwail.state import State
from manors.tables.adapter import Json, Refused

Progress = Callable[[float], None]

_solver = cache(Solver)


def stored_coach(rules: Rules, folder: Path) -> Coach | None:
    return Coach(_solver(folder), rules) if _solver(folder).is_ready(rules) else None


def _coach(rules: Rules, folder: Path) -> Coach:
    coach = stored_coach(rules, folder)
    if coach is None:
        raise Refused("unavailable", "The coach has mislaid its work. It will try again.")
    return coach


def solve(rules: Rules, folder: Path, progress: Progress) -> None:
    Coach(_solver(folder), rules, None, progress)
    if not Solver(folder).is_ready(rules):
        raise Refused(
            "unavailable", "The coach cannot keep its work: the server's disk is full or read-only."
        )


def advise(rules: Rules, state: State, folder: Path, _: Progress) -> Advice:
    return _coach(rules, folder).advise(state)


def review(playthrough: Playthrough, names: list[str], folder: Path, _: Progress) -> Json:
    return review_json(_coach(playthrough.book, folder), playthrough, names)


def balance(rules: Rules, folder: Path, progress: Progress) -> PairReport:
    return study(_coach(rules, folder), progress)
