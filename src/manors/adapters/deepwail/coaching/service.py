"""The server's coach: solutions that it maps from disk, and the queues of work that it hands to processes."""

from contextlib import suppress
from pathlib import Path

from manors.adapters.deepwail import Playthrough
from manors.adapters.deepwail.coaching import analysis
from manors.adapters.deepwail.coaching.jobs import Jobs, Waiting
from manors.deepwail.balance import PairReport
from manors.deepwail.coach import Advice, Coach
from manors.deepwail.game import Rules
from manors.deepwail.solver import key_of
from manors.deepwail.state import State
from manors.storage import StorageError, Store
from manors.tables.adapter import Json, Refused
from manors.tables.limits import Limits

MOST_MOVES_REVIEWED = 3000
MOST_WORDS_IN_THREAD = 4


class Coaching:
    """Every method returns at once, with a result or with the progress towards it."""

    def __init__(self, store: Store, data_dir: Path, limits: Limits) -> None:
        self._store = store
        self._folder = data_dir / "solutions"
        self._solves = Jobs[None](limits, self._folder / "solve.progress", kept=16)
        self._reviews = Jobs[Json](limits, self._folder / "review.progress", kept=16)
        self._studies = Jobs[PairReport](limits, self._folder / "study.progress", kept=1000)
        self._searches = Jobs[Advice](limits, self._folder / "search.progress", kept=100)

    def coach(self, rules: Rules) -> Coach | Waiting:
        key = key_of(rules)
        waiting = self._solves.find(key)
        return (
            waiting
            or analysis.stored_coach(rules, self._folder)
            or self._solves.start(key, analysis.solve, rules, self._folder)
        )

    def advice(self, rules: Rules, state: State) -> Advice | Waiting:
        coach = self.coach(rules)
        if isinstance(coach, Waiting):
            return coach
        if coach.exact and _longest_effect(rules) <= MOST_WORDS_IN_THREAD:
            return coach.advise(state)
        # These search for so long that a thread would hold up the races.
        key = (rules.deck.fingerprint, rules.characters, rules.calm_between_rounds, state)
        if self._searches.find(key) is None:
            self._searches.start(key, analysis.advise, rules, state, self._folder)
        return self._searches.find(key, patience=0.5) or Waiting(0, 0)

    def review(self, table_id: str, playthrough: Playthrough, names: list[str]) -> Json | Waiting:
        """Its totals go into the game's records, whether or not anyone waits for it."""
        if len(playthrough.played) > MOST_MOVES_REVIEWED:
            raise Refused(
                "illegal", f"A game of more than {MOST_MOVES_REVIEWED} moves is too long to review."
            )
        if (found := self._reviews.find(table_id)) is not None:
            return found
        coach = self.coach(playthrough.book)
        if isinstance(coach, Waiting):
            return coach

        def annotate(review: Json) -> None:
            with suppress(StorageError):  # The records page asks again for what is missing.
                self.annotate(table_id, review)

        return self._reviews.start(table_id, analysis.review, playthrough, names, self._folder, then=annotate)

    def annotate(self, table_id: str, review: Json) -> None:
        totals = {
            "mistakes": review["mistakes"] / 100,
            "luck": review["luck"] / 100,
            "exact": review["exact"],
        }
        self._store.records.annotate(table_id, totals)

    def study(self, rules: Rules) -> PairReport | Waiting:
        key = (key_of(rules), *(character.name for character in rules.characters))
        if (found := self._studies.find(key)) is not None:
            return found
        coach = self.coach(rules)
        if isinstance(coach, Waiting):
            return coach._replace(progress=0)  # Solving is the least part of it.
        return self._studies.start(key, analysis.balance, rules, self._folder)

    def close(self) -> None:
        for queue in (self._solves, self._reviews, self._studies, self._searches):
            queue.close()


def _longest_effect(rules: Rules) -> int:
    abilities = [side for character in rules.characters for side in (character.calm, character.terrified)]
    return max(len(effect.words) for effect in (*abilities, *(card.effect for card in rules.cards)))
