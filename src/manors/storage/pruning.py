"""Removing old games' logs and replays, and pictures that nothing uses. Scores stay."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, Select, exists, func, select

from manors.storage.database import Database
from manors.storage.pictures import unused
from manors.storage.schema import (
    PRUNED,
    blobs,
    challenges,
    events,
    members,
    pictures,
    records,
    seats,
    shares,
    table_pictures,
    tables,
    tries,
    uploads,
)
from manors.storage.tries import ENDED_WITHOUT_RESULT, ChallengeKind

# Given a game and a category of its records: which score is a player's best, or None if none is shown as one.
BestScore = Callable[[str, str], Literal["highest", "lowest"] | None]

_GAMES_AT_ONCE = 200  # So that a running server's moves never wait long.


@dataclass(frozen=True, slots=True)
class PruningPlan:
    before: float
    table_ids: list[str]
    unfinished: int
    size: int  # Of their logs and replays, in bytes.
    kept_as_bests: int
    unused_pictures: int  # Already. Those that only these games use will go too.


def plan_pruning(database: Database, days: float, best_score: BestScore) -> PruningPlan:
    before = time.time() - days * 24 * 3600
    with database.reading() as connection:
        database.lift_time_limits(connection)
        old = set(connection.scalars(_untouched_since(before)))
        bests = old.intersection(_behind_bests(connection, best_score))
        table_ids, size = sorted(old - bests), 0
        for batch in _batches(table_ids):
            for column in (events.c.body, blobs.c.data):
                total = select(func.sum(func.length(column))).where(column.table.c.table_id.in_(batch))
                size += connection.scalar(total) or 0
        unfinished = set(connection.scalars(select(members.c.table_id).where(members.c.unfinished)))
        spare = connection.scalar(select(func.count()).select_from(pictures).where(unused(before))) or 0
    return PruningPlan(before, table_ids, len(unfinished.intersection(table_ids)), size, len(bests), spare)


def prune(database: Database, plan: PruningPlan) -> int:
    """Returns how many games were pruned. One that was played on since the plan was made is left alone."""
    count = 0
    for batch in _batches(plan.table_ids):
        with database.writing() as connection:
            database.lift_time_limits(connection)
            still_old = _untouched_since(plan.before).where(tables.c.id.in_(batch))
            ids = connection.scalars(still_old.with_for_update()).all()
            has_score = exists().where(records.c.table_id == tables.c.id)
            is_on_a_board = exists().where(tries.c.table_id == tables.c.id)
            connection.execute(tables.delete().where(tables.c.id.in_(ids), ~has_score, ~is_on_a_board))
            unended = tries.update().where(tries.c.table_id.in_(ids), ~tries.c.ended)
            connection.execute(unended, ENDED_WITHOUT_RESULT)
            connection.execute(tables.update().where(tables.c.id.in_(ids)).values(last_seq=PRUNED, code=None))
            connection.execute(members.update().where(members.c.table_id.in_(ids)).values(unfinished=False))
            for part in (events, blobs, seats, table_pictures, shares):
                connection.execute(part.delete().where(part.c.table_id.in_(ids)))
        count += len(ids)
    return count


def free_pictures(database: Database, plan: PruningPlan) -> int:
    """Returns how many were removed. A recent upload stays, since a draft may name it."""
    with database.writing() as connection:
        database.lift_time_limits(connection)
        connection.execute(uploads.delete().where(uploads.c.added_at < plan.before))
        return connection.execute(pictures.delete().where(unused())).rowcount


def _untouched_since(moment: float) -> Select[str]:
    """A run is in use for as long as people come to the challenge that was made from it."""
    is_raced = exists().where(
        challenges.c.origin == tables.c.id,
        challenges.c.kind == ChallengeKind.RUN,
        challenges.c.visited_at >= moment,
    )
    return select(tables.c.id).where(tables.c.updated_at < moment, tables.c.last_seq != PRUNED, ~is_raced)


def _behind_bests(connection: Connection, best_score: BestScore) -> Iterator[str]:
    """Every game that ties for a best, since any of them may be the one that is shown."""
    group = (records.c.player_id, records.c.game, records.c.category)
    extremes = {"highest": func.max(records.c.score), "lowest": func.min(records.c.score)}
    holds = (
        (records.c.score == extreme.over(partition_by=group)).label(name)
        for name, extreme in extremes.items()
    )
    for row in connection.execute(select(records.c.table_id, records.c.game, records.c.category, *holds)):
        if (best := best_score(row.game, row.category)) and getattr(row, best):
            yield row.table_id


def _batches(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[start : start + _GAMES_AT_ONCE] for start in range(0, len(ids), _GAMES_AT_ONCE))
