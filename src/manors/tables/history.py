"""A table's state, and how it comes back from the log."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from manors.storage import Store
from manors.storage.log import Head, StoredEvent
from manors.tables.adapter import Adapter, Adapters, Json, Refused, Seat, Viewer

TABLE_EVENT_VERSION = 1

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TableState:
    asked: Json = field(default_factory=dict)  # The settings as the host gave them, for playing again.
    settings: Json = field(default_factory=dict)
    seats: tuple[Seat, ...] = ()
    game: Any = None  # The game's own state, once it has started.
    sequel: str | None = None
    times_configured: int = 0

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
                seats.append(
                    Seat(event["name"], event["bot"], event["options"], ready=event["bot"] is not None)
                )
            case "table.seat_removed":
                del seats[event["seat"]]
            case "table.seat_changed":
                seats[event["seat"]] = replace(seats[event["seat"]], **event["to"])
            case unknown:
                raise ValueError(f"unknown event {unknown}")
        return replace(self, seats=tuple(seats))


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
    return Refused("missing", "There is no such table, or it is not yours. Ask its host for the join code.")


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
    except ValueError as error:
        raise _damaged(table_id) from error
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
        raise _damaged(table_id) from error


def read_history(store: Store, games: Adapters, table_id: str, player_id: str) -> History:
    if store.log.head(table_id, player_id) is None:
        raise no_such_table()
    table = replay(store, games, table_id)
    head, state = table.head, table.state
    held = frozenset(seat for seat, player in head.players.items() if player == player_id)
    events = [event for event in table.events if not is_table_event(event)]
    viewer = Viewer(held, head.host_id == player_id)
    return History(head.id, head.game, state.settings, state.seats, events, state.game, viewer, head.secret)


def _upgraded(game: Adapter[Any], event: StoredEvent) -> Json:
    current = stored(game, event.body).version
    if event.version > current:
        raise Refused("damaged", "This game was saved by a newer release of Manors.")
    return event.body if event.version == current else game.upgrade(event.body, event.version)


def _damaged(table_id: str) -> Refused:
    logger.exception("Table %s is damaged", table_id)
    return Refused(
        "damaged", "This saved game is damaged, and cannot be opened. Other games are not affected."
    )
