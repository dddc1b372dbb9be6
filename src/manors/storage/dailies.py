"""A player's daily games: today's tries, and the days on which they played."""

import time
from contextlib import suppress
from datetime import date

from sqlalchemy import select

from manors.storage.database import Database
from manors.storage.schema import challenges, records, tries
from manors.storage.tries import ChallengeKind

_FIRST, _PAST_THE_LAST = "daily:", "daily;"  # A daily game's category is "daily:", anything, and its day.


def todays_tables(database: Database, player_id: str, game: str) -> list[str]:
    """The player's first tries at the daily challenges that are still open."""
    query = select(tries.c.table_id).join_from(tries, challenges).order_by(tries.c.created_at)
    is_todays = (challenges.c.kind == ChallengeKind.DAILY) & (challenges.c.closes_at > time.time())
    with database.reading() as connection:
        return list(
            connection.scalars(
                query.where(tries.c.player_id == player_id, challenges.c.game == game, is_todays)
            )
        )


def days_played(database: Database, player_id: str, game: str) -> set[date]:
    """From the records, which go back to before the daily games had boards."""
    query = select(records.c.category).filter_by(player_id=player_id, game=game)
    # Not BETWEEN, in which PostgreSQL refuses the collation that SQLAlchemy gives to the bounds.
    is_daily = (records.c.category >= _FIRST) & (records.c.category < _PAST_THE_LAST)
    days = set()
    with database.reading() as connection:
        for category in connection.scalars(query.where(is_daily)):
            with suppress(ValueError):  # An imported archive can hold anything.
                days.add(date.fromisoformat(category.rpartition(":")[2]))
    return days
