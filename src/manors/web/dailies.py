"""What the home page says of a player's daily games: today's results and the streak."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count
from typing import Any, NamedTuple

from manors.messages import joined, long_date, nmsg
from manors.storage import Store
from manors.storage.dailies import days_played, todays_tables
from manors.tables.adapter import Adapter
from manors.tables.challenges import today


class Result(NamedTuple):
    title: str
    score: str
    unranked: str | None
    board: str  # Its path.


@dataclass(frozen=True, slots=True)
class Daily:
    day: date
    results: list[Result]  # Of today's finished first tries, the latest last.
    streak: int

    @property
    def streak_words(self) -> str:
        return nmsg("{n} day in a row", "{n} days in a row", self.streak)

    def text(self, title: str, base_url: str) -> str:
        """To send to a friend. It has no round's score, which would hint at the cards."""
        lines: list[str] = [joined([title, long_date(self.day)], " · ")]
        for each in self.results:
            lines += [
                joined([*filter(None, (each.title, each.score, each.unranked))], " · "),
                base_url + each.board,
            ]
        return joined([*lines, *([self.streak_words] if self.streak > 1 else [])], "\n")


def streak(days: Collection[date], today: date) -> int:
    """Until today is over, a streak that reached yesterday still stands."""
    last = today if today in days else today - timedelta(days=1)
    return next(length for length in count() if last - timedelta(days=length) not in days)


def daily_of(store: Store, game: Adapter[Any], player_id: str) -> Daily:
    day, results = today(), []
    for table_id in todays_tables(store.database, player_id, game.name):
        row = store.challenges.row(table_id)
        challenge = row and store.challenges.get(row.challenge_id)
        if (rules := game.challenges) and row and challenge and row.score is not None:
            title, unranked = rules.describe(challenge.setup), rules.unranked.get(row.unranked or "")
            results.append(Result(title, rules.score_words(row.score), unranked, f"/c/{challenge.id}"))
    return Daily(day, results, streak(days_played(store.database, player_id, game.name), day))
