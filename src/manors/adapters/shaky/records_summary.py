"""What the records page shows of Shaky Manor."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from pydantic import field_validator

from manors.adapters.record_entries import LATEST, Entry, read
from manors.adapters.shaky.ladder import LevelBests
from manors.adapters.shaky.names import GAMES, format_time
from manors.adapters.shaky.trials import TRIALS, trial_category
from manors.shaky.built_in import title_of
from manors.shaky.cards import Variant
from manors.shaky.ladder import Medal, levels, trial_medals
from manors.shaky.manor import RULEBOOK, Manor
from manors.storage import Store
from manors.tables.adapter import Json
from manors.tables.names import READY_MADE, label_of, ready_made_for


class ShakyRecord(Entry):
    game: Literal["1", "2", "variation"]
    rounds: list[int]
    manor: Manor = RULEBOOK

    @property
    def other_manor(self) -> str | None:
        """The manor's name, unless it is the rulebook's."""
        return None if self.manor.fingerprint == RULEBOOK.fingerprint else title_of(self.manor)


class TrialRecord(ShakyRecord):
    score: float
    splits: list[float]
    daily: str | None

    @property
    def time(self) -> str:
        return format_time(self.score)

    @property
    def medal(self) -> Medal | None:
        return None if self.other_manor else trial_medals(Variant(self.game)).earned(self.score)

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
        return self._ranked(self.names)

    @property
    def ready_made_standings(self) -> list[tuple[str, int]]:
        """For a server that shows no typed names."""
        return self._ranked(ready_made_for(self.names))

    def _ranked(self, names: Sequence[str | Json]) -> list[tuple[str, int]]:
        return sorted(zip(map(label_of, names), self.points, strict=False), key=lambda standing: -standing[1])


@dataclass(frozen=True, slots=True)
class ShakyRecords:
    bests: dict[str, TrialRecord | None]  # The fastest trial of each game.
    bests_elsewhere: list[TrialRecord]  # Likewise, in each other manor.
    medals: dict[Medal, int]  # How many levels have each as their best.
    dailies: list[TrialRecord]  # The fastest run of each day and game.
    trials: list[TrialRecord]
    matches: list[MatchRecord]


def summarise_records(store: Store, player_id: str) -> ShakyRecords | None:
    """None before the first match, time trial or level."""
    latest = store.records.recent(player_id, "shaky", limit=LATEST)
    if not latest:
        return None
    fastest = read(TrialRecord, store.records.bests(player_id, "shaky", lowest=True, prefix=TRIALS))
    bests = {trial.category: trial for trial in fastest}
    dailies: dict[str, TrialRecord] = {}
    for run in read(TrialRecord, (record for record in latest if record.category.startswith("daily:"))):
        dailies[run.category] = min(dailies.get(run.category, run), run, key=lambda trial: trial.score)
    level_bests = LevelBests(store, player_id)
    medals = Counter(map(level_bests.medal, levels().values()))
    return ShakyRecords(
        bests={game: bests.get(trial_category(game)) for game in GAMES},
        bests_elsewhere=sorted(
            (trial for trial in fastest if trial.other_manor),
            key=lambda trial: trial.created_at,
            reverse=True,
        ),
        medals={medal: medals[medal] for medal in Medal},
        dailies=list(dailies.values()),
        trials=read(TrialRecord, (record for record in latest if record.category.startswith(TRIALS))),
        matches=read(MatchRecord, store.records.recent(player_id, "shaky", "match", limit=LATEST)),
    )
