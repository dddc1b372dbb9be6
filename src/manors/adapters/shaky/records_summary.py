"""What the records page shows of Shaky Manor."""

from dataclasses import dataclass
from typing import Literal

from manors.adapters.record_entries import LATEST, Entry, read
from manors.adapters.shaky.settings import trial_category
from manors.storage import Store

GAME_NAMES = {"1": "Game 1", "2": "Game 2", "variation": "Variation"}


def clock(seconds: float) -> str:
    """Such as "18.4 s" or "2:03.5", as the table shows it."""
    minutes, tenths = divmod(int(seconds * 10 + 0.5), 600)
    return f"{minutes}:{tenths / 10:04.1f}" if minutes else f"{tenths / 10:.1f}\u00a0s"


class Played(Entry):
    game: Literal["1", "2", "variation"]
    rounds: list[int]

    @property
    def game_name(self) -> str:
        return GAME_NAMES[self.game]


class Trial(Played):
    score: float
    splits: list[float]
    daily: str | None

    @property
    def time(self) -> str:
        return clock(self.score)

    @property
    def cards(self) -> list[tuple[int, str]]:
        """Each card's round and time."""
        return [(number, clock(split)) for number, split in zip(self.rounds, self.splits, strict=False)]


class Match(Played):
    names: list[str]
    points: list[int]
    won: bool

    @property
    def standings(self) -> list[tuple[str, int]]:
        return sorted(zip(self.names, self.points, strict=False), key=lambda standing: -standing[1])


@dataclass(frozen=True, slots=True)
class ShakyRecords:
    bests: list[tuple[str, str, Trial | None]]  # Each game, its name, and its fastest trial.
    dailies: list[Trial]  # The fastest run of each day and game.
    trials: list[Trial]
    matches: list[Match]


def summarise_records(store: Store, player_id: str) -> ShakyRecords | None:
    """None before the first match or time trial."""
    latest = store.records.recent(player_id, "shaky", limit=LATEST)
    if not latest:
        return None
    found = (store.records.best(player_id, "shaky", trial_category(game), lowest=True) for game in GAME_NAMES)
    bests: dict[str, Trial] = {trial.game: trial for trial in read(Trial, found)}
    runs = read(Trial, (record for record in latest if record.category != "match"))
    trials = [run for run in runs if run.category == trial_category(run.game)]
    dailies: dict[str, Trial] = {}
    for run in runs:
        if run.category != trial_category(run.game):
            dailies[run.category] = min(dailies.get(run.category, run), run, key=lambda trial: trial.score)
    return ShakyRecords(
        bests=[(game, name, bests.get(game)) for game, name in GAME_NAMES.items()],
        dailies=list(dailies.values()),
        trials=trials,
        matches=read(Match, store.records.recent(player_id, "shaky", "match", limit=LATEST)),
    )
