"""A table's state, and how it comes back from the log."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any

from manors.messages import msg
from manors.storage import Damaged, Pruned, Store
from manors.storage.log import Head, StoredEvent
from manors.tables.adapter import Adapter, Adapters, Json, Refused, Seat, Viewer
from manors.tables.names import label_of, ready_made_for
from manors.tables.party import Guest, Party

TABLE_EVENT_VERSION = 3  # Each version only added keys and types, so older events read as they are.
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
    left_by: Mapping[int, str] = field(default_factory=dict)  # The `Party.mark` of each freed seat.
    party: Party = field(default_factory=Party)

    def after(self, game: Adapter[Any], events: Iterable[Json]) -> "TableState":
        state = self
        for event in events:
            if is_table_event(event):
                state = state.after_own(event)
            else:
                state = replace(state, game=game.apply(state.game, event))
        return state

    def after_own(self, event: Json) -> "TableState":
        return replace(self._after_table_event(event), party=self._party_after(event))

    def shown(self, ready_made_names: bool = False) -> "TableState":
        """Without typed names, if the host or (by `ready_made_names`) the server allows none."""
        if not (ready_made_names or self.party.ready_made_names):
            return self
        return replace(self, seats=with_ready_made_names(self.seats))

    def _party_after(self, event: Json) -> Party:
        party = self.party
        match event["type"]:
            case "table.seat_added":
                return party.with_guest(len(self.seats), event.get("back"))
            case "table.seat_removed":
                return party.without_guest(event["seat"], event.get("left"))
            case "table.seat_taken":
                emptied = party.without_guest(event["seat"], self.left_by.get(event["seat"]))
                return emptied.with_guest(event["seat"], event.get("back"))
            case "table.badge_changed":
                return party.with_badge(event["seat"], event["to"])
            case "table.options_changed":
                return replace(party, **event["to"])
            case "table.cup_set":
                return party.with_cup(event["on"])
            case "table.party_carried":
                return Party.from_json(event["party"])
        return party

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
                predecessors = (
                    () if event.get("in_lobby") else (*former.predecessors, replace(former, predecessors=()))
                )
                seats[event["seat"]] = Seat(**_named(event), predecessors=predecessors)
                left_by = {seat: mark for seat, mark in self.left_by.items() if seat != event["seat"]}
                return replace(self, seats=tuple(seats), left_by=left_by)
            case "table.badge_changed" | "table.options_changed" | "table.cup_set" | "table.party_carried":
                pass
            case unknown:
                raise ValueError(f"unknown event {unknown}")
        return replace(self, seats=tuple(seats))


def _named(fields: Json) -> Json:
    """The fields of a `Seat` that a stored name stands for."""
    if (name := fields.get("name")) is None:
        return {}
    return {"name": label_of(name), "ready_made": None if isinstance(name, str) else name["ready_made"]}


def with_ready_made_names(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    names = ready_made_for([seat.stored_name for seat in seats])
    return tuple(
        replace(seat, **_named({"name": name}), predecessors=with_ready_made_names(seat.predecessors))
        for seat, name in zip(seats, names, strict=True)
    )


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
    guests: Sequence[Guest] = ()


def is_table_event(event: Json) -> bool:
    return bool(event["type"].startswith("table."))


def stored(game: Adapter[Any], event: Json, move_key: str | None = None) -> StoredEvent:
    return StoredEvent(TABLE_EVENT_VERSION if is_table_event(event) else game.event_version, event, move_key)


def no_such_table() -> Refused:
    reason = msg("There is no such table, or it is not yours. Ask its host for the join code.")
    return Refused("missing", reason)


def removed(*, may_watch: bool) -> Refused:
    if not may_watch:
        return Refused("removed", msg("The host has removed you from this table."))
    reason = msg("The host has freed your seat. With the join code you can watch, or take a free seat.")
    return Refused("removed", reason)


def kept_out() -> Refused:
    return Refused("forbidden", msg("The host is keeping you out of this table and its next games."))


def locked() -> Refused:
    return Refused("forbidden", msg("The host has locked this table. Ask them to unlock it."))


def require_welcome(head: Head, state: TableState, player_id: str, *, is_member: bool) -> None:
    """Refuse whom the host keeps out, and at a locked table anyone new."""
    if state.party.mark(head.secret, player_id) in state.party.kept_out:
        raise kept_out()
    if state.party.locked and not is_member:
        raise locked()


def member_head(store: Store, table_id: str, player_id: str) -> Head:
    """The table, for one of its members. Anyone else is refused, and a removed player is told why."""
    if (head := store.log.head(table_id, player_id)) is not None:
        return head
    with suppress(ValueError, LookupError, TypeError, AttributeError, Damaged, Pruned):
        if found := store.log.read(table_id):  # A stranger learns nothing of a fault in it.
            raise _why_not_a_member(*found, player_id)
    raise no_such_table()


def _why_not_a_member(head: Head, log: Sequence[StoredEvent], player_id: str) -> Refused:
    events = [event.body for event in log if is_table_event(event.body)]
    party = reduce(TableState.after_own, events, TableState()).party
    mark = party.mark(head.secret, player_id)
    if mark in party.kept_out:
        return kept_out()
    for event in reversed(events):
        if event.get("left") == mark:
            return removed(may_watch=event["type"] != "table.seat_removed" and not party.locked)
    return no_such_table()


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
    require_welcome(table.head, table.state, player_id, is_member=True)
    return history_of(table, player_id)


def history_of(table: Replayed, player_id: str | None) -> History:
    """As that player sees it, or with None as a stranger would. The caller has checked that they may."""
    head, state = table.head, table.state.shown()
    held = frozenset(seat for seat, player in head.players.items() if player == player_id)
    events = [event for event in table.events if not is_table_event(event)]
    viewer = Viewer(held, player_id is not None and head.host_id == player_id)
    guests = state.party.guests
    return History(
        head.id, head.game, state.settings, state.seats, events, state.game, viewer, head.secret, guests
    )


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
