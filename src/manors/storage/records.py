"""Players' results. Each query walks an index, so it costs the same however many games are stored."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, exists, func, select

from manors.storage.database import Database
from manors.storage.schema import PRUNED, is_id, records, tables

LATER_TRY = "later try"  # The category of a record whose claim another table has. Its game stays listed.
AS_LATER_TRY = {"category": LATER_TRY, "score": None, "claim": None}


@dataclass(frozen=True, slots=True)
class StoredRecord:
    table_id: str
    game: str
    category: str
    score: float | None
    detail: dict[str, Any]
    created_at: float
    pruned: bool = False  # Then the game has no review or replay, and cannot be opened.


def add_record(database: Database, connection: Connection, row: dict[str, Any]) -> None:
    """A player's first claim stays the first."""
    new = database.insert(records).values(row).on_conflict_do_nothing()
    if connection.scalar(new.returning(records.c.table_id)) is None:
        later = database.insert(records).values(row | AS_LATER_TRY)
        latest = {"detail": row["detail"], "created_at": row["created_at"]}
        connection.execute(later.on_conflict_do_update(index_elements=records.primary_key, set_=latest))


def _of(player_id: str, game: str) -> Select[*tuple[Any, ...]]:
    columns = (records.c[name] for name in StoredRecord.__dataclass_fields__ if name != "pruned")
    pruned = exists().where(tables.c.id == records.c.table_id, tables.c.last_seq == PRUNED)
    return select(*columns, pruned).where(records.c.player_id == player_id, records.c.game == game)


def _best(
    connection: Connection, player_id: str, game: str, category: str, lowest: bool
) -> StoredRecord | None:
    query = _of(player_id, game).where(records.c.category == category, records.c.score.is_not(None))
    row = connection.execute(
        query.order_by(records.c.score if lowest else records.c.score.desc()).limit(1)
    ).first()
    return StoredRecord(*row) if row else None


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    def recent(
        self, player_id: str, game: str, category: str | None = None, limit: int = 200
    ) -> list[StoredRecord]:
        """The newest first."""
        query = _of(player_id, game).order_by(records.c.created_at.desc()).limit(limit)
        if category is not None:
            query = query.where(records.c.category == category)
        with self._database.reading() as connection:
            return [StoredRecord(*row) for row in connection.execute(query)]

    def best(self, player_id: str, game: str, category: str, lowest: bool = False) -> StoredRecord | None:
        with self._database.reading() as connection:
            return _best(connection, player_id, game, category, lowest)

    def bests(self, player_id: str, game: str, lowest: bool = False, prefix: str = "") -> list[StoredRecord]:
        """The best of each category that starts with `prefix` and has a score."""
        following = _of(player_id, game).with_only_columns(func.min(records.c.category))
        found = []
        with self._database.reading() as connection:
            # Hopping from one category to the next reads one index entry each, where DISTINCT reads all.
            category = connection.scalar(following.where(records.c.category >= prefix))
            while category is not None and category.startswith(prefix):
                if best := _best(connection, player_id, game, category, lowest):
                    found.append(best)
                category = connection.scalar(following.where(records.c.category > category))
        return found

    def annotate(self, table_id: str, detail: dict[str, Any]) -> None:
        """Add what was worked out after the game to each record that it set."""
        if not is_id(table_id):
            return
        of_table = records.c.table_id == table_id
        query = select(records.c.player_id, records.c.category, records.c.detail).where(of_table)
        with self._database.writing() as connection:
            for player_id, category, old in connection.execute(query.with_for_update()).all():
                this = of_table & (records.c.player_id == player_id) & (records.c.category == category)
                connection.execute(records.update().where(this), {"detail": old | detail})
