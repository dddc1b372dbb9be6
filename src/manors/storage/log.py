"""Tables: their append-only events, and who sits at them."""

import json
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Text, bindparam, exc, exists, select, type_coerce

from manors.storage.codes import CODE_LIFETIME, release_code
from manors.storage.database import Database
from manors.storage.errors import Conflict, Pruned
from manors.storage.pictures import note_events
from manors.storage.records import add_record
from manors.storage.schema import (
    PRUNED,
    blobs,
    events,
    is_id,
    leases,
    members,
    records,
    seats,
    shares,
    tables,
)
from manors.storage.tries import TryChange, store_try

Summary = dict[str, Any] | str  # Facts for a list of games. The first release stored a sentence.


@dataclass(frozen=True, slots=True)
class StoredEvent:
    version: int
    body: dict[str, Any]
    move_key: str | None = None  # Marks the move that it came from, so that a resent one is known.


@dataclass(frozen=True, slots=True)
class Head:
    """A table without its events."""

    id: str
    game: str
    code: str | None
    secret: bytes
    host_id: str | None
    players: Mapping[int, str]
    last_seq: int = 0


@dataclass(frozen=True, slots=True)
class NewRecord:
    player_id: str
    category: str
    score: float | None
    detail: dict[str, Any]
    first_try_only: bool = False


@dataclass(frozen=True, slots=True)
class Commit:
    """All that one move stores."""

    events: Sequence[StoredEvent]
    summary: Summary
    unlisted: bool = False  # It leaves its players' lists of unfinished games.
    players: Mapping[int, str] | None = None  # The new seating, if it changed.
    expelled: Sequence[str] = ()  # Players who are members no more.
    records: Sequence[NewRecord] = ()
    blobs: Mapping[str, bytes] = field(default_factory=dict)
    try_change: TryChange | None = None
    sequel: "tuple[Head, Commit] | None" = None  # A new table that takes over the code and the members.


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    game: str
    summary: Summary | None  # None if it is damaged.
    updated_at: float


_ADVANCE = tables.update().where(tables.c.id == bindparam("table"), tables.c.last_seq == bindparam("after"))


class Log:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, head: Head, commit: Commit) -> None:
        """Raises `Conflict` if the code is in use."""
        try:
            with self._database.writing() as connection:
                if head.code is not None:
                    release_code(connection, head.code)
                self._create(connection, head, commit, {*head.players.values(), head.host_id})
        except exc.IntegrityError as error:
            raise Conflict(f"the code {head.code} is in use") from error

    def append(self, head: Head, commit: Commit, epoch: int | None = None) -> None:
        """Raises `Conflict` unless the table is still as `head` has it, and `epoch` still the lease's."""
        with self._database.writing() as connection:
            if epoch is not None:
                fence = select(leases.c.epoch).where(leases.c.table_id == head.id).with_for_update(read=True)
                if connection.scalar(fence) != epoch:
                    raise Conflict("another node owns the table")
            # Players are joined and deleted without an event, perhaps on another node.
            names_players = commit.records or commit.try_change or commit.players is not None or commit.sequel
            if names_players and _head(connection, head.id) != head:
                raise Conflict("the table has changed hands")
            self._append(connection, head, commit)

    def head(self, table_id: str, player_id: str) -> Head | None:
        """None unless the table exists and the player is one of its members."""
        if not is_id(table_id):
            return None
        member = exists().where(members.c.table_id == table_id, members.c.player_id == player_id)
        with self._database.reading() as connection:
            return _head(connection, table_id) if connection.scalar(select(member)) else None

    def read(self, table_id: str) -> tuple[Head, list[StoredEvent]] | None:
        query = select(events.c.version, events.c.body, events.c.move_key).where(
            events.c.table_id == table_id
        )
        with self._database.reading() as connection:
            if not is_id(table_id) or (head := _head(connection, table_id)) is None:
                return None
            if head.last_seq == PRUNED:
                raise Pruned("this game was pruned, and only its scores are left")
            return head, [StoredEvent(*row) for row in connection.execute(query.order_by(events.c.seq))]

    def blob(self, table_id: str, key: str) -> bytes | None:
        if not is_id(table_id):
            return None
        return self._database.value(
            select(blobs.c.data).where(blobs.c.table_id == table_id, blobs.c.key == key)
        )

    def keep_blob(self, table_id: str, key: str, data: bytes) -> None:
        """Store what was worked out after a game, unless its table has been deleted or pruned meanwhile."""
        whole = select(tables.c.id).where(tables.c.id == table_id, tables.c.last_seq != PRUNED)
        with self._database.writing() as connection:
            if connection.scalar(whole.with_for_update(read=True)):
                self._put_blob(connection, table_id, key, data)

    def find(self, code: str) -> str | None:
        """The table that has this join code. Not an old one: with many stored, any guess would find one."""
        return self._database.value(
            select(tables.c.id).where(tables.c.code == code, _active_within(CODE_LIFETIME))
        )

    def keep_code(self, table_id: str) -> None:
        """Someone has come to the table, so its code must work for a good while yet."""
        expiring = (tables.c.id == table_id) & ~_active_within(CODE_LIFETIME / 2)
        if self._database.value(select(tables.c.id).where(expiring)):
            with self._database.writing() as connection:
                connection.execute(tables.update().where(expiring).values(updated_at=time.time()))

    def newest_code(self, host_id: str) -> str | None:
        query = select(tables.c.code).where(tables.c.host_id == host_id, tables.c.code.is_not(None))
        recent = query.where(_active_within(CODE_LIFETIME))
        return self._database.value(recent.order_by(tables.c.updated_at.desc()).limit(1))

    def admit(self, table_id: str, player_id: str) -> None:
        """Let a player who knew the code open the table."""
        new = self._database.insert(members).values(table_id=table_id, player_id=player_id, unfinished=False)
        with self._database.writing() as connection:
            connection.execute(new.on_conflict_do_nothing())

    def member_ids(self, table_id: str) -> set[str]:
        with self._database.reading() as connection:
            return _member_ids(connection, table_id)

    def unfinished(self, player_id: str, limit: int = 20) -> list[Listing]:
        """The last played first."""
        summary = type_coerce(tables.c.summary, Text)  # Read below, so that a damaged one fails alone.
        query = select(tables.c.id, tables.c.game, summary, tables.c.updated_at).join(members)
        query = query.where(members.c.player_id == player_id, members.c.unfinished == True)  # noqa: E712
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(tables.c.updated_at.desc()).limit(limit)).all()
        return [Listing(table_id, game, _summary(text), at) for table_id, game, text, at in rows]

    def dismiss(self, table_id: str, player_id: str) -> None:
        """Take a table off a player's list of unfinished games. It can still be opened."""
        if is_id(table_id):
            with self._database.writing() as connection:
                this = (members.c.table_id == table_id) & (members.c.player_id == player_id)
                connection.execute(members.update().where(this).values(unfinished=False))

    def _create(
        self, connection: Connection, head: Head, commit: Commit, member_ids: Iterable[str | None]
    ) -> None:
        row = {name: getattr(head, name) for name in ("id", "game", "code", "secret", "host_id")}
        connection.execute(tables.insert(), {**row, "summary": "", "last_seq": 0, "updated_at": 0})
        rows = [
            {"table_id": head.id, "player_id": member, "unfinished": False} for member in member_ids if member
        ]
        connection.execute(members.insert(), rows)
        self._append(connection, head, commit)

    def _append(self, connection: Connection, head: Head, commit: Commit) -> None:
        now = time.time()
        advanced = {
            "last_seq": head.last_seq + len(commit.events),
            "summary": commit.summary,
            "updated_at": now,
        }
        if not connection.execute(_ADVANCE, {"table": head.id, "after": head.last_seq, **advanced}).rowcount:
            raise Conflict("the table has moved on")
        rows = [
            {
                "table_id": head.id,
                "seq": seq,
                "version": event.version,
                "move_key": event.move_key,
                "body": event.body,
            }
            for seq, event in enumerate(commit.events, head.last_seq + 1)
        ]
        if rows:
            connection.execute(events.insert(), rows)
            note_events(self._database, connection, head.id, [event.body for event in commit.events])
        for key, data in commit.blobs.items():
            self._put_blob(connection, head.id, key, data)
        for record in commit.records:
            self._keep(connection, head, record, now)
        if commit.try_change is not None:
            store_try(self._database, connection, head.id, commit.try_change)
        if commit.expelled:
            for table in (members, shares):  # They could no longer take a shared link back.
                gone = table.c.player_id.in_(commit.expelled)
                connection.execute(table.delete().where(table.c.table_id == head.id, gone))
        if commit.players is not None or commit.unlisted:
            _update_people(connection, head, commit)
        if commit.sequel is not None:
            connection.execute(tables.update().where(tables.c.id == head.id).values(code=None))
            self._create(connection, *commit.sequel, _member_ids(connection, head.id))

    def _put_blob(self, connection: Connection, table_id: str, key: str, data: bytes) -> None:
        new = self._database.insert(blobs).values(table_id=table_id, key=key, data=data)
        connection.execute(new.on_conflict_do_update(index_elements=["table_id", "key"], set_={"data": data}))

    def _keep(self, connection: Connection, head: Head, record: NewRecord, now: float) -> None:
        key = {"table_id": head.id, "player_id": record.player_id, "category": record.category}
        result = {"score": record.score, "detail": record.detail, "created_at": now}
        if not connection.execute(records.update().filter_by(**key), result).rowcount:
            claim = record.category if record.first_try_only else None
            add_record(self._database, connection, {**key, **result, "game": head.game, "claim": claim})


def _active_within(seconds: float) -> ColumnElement[bool]:
    return tables.c.updated_at > time.time() - seconds


def _summary(stored: str) -> Summary | None:
    try:
        summary = json.loads(stored)
    except ValueError:
        return None
    return summary if isinstance(summary, dict | str) else None


def _head(connection: Connection, table_id: str) -> Head | None:
    query = select(tables.c.game, tables.c.code, tables.c.secret, tables.c.host_id, tables.c.last_seq)
    row = connection.execute(query.where(tables.c.id == table_id)).first()
    if row is None:
        return None
    seated = connection.execute(select(seats.c.seat, seats.c.player_id).where(seats.c.table_id == table_id))
    players = {seat.seat: seat.player_id for seat in seated}
    return Head(table_id, row.game, row.code, row.secret, row.host_id, players, row.last_seq)


def _member_ids(connection: Connection, table_id: str) -> set[str]:
    return set(connection.scalars(select(members.c.player_id).where(members.c.table_id == table_id)))


def _update_people(connection: Connection, head: Head, commit: Commit) -> None:
    here = members.c.table_id == head.id
    if commit.players is not None:
        connection.execute(seats.delete().where(seats.c.table_id == head.id))
        rows = [
            {"table_id": head.id, "seat": seat, "player_id": player}
            for seat, player in commit.players.items()
        ]
        if rows:
            connection.execute(seats.insert(), rows)
    playing = [] if commit.unlisted else [head.host_id or "", *(commit.players or {}).values()]
    connection.execute(members.update().where(here).values(unfinished=members.c.player_id.in_(playing)))
