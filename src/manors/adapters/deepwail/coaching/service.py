"""The server's coach. It solves nothing itself, and hands its workers only what someone has asked for."""

from enum import IntEnum
from pathlib import Path

from manors.adapters.deepwail.coaching import analysis
from manors.adapters.deepwail.coaching.advice import AdviceJson
from manors.adapters.deepwail.coaching.analysis import Question
from manors.adapters.deepwail.coaching.jobs import Jobs, Waiting
from manors.adapters.deepwail.coaching.review import ReviewJson, record_totals
from manors.adapters.deepwail.playthrough import Playthrough
from manors.deepwail.balance import PairReport
from manors.deepwail.game import Rules
from manors.deepwail.solver import Curve, Solver, key_of
from manors.deepwail.state import State
from manors.messages import msg
from manors.storage import Store
from manors.tables.adapter import Refused
from manors.tables.history import History
from manors.tables.limits import Limits

MOST_MOVES_REVIEWED = 3000
PATIENCE_SECONDS = 2.0  # How long a request waits for quick work, before it answers with the progress.
REVIEW_KEY = "review"


class _Priority(IntEnum):
    AVERAGE = 0  # No advice can be given without it.
    REVIEW = 1
    CHANCES = 2
    UNOPENED_REVIEW = 3


class Coaching:
    """Every method returns within two seconds, with a result or with the progress towards it."""

    def __init__(self, store: Store, data_dir: Path, limits: Limits) -> None:
        self._store = store
        self._folder = data_dir / "solutions"
        self._solver = Solver(self._folder)
        # Each queue has a process, so advice never waits for a solve, nor either of them for a report.
        self._advice = Jobs(limits, kept=64)
        self._solves = Jobs(limits, kept=32)
        self._reports = Jobs(limits, kept=1000)

    def solve(self, rules: Rules, target: int | None, player: str) -> Waiting | None:
        """None once advice needs no more than the round in hand."""
        if self._solver.is_ready(rules, target):
            return None
        question = Question.of(self._folder, rules, target)
        priority = _Priority.AVERAGE if target is None else _Priority.CHANCES
        return self._solves.ask((key_of(rules), target), player, analysis.solve, question, priority=priority)

    def advice(self, rules: Rules, state: State, target: int | None, player: str) -> AdviceJson | Waiting:
        """Until the chances of `target` are solved, it is for the average and tells their progress."""
        if waiting := self.solve(rules, None, player):
            return waiting
        chances = None if target is None else self.solve(rules, target, player)
        question = Question.of(self._folder, rules, None if chances else target)
        found = self._advice.ask(
            (question, state), player, analysis.advise, question, state, patience=PATIENCE_SECONDS
        )
        if chances is None or isinstance(found, Waiting):
            return found
        return {**found, "chances_progress": chances.progress}

    def curve(self, rules: Rules, player: str) -> Curve | Waiting:
        return self._curve(self._solves, rules, player)

    def report_curve(self, rules: Rules, player: str) -> Curve | Waiting:
        """As `curve`, but behind the balance reports, where no game waits for it."""
        return self._curve(self._reports, rules, player)

    def score(self, rules: Rules, secret: bytes, player: str) -> int | Waiting | None:
        """What the coach scores on these shuffles. None if its game does not end."""
        question = Question.of(self._folder, rules)
        return self._solves.ask(
            (question, secret),
            player,
            analysis.play,
            *(question, secret, MOST_MOVES_REVIEWED),
            priority=_Priority.UNOPENED_REVIEW,
        )

    def study(self, rules: Rules, player: str) -> PairReport | Waiting:
        question = Question.of(self._folder, rules)
        return self._reports.ask(question, player, analysis.study, question, priority=_Priority.CHANCES)

    def review(
        self, history: History, player: str, *, is_open: bool = True, patience: float = PATIENCE_SECONDS
    ) -> ReviewJson | Waiting:
        """It is stored, and its totals go to the records and any board. An unopened one runs last."""
        playthrough: Playthrough = history.state
        if len(playthrough.played) > MOST_MOVES_REVIEWED:
            raise Refused(
                "illegal",
                msg("A game of more than {most} moves is too long to review.", most=MOST_MOVES_REVIEWED),
            )
        stored = self._store.log.blob(history.id, REVIEW_KEY)
        if stored is not None:
            # It needs no solving, so it must not wait behind a solve.
            known = self._advice.ask(
                (history.id, stored),
                player,
                analysis.stored_review_json,
                *(playthrough, history.seats, stored),
                patience=patience,
            )
            if known is not None:
                if not (is_open or isinstance(known, Waiting)):
                    self._note_totals(history.id, known)
                return known
        question = Question.of(
            self._folder, playthrough.chosen_rules, playthrough.goal and playthrough.goal.target
        )
        found = self._solves.ask(
            history.id,
            player,
            analysis.review,
            *(question, playthrough, history.seats),
            priority=_Priority.REVIEW if is_open else _Priority.UNOPENED_REVIEW,
            patience=patience,
        )
        if isinstance(found, Waiting):
            return found
        review, storable = found
        self._note_totals(history.id, review)
        self._store.log.keep_blob(history.id, REVIEW_KEY, storable)
        return review

    def close(self) -> None:
        for queue in (self._advice, self._solves, self._reports):
            queue.close()

    def _note_totals(self, table_id: str, review: ReviewJson) -> None:
        totals = record_totals(review)
        self._store.records.annotate(table_id, totals)
        self._store.challenges.annotate(table_id, totals)

    def _curve(self, queue: Jobs, rules: Rules, player: str) -> Curve | Waiting:
        question = Question.of(self._folder, rules)
        return self._solver.stored_curve(rules) or queue.ask(
            (key_of(rules), "curve"), player, analysis.curve, question, priority=_Priority.CHANCES
        )
