"""What a table needs to know of a game: the adapter that it is handed, and the data that they trade."""

import hmac
import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from manors.messages import msg, translate
from manors.storage import Store
from manors.tables.challenge_rules import ChallengeRules

Json = dict[str, Any]
State = TypeVar("State")

TICKS_PER_SECOND = 30


class Refused(Exception):
    """A request that changes nothing. `code` is for programs, and `reason` is a message.

    `plain` is the reason as a page shows it, without what only a host or a programmer needs.
    """

    def __init__(self, code: str, reason: str, plain: str | None = None) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
        self.plain = plain or reason

    def __str__(self) -> str:
        return self.reason

    def as_json(self, language: str) -> Json:
        plain = {} if self.plain is self.reason else {"plain": self.plain}
        return translate({"code": self.code, "reason": self.reason, **plain}, language)


def already_started() -> Refused:
    return Refused("stale", msg("The game has started already."))


class AlreadyOpen(Refused):
    """The player may have only one such table at a time. Asking for a new one leads to `table_id`."""

    def __init__(self, table_id: str, reason: str) -> None:
        super().__init__("illegal", reason)
        self.table_id = table_id


@dataclass(frozen=True, slots=True)
class Seat:
    name: str  # As it was typed, or the message of a ready-made name.
    bot: str | None = None
    options: Json = field(default_factory=dict)
    ready: bool = False
    ready_made: str | None = None  # The key of a ready-made name.
    predecessors: tuple["Seat", ...] = ()  # Who held it earlier in this game, the first one first.

    @property
    def stored_name(self) -> str | Json:
        """The name as JSON, which `names.label_of` shows in any language."""
        return self.name if self.ready_made is None else {"ready_made": self.ready_made}


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who a view is for. A spectator holds no seat, and a shared screen holds several."""

    seats: frozenset[int] = frozenset()
    is_host: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    """`body` is unchecked input. `seat` is one that the sender holds, or None for a move made without one."""

    seat: int | None
    body: Json
    sender: Viewer = Viewer()
    evidence: Any = None  # Only a `Live` sets this, so a game may trust it.


@dataclass(frozen=True, slots=True)
class Record:
    """A result kept for the player of `seat`. A later one in the same table and category replaces it."""

    seat: int
    category: str
    score: float | None
    detail: Json = field(default_factory=dict)
    first_try_only: bool = False  # If the player has this category from another table, it is a `LATER_TRY`.


@dataclass(frozen=True, slots=True)
class Decision:
    """What a move leads to. It is stored whole or not at all."""

    events: Sequence[Json] = ()
    records: Sequence[Record] = ()
    blobs: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game among rivals ended. `points` and `feats` have an item for each seat."""

    winners: frozenset[int]
    points: Sequence[int]  # They part players who have won equally many games of a cup.
    feats: Sequence[Json]  # What `Adapter.awards` needs to know. They are stored.


@dataclass(frozen=True, slots=True)
class Award:
    icon: str  # An id in `ui/icons.svg`.
    title: str
    reason: str
    players: frozenset[int]


@dataclass(frozen=True, slots=True)
class Context:
    """The table around a game."""

    table_id: str
    settings: Json
    seats: Sequence[Seat]
    away_since: Mapping[int, float]  # The human seats with nobody connected, and since when.
    now: float  # Seconds since the epoch.
    secret: bytes

    def random(self, purpose: str) -> random.Random:
        """A generator that no player can predict, and that is the same for one table and purpose."""
        return random.Random(hmac.digest(self.secret, purpose.encode(), "sha256"))


class Live(ABC, Generic[State]):
    """The part of a game that moves between events. It runs on the event loop, so it never blocks."""

    @abstractmethod
    def follow(self, state: State | None, context: Context) -> None:
        """Catch up with the table: on loading, after each commit, and when someone comes or goes.

        `state` is None in the lobby.
        """

    @abstractmethod
    def steer(self, seat: int, data: bytes) -> None:
        """Take a seat's binary input, or raise `Refused`."""

    @abstractmethod
    def witness(self, move: Move) -> Move:
        """Add evidence to a player's move at the moment that it arrives, or raise `Refused`."""

    @abstractmethod
    def tick(self) -> Sequence[Move]:
        """Advance one tick, and return the moves that bots and time-outs make. Each gets `settled`."""

    @abstractmethod
    def settled(self, move: Move, refusal: Refused | None) -> None:
        """Hear what became of a move from `tick` or `witness`. Ticks go on while it is being stored."""

    @abstractmethod
    def frame(self, seats: frozenset[int]) -> bytes | None:
        """What a connection that holds `seats` is sent for this tick. A slow one skips frames."""

    def status(self) -> Json | None:
        """What all are told beside the frames, such as each seat's lag. It is sent when it changes."""
        return None

    @abstractmethod
    def close(self) -> None:
        """The table is leaving memory."""


class Adapter(ABC, Generic[State]):
    """One game's rules, as a table calls them. States are immutable, and events are JSON with a `type`."""

    name: str
    title: str
    event_version = 1  # Stored with each event. `upgrade` brings older ones up to it.
    bot_levels: Sequence[str] = ()
    uses_sensors = False  # Then a phone is offered HTTPS, without which it has none.
    cup: Sequence[tuple[str, Json]] = ()  # The title of each game of a cup, and the settings that it fixes.
    challenges: ChallengeRules[State] | None = None

    @abstractmethod
    def prepare(self, asked: Json, player_id: str, store: Store) -> Json:
        """Check the settings that a player asked for, and return those that the log keeps. Off the loop."""

    def prepare_again(self, asked: Json, earlier: Json, player_id: str, store: Store) -> Json:
        """As `prepare`, for a change in the lobby or for the next game. `earlier` is what the table kept."""
        return self.prepare(asked, player_id, store)

    def public_settings(self, settings: Json) -> Json:
        """The part of the settings that everyone at the table may see."""
        return settings

    @abstractmethod
    def seat_range(self, settings: Json) -> tuple[int, int]:
        """The fewest and the most seats."""

    def seat_options(self, asked: Json) -> Json:
        """Check what the host set for one seat."""
        raise Refused("illegal", msg("Seats in this game have no options."))

    def options_changed(self, state: State, seat: int, options: Json) -> Decision:
        """What follows when the host changes a seat's options after the start."""
        raise already_started()

    def seat_taken(self, state: State, seat: int, context: Context) -> Decision:
        """What follows when another player takes a freed seat. Its past rounds are not theirs."""
        return Decision()

    @abstractmethod
    def start(self, context: Context) -> Decision:
        """The first events. The first of them is applied to None."""

    @abstractmethod
    def decide(self, state: State, move: Move, context: Context) -> Decision:
        """What a move leads to. Raises `Refused`, or pydantic's `ValidationError` for a malformed one."""

    @abstractmethod
    def apply(self, state: State | None, event: Json) -> State:
        """The state after an event. Pure: this is how a table comes back from its log."""

    def upgrade(self, event: Json, version: int) -> Json:
        """An event that an earlier release stored, in today's form."""
        return event

    @abstractmethod
    def view(self, state: State, viewer: Viewer, context: Context) -> Mapping[str, Any]:
        """All that leaves the server about the game. The table translates the messages in it."""

    @abstractmethod
    def is_over(self, state: State) -> bool: ...

    def outcome(self, state: State) -> Outcome | None:
        """Of a game that is over. None if it is not one that somebody wins."""
        return None

    def awards(self, feats: Sequence[Sequence[Json]]) -> Sequence[Award]:
        """All that was earned in a cup, the finest first. `feats` has each player's, game by game."""
        return ()

    def shareable(self, state: State) -> Collection[str]:
        """The pages under the table's own, such as "review", that a player may now share by link."""
        return ()

    def is_worth_resuming(self, state: State) -> bool:
        """Whether the home page lists it as unfinished."""
        return not self.is_over(state)

    @abstractmethod
    def summary(self, state: State) -> Json:
        """The facts that are stored for a list of games, such as `{"round": 2, "total": 14}`. Never empty."""

    @abstractmethod
    def describe(self, summary: Json) -> str:
        """Those facts as a message of one line, such as "Round 2, 14 EP"."""

    def best_score(self, category: str) -> Literal["highest", "lowest"] | None:
        """Which score in a category of records is a player's best. `manors prune` keeps that game whole."""
        return "highest"

    def deadline(self, state: State, context: Context) -> float | None:
        """When, after `context.now`, the game acts or its views change without a move."""
        return None

    def expire(self, state: State, context: Context) -> Decision:
        """What happens at the deadline. Views are sent again even if nothing does."""
        return Decision()

    def live(self, context: Context) -> Live[State] | None:
        return None

    def close(self) -> None:
        """The server is stopping."""


Adapters = Mapping[str, Adapter[Any]]
