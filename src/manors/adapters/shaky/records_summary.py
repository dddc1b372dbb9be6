"""What the records page shows of Shaky Manor."""

from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from pydantic import field_validator

from manors.adapters.record_entries import LATEST, Entry, read
from manors.adapters.shaky.names import GAMES, format_time
from manors.adapters.shaky.settings import trial_category
from manors.storage import Store
from manors.tables.adapter import Json
from manors.tables.names import READY_MADE, label_of


class ShakyRecord(Entry):
    game: Literal["1", "2", "variation"]
    rounds: list[int]


class TrialRecord(ShakyRecord):
    score: float
    splits: list[float]
    daily: str | None

    @property
    def time(self) -> str:
        return format_time(self.score)

    @property
    def cards(self) -> list[tuple[int, str]]:
        """Each card's round and time. The running total is rounded, so that what is shown adds up."""
        tenths = [int(10 * round(total, 2) + 0.5) for total in accumulate(self.splits, initial=0)]
        splits = [(after - before) / 10 for before, after in pairwise(tenths)]
        return [(number, format_time(split)) for number, split in zip(self.rounds, splits, strict=False)]


class MatchRecord(ShakyRecord):
    names: list[str | Json]  # As `Seat.stored_name`.
    points: list[int]
    won: bool
    since: int | None = None  # The first round of someone who took over a seat.

    @field_validator("names")
    @classmethod
    def _known(cls, names: list[str | Json]) -> list[str | Json]:
        if any(not isinstance(name, str) and name.get("ready_made") not in READY_MADE for name in names):
            raise ValueError("unknown ready-made name")
        return names

    @property
    def standings(self) -> list[tuple[str, int]]:
        return sorted(
            zip(map(label_of, self.names), self.points, strict=False), key=lambda standing: -standing[1]
        )


@dataclass(frozen=True, slots=True)
class ShakyRecords:
    bests: dict[str, TrialRecord | None]  # The fastest trial of each game.
    dailies: list[TrialRecord]  # The fastest run of each day and game.
    trials: list[TrialRecord]
    matches: list[MatchRecord]


def summarise_records(store: Store, player_id: str) -> ShakyRecords | None:
    """None before the first match or time trial."""
    latest = store.records.recent(player_id, "shaky", limit=LATEST)
    if not latest:
        return None
    found = (store.records.best(player_id, "shaky", trial_category(game), lowest=True) for game in GAMES)
    bests: dict[str, TrialRecord] = {trial.game: trial for trial in read(TrialRecord, found)}
    runs = read(TrialRecord, (record for record in latest if record.category != "match"))
    trials = [run for run in runs if run.category == trial_category(run.game)]
    dailies: dict[str, TrialRecord] = {}
    for run in runs:
        if run.category != trial_category(run.game):
            dailies[run.category] = min(dailies.get(run.category, run), run, key=lambda trial: trial.score)
    return ShakyRecords(
        bests={game: bests.get(game) for game in GAMES},
        dailies=list(dailies.values()),
        trials=trials,
        matches=read(MatchRecord, store.records.recent(player_id, "shaky", "match", limit=LATEST)),
    )
