"""The rows of challenges' boards, as a table's own transactions write them."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, select, tuple_

from manors.storage.database import Database
from manors.storage.errors import TryUnderWay
from manors.storage.schema import challenges, preferences, tries

# A board lists its tiers in this order. Those under way come between, the furthest first.
RANKED, NOT_RANKED = 0, 1_000_000


class ChallengeKind(StrEnum):
    RUN = "run"  # The cards of a finished game, which is the first row.
    PARTY = "party"  # Cards that nobody has seen.
    DAILY = "daily"
    DESIGN = "design"  # Fresh shuffles, and every try is a row.


@dataclass(frozen=True, slots=True)
class Progress:
    """A row as a move leaves it."""

    rounds: Sequence[float]
    score: float | None
    ended: bool
    unranked: str | None
    detail: dict[str, Any]
    merit: float  # The lower, the better.

    def columns(self) -> dict[str, Any]:
        if self.unranked is not None or (self.ended and self.score is None):
            return asdict(self) | {"tier": NOT_RANKED, "merit": 0}
        return asdict(self) | {"tier": RANKED if self.ended else NOT_RANKED - 1 - len(self.rounds)}


class Entrant(NamedTuple):
    player_id: str
    name: str | dict[str, Any]


@dataclass(frozen=True, slots=True)
class TryChange:
    challenge_id: str
    progress: Progress
    begun_by: Entrant | None = None  # In the commit that starts the game.


ENDED_WITHOUT_RESULT = {"ended": True, "tier": NOT_RANKED, "merit": 0}


def store_try(database: Database, connection: Connection, table_id: str, change: TryChange) -> None:
    if change.begun_by is not None:
        _begin(database, connection, table_id, change, change.begun_by)
        return
    this = tries.c.table_id == table_id
    # Facts that were worked out after the game are kept.
    if (detail := connection.scalar(select(tries.c.detail).where(this).with_for_update())) is not None:
        row = change.progress.columns()
        connection.execute(tries.update().where(this), row | {"detail": detail | row["detail"]})


def _begin(
    database: Database, connection: Connection, table_id: str, change: TryChange, entrant: Entrant
) -> None:
    """Only a player's first try gets a row. The unique index decides between two that begin at once."""
    is_open = challenges.c.closes_at.is_(None) | (challenges.c.closes_at > time.time())
    of_challenge = select(challenges.c.kind).where(challenges.c.id == change.challenge_id, is_open)
    if (kind := connection.scalar(of_challenge)) is None:  # A daily game's lobby can outlast its day.
        return
    listed = select(preferences.c.on_daily_boards).filter_by(player_id=entrant.player_id)
    whose = {"challenge_id": change.challenge_id, "player_id": entrant.player_id}
    new = database.insert(tries).values(
        **whose,
        **change.progress.columns(),
        table_id=table_id,
        name=entrant.name,
        is_only=None if kind == ChallengeKind.DESIGN else True,
        hidden=kind == ChallengeKind.DAILY and not connection.scalar(listed),
        created_at=time.time(),
    )
    is_later = connection.scalar(new.on_conflict_do_nothing().returning(tries.c.table_id)) is None
    if is_later and (first := connection.scalar(select(tries.c.table_id).filter_by(**whose, ended=False))):
        raise TryUnderWay(first)


def import_try(database: Database, connection: Connection, row: dict[str, Any]) -> None:
    """Bring a row up to date. One that was struck here stays struck."""
    played = {key: value for key, value in row.items() if key not in ("hidden", "player_id", "name")}
    if not connection.execute(tries.update().filter_by(table_id=row["table_id"]), played).rowcount:
        add_try(database, connection, row)


def add_try(database: Database, connection: Connection, row: dict[str, Any]) -> None:
    """A first try that is here stays the first. A damaged file may have lost the challenge."""
    if connection.scalar(select(exists().where(challenges.c.id == row["challenge_id"]))):
        connection.execute(database.insert(tries).values(row).on_conflict_do_nothing())


def list_on_daily_boards(connection: Connection, player_id: str, listed: bool) -> None:
    is_daily = exists().where(
        challenges.c.id == tries.c.challenge_id, challenges.c.kind == ChallengeKind.DAILY
    )
    connection.execute(
        tries.update().where(tries.c.player_id == player_id, is_daily).values(hidden=not listed)
    )


def later_tries(*player_ids: str) -> ColumnElement[bool]:
    """The rows that would not be first tries if these players were one."""
    rival = tries.alias("rival")
    return tries.c.player_id.in_(player_ids) & exists().where(
        rival.c.player_id.in_(player_ids),
        rival.c.challenge_id == tries.c.challenge_id,
        rival.c.is_only,
        tuple_(rival.c.created_at, rival.c.table_id) < tuple_(tries.c.created_at, tries.c.table_id),
    )
