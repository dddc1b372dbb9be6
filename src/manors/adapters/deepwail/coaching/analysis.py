"""What the coach's workers do. Each process keeps the rounds that it solved last, within a bound."""

import pickle
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from manors.adapters.deepwail.coaching import stored_review
from manors.adapters.deepwail.coaching.advice import AdviceJson, advice_json
from manors.adapters.deepwail.coaching.review import ReviewJson, forced_moves, review_json
from manors.adapters.deepwail.dealing import top_card
from manors.adapters.deepwail.playthrough import Playthrough
from manors.deepwail import balance
from manors.deepwail.cards import Deck
from manors.deepwail.coach import Coach
from manors.deepwail.game import Rules
from manors.deepwail.review import review as review_moves
from manors.deepwail.solver import Curve, Progress, Solver
from manors.deepwail.state import Move, State
from manors.tables.adapter import Seat

ROUNDS_BYTES = 260_000_000  # Two rounds of the first built-in deck, which a settled goal needs.


class Question(NamedTuple):
    """A game for the coach, in the form that is quickest to send to a worker."""

    folder: Path
    pickled_deck: bytes
    characters: tuple[str, str]
    calm_between_rounds: bool
    target: int | None

    @classmethod
    def of(cls, folder: Path, rules: Rules, target: int | None = None) -> Self:
        return cls(folder, _pickled(rules.deck), rules.setup.characters, rules.calm_between_rounds, target)


@lru_cache(maxsize=64)
def _pickled(deck: Deck) -> bytes:
    return pickle.dumps(deck)


@cache
def _solver(folder: Path) -> Solver:
    return Solver(folder, ROUNDS_BYTES)


@lru_cache(maxsize=64)
def _rules(question: Question) -> Rules:
    return Rules(pickle.loads(question.pickled_deck), question.characters, question.calm_between_rounds)


def _coach(question: Question, progress: Progress) -> Coach:
    return Coach(_solver(question.folder), _rules(question), question.target, progress)


def solve(question: Question, progress: Progress) -> None:
    _coach(question, progress)


def curve(question: Question, progress: Progress) -> Curve:
    return _solver(question.folder).curve(_rules(question), progress)


def advise(question: Question, state: State, progress: Progress) -> AdviceJson:
    coach = _coach(question, progress)
    return advice_json(coach.rules, state, coach.advise(state, progress))


def play(question: Question, secret: bytes, most_moves: int, progress: Progress) -> int | None:
    """What the coach scores on a table's shuffles, which it sees no sooner than a player. None if endless."""
    coach = _coach(question, progress)
    rules, moves = coach.rules, list[Move]()
    state = rules.start()
    while not rules.is_over(state):
        if len(moves) == most_moves:
            return None
        if state.drawing:
            moves.append(rules.draw(state, top_card(secret, moves)))
        else:
            moves.append(rules.play(state, coach.best(state, progress)))
        state = moves[-1].after
    return sum(state.scores)


def study(question: Question, progress: Progress) -> balance.PairReport:
    return balance.study(_coach(question, lambda _: progress(0)), progress)  # Solving is the least part.


def review(
    question: Question, playthrough: Playthrough, seats: Sequence[Seat], progress: Progress
) -> tuple[ReviewJson, bytes]:
    """The review, and the form in which to store it."""
    account = review_moves(_coach(question, progress), playthrough.moves, forced_moves(playthrough), progress)
    return review_json(account, playthrough, seats), stored_review.to_bytes(account)


def stored_review_json(
    playthrough: Playthrough, seats: Sequence[Seat], stored: bytes, progress: Progress
) -> ReviewJson | None:
    """None if `stored` cannot be read."""
    account = stored_review.from_bytes(stored, playthrough)
    return None if account is None else review_json(account, playthrough, seats)
