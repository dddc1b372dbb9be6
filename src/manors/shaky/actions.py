"""What players and the clock may ask of a match, and the error when they may not."""

from dataclasses import dataclass

from manors.shaky.cards import Objects
from manors.shaky.objects import Kind


class Illegal(ValueError):
    """An action against the rules. The message is a sentence for the player."""


class Mistimed(Illegal):
    """An action that comes too early or too late. It costs nothing."""


@dataclass(frozen=True, slots=True)
class Flip:
    seat: int


@dataclass(frozen=True, slots=True)
class Call:
    """A call of "Done!", with what was wholly inside the wanted room on the frame that the player saw."""

    seat: int
    frame: int  # Ticks since the card's face showed.
    inside: Objects


@dataclass(frozen=True, slots=True)
class Add:
    seat: int
    kind: Kind


@dataclass(frozen=True, slots=True)
class Skip:
    """The host gives up on a card."""


@dataclass(frozen=True, slots=True)
class Pause:
    seat: int | None = None
    deserted: bool = False  # The table pauses itself, because no human is left.


@dataclass(frozen=True, slots=True)
class Resume:
    pass


@dataclass(frozen=True, slots=True)
class Finish:
    """Leave the practice box or the tutorial."""


@dataclass(frozen=True, slots=True)
class Retry:
    """Begin a level afresh. By default the ghost is the same as before."""

    against_expert: bool | None = None


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The phase has lasted as long as it may."""


@dataclass(frozen=True, slots=True)
class Repeat:
    """The boxes were lost with the server, so the round begins again."""


Action = Flip | Call | Add | Skip | Pause | Resume | Finish | Retry | TimeOut | Repeat
