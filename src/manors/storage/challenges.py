"""Challenges and their boards. Each query walks an index, so it costs the same however many have tried."""

import time
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, exc, func, select, tuple_

from manors.storage.codes import CODE_LIFETIME, release_code
from manors.storage.database import Database
from manors.storage.errors import Conflict
from manors.storage.pictures import note_challenge
from manors.storage.schema import challenges, is_id, preferences, tries
from manors.storage.tries import (
    ENDED_WITHOUT_RESULT,
    RANKED,
    ChallengeKind,
    TryChange,
    list_on_daily_boards,
    store_try,
)

MOST_COUNTED = 1000  # Counting further would make a long board slow.


@dataclass(frozen=True, slots=True)
class Challenge:
    id: str
    game: str
    kind: str  # A `ChallengeKind`.
    origin: str | None  # The table of a run, the id of a design, or the key of a day.
    host_id: str | None
    setup: dict[str, Any]  # The game's own, and secret.
    closes_at: float | None = None
    code: str | None = None
    notes: dict[str, Any] = field(default_factory=dict)  # What the game has worked out since.
    created_at: float = field(default_factory=time.time)
    visited_at: float = field(default_factory=time.time)

    @property
    def is_closed(self) -> bool:
        return self.closes_at is not None and self.closes_at <= time.time()


@dataclass(frozen=True, slots=True)
class Row:
    table_id: str
    challenge_id: str
    player_id: str
    name: str | dict[str, Any]  # As `Seat.stored_name`.
    rounds: list[float]
    score: float | None
    ended: bool
    unranked: str | None
    detail: dict[str, Any]
    hidden: bool  # Struck by the host, or kept off a daily board by its player.
    tier: int
    merit: float
    created_at: float

    @property
    def is_ranked(self) -> bool:
        return self.tier == RANKED and not self.hidden


_CHALLENGES = select(*(challenges.c[each.name] for each in fields(Challenge)))
_ROWS = select(*(tries.c[each.name] for each in fields(Row)))
_ORDER = ("tier", "merit", "created_at", "table_id")


class Challenges:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, challenge: Challenge, first_row: TryChange | None = None) -> None:
        """Does nothing if the id is in use. `first_row` is for the table that is its origin."""
        new = self._database.insert(challenges).values(asdict(challenge)).on_conflict_do_nothing()
        with self._database.writing() as connection:
            if connection.scalar(new.returning(challenges.c.id)):
                note_challenge(connection, challenge.id, challenge.setup)
                if first_row is not None and challenge.origin is not None:
                    store_try(self._database, connection, challenge.origin, first_row)

    def get(self, challenge_id: str) -> Challenge | None:
        found = self._challenges(_CHALLENGES.filter_by(id=challenge_id)) if is_id(challenge_id) else ()
        return next(iter(found), None)

    def hosted_by(self, player_id: str) -> list[Challenge]:
        """The newest first."""
        query = _CHALLENGES.filter_by(host_id=player_id)
        return self._challenges(query.order_by(challenges.c.created_at.desc()))

    def count_hosted_by(self, player_id: str) -> int:
        return self._database.value(select(func.count()).where(challenges.c.host_id == player_id)) or 0

    def find(self, code: str) -> str | None:
        """The challenge that has this join code, if someone has come to it lately."""
        recent = challenges.c.visited_at > time.time() - CODE_LIFETIME
        return self._database.value(select(challenges.c.id).where(challenges.c.code == code, recent))

    def keep_code(self, challenge_id: str, spare: str) -> str | None:
        """Keep its code working, or give it `spare` if it has none. Raises `Conflict` if that is in use."""
        this = challenges.update().where(challenges.c.id == challenge_id)
        try:
            with self._database.writing() as connection:
                visit = this.values(visited_at=time.time()).returning(challenges.c.code)
                code: str | None = connection.scalar(visit)
                if code is None:
                    release_code(connection, spare)
                    code = connection.scalar(this.values(code=spare).returning(challenges.c.code))
                return code
        except exc.IntegrityError as error:
            raise Conflict(f"the code {spare} is in use") from error

    def close_at(self, challenge_id: str, moment: float | None) -> None:
        with self._database.writing() as connection:
            connection.execute(challenges.update().filter_by(id=challenge_id).values(closes_at=moment))

    def delete(self, challenge_id: str) -> None:
        """Its board goes too. The games that were played stay their players'."""
        with self._database.writing() as connection:
            connection.execute(challenges.delete().filter_by(id=challenge_id))

    def note(self, challenge_id: str, notes: dict[str, Any]) -> None:
        """Add to what the game has worked out about a challenge."""
        self._merge(challenges, challenges.c.id == challenge_id, "notes", notes)

    def annotate(self, table_id: str, detail: dict[str, Any]) -> None:
        """Add what was worked out after the game to its row, if it has one."""
        self._merge(tries, tries.c.table_id == table_id, "detail", detail)

    def board(
        self, challenge_id: str, limit: int | None, after: Row | None = None, hidden: bool = False
    ) -> list[Row]:
        """The best first: those that are ranked, then those under way, then the rest."""
        order = [tries.c[name] for name in _ORDER]
        query = _ROWS.filter_by(challenge_id=challenge_id, hidden=hidden).order_by(*order).limit(limit)
        if after is not None:
            query = query.where(tuple_(*order) > tuple(getattr(after, name) for name in _ORDER))
        return self._rows(query)

    def count(self, challenge_id: str) -> int:
        """The rows on a board, up to `MOST_COUNTED`."""
        return self._count(challenge_id)

    def place(self, row: Row) -> int | None:
        """Equal scores share a place. None for a row that is not ranked, or lies past `MOST_COUNTED`."""
        if not row.is_ranked:
            return None
        better = self._count(row.challenge_id, tries.c.tier == RANKED, tries.c.merit < row.merit)
        return better + 1 if better < MOST_COUNTED else None

    def row(self, table_id: str) -> Row | None:
        return next(iter(self._rows(_ROWS.filter_by(table_id=table_id)) if is_id(table_id) else ()), None)

    def row_of(self, challenge_id: str, player_id: str) -> Row | None:
        """A player's first try. A design's challenge has none that counts for more than another."""
        query = _ROWS.filter_by(player_id=player_id, challenge_id=challenge_id, is_only=True)
        return next(iter(self._rows(query)), None)

    def mean(self, challenge_id: str) -> float | None:
        """Of the ranked scores. Unlike the rest, this reads the whole board."""
        ranked = select(func.avg(tries.c.score)).filter_by(
            challenge_id=challenge_id, hidden=False, tier=RANKED
        )
        return self._database.value(ranked)

    def tried_by(self, player_id: str, limit: int) -> list[Challenge]:
        """The last tried first, and without the daily games."""
        query = _CHALLENGES.join(tries).where(
            tries.c.player_id == player_id, challenges.c.kind != ChallengeKind.DAILY
        )
        return self._challenges(query.order_by(tries.c.created_at.desc()).limit(limit))

    def rename(self, challenge_id: str, player_id: str, name: str) -> None:
        own = tries.update().filter_by(player_id=player_id, challenge_id=challenge_id)
        with self._database.writing() as connection:
            connection.execute(own.values(name=name))

    def strike(self, table_id: str, struck: bool) -> None:
        """A struck row is still its player's first try."""
        with self._database.writing() as connection:
            connection.execute(tries.update().filter_by(table_id=table_id).values(hidden=struck))

    def end_without_result(self, table_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(tries.update().filter_by(table_id=table_id, ended=False), ENDED_WITHOUT_RESULT)

    def on_daily_boards(self, player_id: str) -> bool | None:
        """None until the player has chosen, and then they are not."""
        return self._database.value(select(preferences.c.on_daily_boards).filter_by(player_id=player_id))

    def choose_daily_boards(self, player_id: str, listed: bool) -> None:
        """The choice holds for the days that they have played, too."""
        choice = {"on_daily_boards": listed}
        new = self._database.insert(preferences).values(player_id=player_id, **choice)
        with self._database.writing() as connection:
            connection.execute(new.on_conflict_do_update(index_elements=["player_id"], set_=choice))
            list_on_daily_boards(connection, player_id, listed)

    def _challenges(self, query: Select[*tuple[Any, ...]]) -> list[Challenge]:
        with self._database.reading() as connection:
            return [Challenge(*row) for row in connection.execute(query)]

    def _rows(self, query: Select[*tuple[Any, ...]]) -> list[Row]:
        with self._database.reading() as connection:
            return [Row(*row) for row in connection.execute(query)]

    def _count(self, challenge_id: str, *where: ColumnElement[bool]) -> int:
        shown = select(tries.c.tier).filter_by(challenge_id=challenge_id, hidden=False).where(*where)
        first = shown.order_by(tries.c.tier, tries.c.merit).limit(MOST_COUNTED)
        return self._database.value(select(func.count()).select_from(first.subquery())) or 0

    def _merge(self, table: Table, this: ColumnElement[bool], column: str, more: dict[str, Any]) -> None:
        with self._database.writing() as connection:
            old = connection.scalar(select(table.c[column]).where(this).with_for_update())
            if old is not None:
                connection.execute(table.update().where(this), {column: old | more})


def forget_host(connection: Connection, player_id: str) -> None:
    """A deleted player's designs go with them. Another challenge stays for those who have tried it."""
    hosted = challenges.c.host_id == player_id
    is_tried = select(tries).where(tries.c.challenge_id == challenges.c.id).exists()
    connection.execute(
        challenges.delete().where(hosted, (challenges.c.kind == ChallengeKind.DESIGN) | ~is_tried)
    )
    connection.execute(challenges.update().where(hosted).values(host_id=None, origin=None))
