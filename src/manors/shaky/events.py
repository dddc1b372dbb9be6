"""What happens in a match. Events record outcomes, so a match comes back from them without any chance.

Tables store these: a change to one needs a new `event_version` in the adapter.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from manors.shaky.cards import Card, Challenge, Objects, Variant
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import Kind


class Mode(StrEnum):
    MATCH = "match"
    TRIAL = "trial"
    PRACTICE = "practice"
    TUTORIAL = "tutorial"
    LEVEL = "level"


class Phase(StrEnum):
    MIXING = "mixing"
    PASSING = "passing"
    FLIP = "flip"
    COUNTDOWN = "countdown"
    RACE = "race"
    WON = "won"
    SKIPPED = "skipped"
    ADDING = "adding"
    PRACTICE = "practice"
    OVER = "over"


class Help(StrEnum):
    """For small children. It belongs to a seat, never to a box."""

    AUTO_CALL = "auto_call"
    MARKED = "marked"
    NO_ADDED = "no_added"
    IGNORE_STRAYS = "ignore_strays"
    LEAD = "lead"


@dataclass(frozen=True, slots=True)
class Stage:
    """A round that is laid out beforehand: a card of a time trial, a level or a lesson."""

    challenge: Challenge
    objects: Objects
    poses: tuple[tuple[float, float, float], ...]
    lesson: str | None = None
    guided: bool = False  # It begins at once, and the server calls for the player.


@dataclass(frozen=True, slots=True)
class Dealt:
    game: Variant
    points_to_win: int
    help: tuple[tuple[Help, ...], ...]  # For each seat.
    pile: tuple[Card, ...]
    manor: Manor = RULEBOOK  # Events before version 3 have none.
    type: Literal["dealt"] = "dealt"


@dataclass(frozen=True, slots=True)
class CourseSet:
    mode: Mode
    game: Variant
    stages: tuple[Stage, ...]
    manor: Manor = RULEBOOK
    type: Literal["course_set"] = "course_set"


@dataclass(frozen=True, slots=True)
class RoundBegan:
    """The next round, or the same one again."""

    round: int
    type: Literal["round_began"] = "round_began"


@dataclass(frozen=True, slots=True)
class Retried:
    """A level begins afresh."""

    against_expert: bool
    type: Literal["retried"] = "retried"


@dataclass(frozen=True, slots=True)
class PhaseBegan:
    phase: Phase
    type: Literal["phase_began"] = "phase_began"


@dataclass(frozen=True, slots=True)
class Revealed:
    challenge: Challenge
    type: Literal["revealed"] = "revealed"


@dataclass(frozen=True, slots=True)
class RightCall:
    seat: int
    frame: int
    clock: int  # When it reached the server.
    type: Literal["right_call"] = "right_call"


@dataclass(frozen=True, slots=True)
class WrongCall:
    seat: int
    frame: int
    clock: int
    missing: Objects
    strays: Objects
    gave_back: Card | None = None
    type: Literal["wrong_call"] = "wrong_call"


@dataclass(frozen=True, slots=True)
class Forgiven:
    """A wrong call turned out to be on a frame after the winning one, so its card comes back."""

    seat: int
    card: Card
    type: Literal["forgiven"] = "forgiven"


@dataclass(frozen=True, slots=True)
class RaceEnded:
    winner: int | None  # None if the card was skipped.
    frame: int
    tie: bool = False
    runners_up: tuple[int, ...] = ()  # Whose boxes came nearest to the card. Only a table says.
    type: Literal["race_ended"] = "race_ended"


@dataclass(frozen=True, slots=True)
class Added:
    seat: int
    kind: Kind
    type: Literal["added"] = "added"


@dataclass(frozen=True, slots=True)
class Paused:
    seat: int | None
    deserted: bool
    clock: int
    type: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class Resumed:
    type: Literal["resumed"] = "resumed"


@dataclass(frozen=True, slots=True)
class HelpChanged:
    seat: int
    help: tuple[Help, ...]
    type: Literal["help_changed"] = "help_changed"


@dataclass(frozen=True, slots=True)
class HandedOver:
    """Another player has taken a seat. The rounds before `round` were its former holder's."""

    seat: int
    round: int
    type: Literal["handed_over"] = "handed_over"


Change = (
    RoundBegan
    | Retried
    | PhaseBegan
    | Revealed
    | RightCall
    | WrongCall
    | Forgiven
    | RaceEnded
    | Added
    | Paused
    | Resumed
    | HelpChanged
    | HandedOver
)
Event = Dealt | CourseSet | Change
