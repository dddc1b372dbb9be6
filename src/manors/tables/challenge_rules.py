"""What a challenge needs to know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from manors.messages import number
from manors.storage import Store
from manors.storage.challenges import Challenge

Json = dict[str, Any]
State = TypeVar("State")
Unit = Literal["points", "seconds"]


class Column(NamedTuple):
    """A number on the board beside the score."""

    key: str  # In a row's `detail`.
    title: str
    unit: Unit = "points"


@dataclass(frozen=True, slots=True)
class Standing:
    """How far a try has come. Anyone with the link sees it."""

    rounds: Sequence[float] = ()  # The score of each finished round.
    score: float | None = None  # Once it is final. A game that is over without one was given up.
    unranked: str | None = None  # A key of `ChallengeRules.unranked`.
    detail: Json = field(default_factory=dict)


class ChallengeRules(ABC, Generic[State]):
    """A setup is the game's own JSON: a copy of all that a try needs. It names nobody, and is never sent."""

    lowest_wins = False
    unit: Unit = "points"
    columns: Sequence[Column] = ()
    unranked: Mapping[str, str] = {}  # A word or two for each cause.

    @abstractmethod
    def from_run(self, history: Any) -> Json:
        """The setup with the cards of a finished solo game, given its `History`. Raises `Refused`."""

    @abstractmethod
    def from_settings(self, asked: Json, player_id: str, store: Store, fresh: bool) -> Json:
        """The setup for a table's settings. With `fresh`, each try is to get its own shuffles."""

    @abstractmethod
    def prepare_try(self, challenge: Challenge, player_id: str, store: Store) -> Json:
        """As `Adapter.prepare`. The table adds `challenge`: its `id` and `kind`, and whether it `counts`."""

    @abstractmethod
    def standing(self, state: State, settings: Json) -> Standing:
        """Pure. It is stored with each move that changes it."""

    @abstractmethod
    def round_count(self, setup: Json) -> int: ...

    @abstractmethod
    def describe(self, setup: Json) -> str:
        """A message of one line that spoils nothing."""

    def score_words(self, score: float) -> str:
        """A score with its unit, for the home page and for a result that is shared as text."""
        return number(score)

    def facts(self, challenge: Challenge) -> Sequence[str]:
        """Messages to show under the board."""
        return ()
