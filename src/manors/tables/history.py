"""A table's state, and how it comes back from the log."""

import hmac
import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from manors.messages import msg
from manors.storage import Damaged, Pruned, Store
from manors.storage.log import Head, StoredEvent
from manors.tables.adapter import Adapter, Adapters, Json, Refused, Seat, Viewer
from manors.tables.names import label_of

TABLE_EVENT_VERSION = 2  # Version 2 added keys and a type, so the first version's events read as they are.
_MOST_SEQUELS = 30  # That are followed in search of the running game.

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TableState:
    asked: Json = field(default_factory=dict)  # The settings as the host gave them, for playing again.
    settings: Json = field(default_factory=dict)
    seats: tuple[Seat, ...] = ()
    game: Any = None  # The game's own state, once it has started.
    sequel: str | None = None
    times_configured: int = 0
    left_by: Mapping[int, str] = field(default_factory=dict)  # The `leaver_mark` of each freed seat.

    def after(self, game: Adapter[Any], events: Iterable[Json]) -> "TableState":
        state = self
        for event in events:
            if is_table_event(event):
                state = state._after_table_event(event)
            else:
                state = replace(state, game=game.apply(state.game, event))
        return state

    def _after_table_event(self, event: Json) -> "TableState":
        seats = list(self.seats)
        match event["type"]:
            case "table.configured":
                times = self.times_configured + 1
                return replace(self, asked=event["asked"], settings=event["settings"], times_configured=times)
            case "table.continued":
                return replace(self, sequel=event["table"])
            case "table.seat_added":
                bot = event["bot"]
                seats.append(Seat(**_named(event), bot=bot, options=event["options"], ready=bot is not None))
            case "table.seat_removed":
                del seats[event["seat"]]
            case "table.seat_changed":
                seats[event["seat"]] = replace(seats[event["seat"]], **event["to"] | _named(event["to"]))
                if "left" in event:
                    left_by = {**self.left_by, event["seat"]: event["left"]}
                    return replace(self, seats=tuple(seats), left_by=left_by)
            case "table.seat_taken":
                former = seats[event["seat"]]
                predecessors = (*former.predecessors, replace(former, predecessors=()))
                seats[event["seat"]] = Seat(**_named(event), predecessors=predecessors)
            case unknown:
                raise ValueError(f"unknown event {unknown}")
        return replace(self, seats=tuple(seats))


def _named(fields: Json) -> Json:
    """The fields of a `Seat` that a stored name stands for."""
    if (name := fields.get("name")) is None:
        return {}
    return {"name": label_of(name), "ready_made": None if isinstance(name, str) else name["ready_made"]}


def leaver_mark(secret: bytes, player_id: str) -> str:
    """Lets a table know a player who has left a seat, though its log names nobody."""
    return hmac.digest(secret, f"left {player_id}".encode(), "sha256").hex()[:16]


@dataclass(frozen=True, slots=True)
class History:
    """A table as one of its members may study it. `events` are the game's own."""

    id: str
    game: str
    settings: Json
    seats: Sequence[Seat]
    events: Sequence[Json]
    state: Any
    viewer: Viewer
    secret: bytes


def is_table_event(event: Json) -> bool:
    return bool(event["type"].startswith("table."))


def stored(game: Adapter[Any], event: Json, move_key: str | None = None) -> StoredEvent:
    return StoredEvent(TABLE_EVENT_VERSION if is_table_event(event) else game.event_version, event, move_key)


def no_such_table() -> Refused:
    reason = msg("There is no such table, or it is not yours. Ask its host for the join code.")
    return Refused("missing", reason)


def removed(*, in_lobby: bool) -> Refused:
    if in_lobby:
        return Refused("removed", msg("The host has removed you from this table."))
    reason = msg("The host has freed your seat. With the join code you can watch, or take a free seat.")
    return Refused("removed", reason)


def member_head(store: Store, table_id: str, player_id: str) -> Head:
    """The table, for one of its members. Anyone else is refused, and a removed player is told why."""
    if (head := store.log.head(table_id, player_id)) is not None:
        return head
    with suppress(ValueError, AttributeError, Damaged, Pruned):  # A stranger learns nothing of these.
        if found := store.log.read(table_id):
            mark = leaver_mark(found[0].secret, player_id)
            for event in reversed(found[1]):
                if event.body.get("left") == mark:
                    raise removed(in_lobby=event.body["type"] == "table.seat_removed")
    raise no_such_table()


@dataclass(frozen=True, slots=True)
class Replayed:
    head: Head
    game: Adapter[Any]
    state: TableState
    events: list[Json]
    move_keys: list[str]


def replay(store: Store, games: Adapters, table_id: str) -> Replayed:
    """Read a table's log. One that cannot be followed is refused, and harms no other."""
    try:
        found = store.log.read(table_id)
    except (ValueError, Damaged) as error:
        raise _damaged(table_id, error) from error
    if found is None:
        raise no_such_table()
    head, log = found
    try:
        if len(log) != head.last_seq:
            raise ValueError(f"{head.last_seq - len(log)} events are missing")
        game = games[head.game]
        events = [_upgraded(game, event) for event in log]
        keys = [event.move_key for event in log if event.move_key]
        return Replayed(head, game, TableState().after(game, events), events, keys)
    except Refused:
        raise
    except Exception as error:
        raise _damaged(table_id, error) from error


def read_history(store: Store, games: Adapters, table_id: str, player_id: str) -> History:
    member_head(store, table_id, player_id)
    table = replay(store, games, table_id)
    head, state = table.head, table.state
    held = frozenset(seat for seat, player in head.players.items() if player == player_id)
    events = [event for event in table.events if not is_table_event(event)]
    viewer = Viewer(held, head.host_id == player_id)
    return History(head.id, head.game, state.settings, state.seats, events, state.game, viewer, head.secret)


def running_sequel(store: Store, games: Adapters, table_id: str, player_id: str) -> str | None:
    """The unfinished game that "Play again" has led to from this table, in however many steps."""
    member_head(store, table_id, player_id)
    table = replay(store, games, table_id)
    for _ in range(_MOST_SEQUELS):
        if table.state.sequel is None or store.log.head(table.state.sequel, player_id) is None:
            break
        table = replay(store, games, table.state.sequel)
        if table.state.game is None or not table.game.is_over(table.state.game):
            return table.head.id
    return None


def _upgraded(game: Adapter[Any], event: StoredEvent) -> Json:
    current = stored(game, event.body).version
    if event.version > current:
        raise Refused("damaged", msg("This game was saved by a newer release of Manors."))
    if event.version == current or is_table_event(event.body):
        return event.body
    return game.upgrade(event.body, event.version)


def _damaged(table_id: str, error: Exception) -> Refused:
    logger.error("Table %s is damaged: %r", table_id, error)
    return Refused(
        "damaged", msg("This saved game is damaged, and cannot be opened. Other games are not affected.")
    )
