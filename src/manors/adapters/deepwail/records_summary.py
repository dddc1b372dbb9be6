"""What the records page shows of A Night in Deepwail Manor."""

from collections import Counter
from dataclasses import dataclass

from manors.adapters.deepwail.records import NOT_THE_FIRST_TRY
from manors.adapters.record_entries import LATEST, Entry, read
from manors.deepwail import art
from manors.deepwail.ranks import RANKS, rank
from manors.storage import Store
from manors.storage.records import LATER_TRY
from manors.tables.adapter import Json


class Night(Entry):
    deck: str
    players: int
    calm: bool
    characters: list[str]
    coach: bool
    total: int | None = None  # None for a daily game that was begun and not finished.
    rank: str | None = None
    unranked: str | None = None
    mistakes: float | None = None  # Known once the coach has reviewed it.
    exact: bool = True

    @property
    def day(self) -> str | None:
        kind, _, day = self.category.partition(":")
        return day if kind == "daily" else None

    @property
    def why_unranked(self) -> str | None:
        return NOT_THE_FIRST_TRY if self.category == LATER_TRY else self.unranked

    @property
    def picture(self) -> str:
        return art.ending(self.rank)


@dataclass(frozen=True, slots=True)
class Rung:
    """One rank on the ladder."""

    name: str
    lowest: int
    picture: str
    reached: bool
    games: int


@dataclass(frozen=True, slots=True)
class DeepwailRecords:
    bests: list[Night]
    ladder: list[Rung]
    mistakes: list[Json]  # Oldest first, for the chart.
    dailies: list[Night]
    latest: list[Night]

    @property
    def awaits_review(self) -> bool:
        return any(night.coach and night.mistakes is None for night in self.latest)


def summarise_records(store: Store, player_id: str) -> DeepwailRecords | None:
    """None before the first game."""
    nights = read(Night, store.records.recent(player_id, "deepwail", limit=LATEST))
    if not nights:
        return None
    found = (store.records.bests(player_id, "deepwail", prefix=prefix) for prefix in ("solo:", "duo:"))
    bests = read(Night, (record for records in found for record in records))
    scores = [int(night.score) for night in nights if night.score is not None]
    highest = max([0, *scores, *(night.score or 0 for night in bests)])
    finished = [night for night in nights if night.total is not None]
    games = Counter(map(rank, scores))
    return DeepwailRecords(
        bests=sorted(bests, key=lambda night: (night.deck.casefold(), night.players, night.calm)),
        ladder=[
            Rung(name, lowest, art.ending(name), highest >= lowest, games[name])
            for name, lowest in RANKS.items()
        ],
        mistakes=[
            {"lost": night.mistakes, "exact": night.exact, "at": night.created_at.isoformat()}
            for night in reversed(finished)
            if night.mistakes is not None
        ],
        dailies=[night for night in nights if night.day],
        latest=finished,
    )
