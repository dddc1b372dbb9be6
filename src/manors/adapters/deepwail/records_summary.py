"""What the records page shows of A Night in Deepwail Manor."""

from collections import Counter
from dataclasses import dataclass

from manors.adapters.deepwail.records import Unranked, unranked_reason
from manors.adapters.record_entries import LATEST, Entry, read
from manors.deepwail.cards import version_of
from manors.deepwail.decks import Words, built_in_id, deck_words, recorded_words, starter_deck
from manors.deepwail.ranks import RANKS, rank, rank_picture
from manors.storage import Store
from manors.storage.records import LATER_TRY
from manors.tables.adapter import Json

_BEST_PREFIXES = ("solo:", "duo:")


class GameRecord(Entry):
    """How one game ended."""

    deck: str
    fingerprint: str | None = None
    players: int
    calm: bool
    characters: list[str]
    coach: bool
    total: int | None = None  # Earlier releases stored a daily game as soon as it was begun.
    rank: str | None = None
    ranks: tuple[str, ...] = tuple(RANKS)
    unranked: str | None = None
    mistakes: float | None = None  # Known once the coach has reviewed it.
    chance_lost: float | None = None  # In place of `mistakes`, in a game that was played for a goal.
    exact: bool = True

    @property
    def awaits_review(self) -> bool:
        is_reviewed = self.mistakes is not None or self.chance_lost is not None
        return self.coach and self.total is not None and not (is_reviewed or self.pruned)

    @property
    def day(self) -> str | None:
        kind, _, day = self.category.partition(":")
        return day if kind == "daily" else None

    @property
    def why_unranked(self) -> str | None:
        stored = Unranked.LATER_TRY if self.category == LATER_TRY else self.unranked
        return unranked_reason(stored) if stored else None

    @property
    def picture(self) -> str:
        return rank_picture(self.ranks.index(self.rank) if self.rank in self.ranks else None, len(self.ranks))

    @property
    def words(self) -> Words:
        """Shows the deck's names in the reader's language, if it is built in."""
        return recorded_words(self.deck, self._deck_fingerprint, self.ranks)

    @property
    def deck_version(self) -> str | None:
        """What tells two versions of a player's own deck apart."""
        known = self._deck_fingerprint
        return version_of(known) if known and not built_in_id(self.deck, known) else None

    @property
    def _deck_fingerprint(self) -> str | None:
        return self.category.split(":")[1] if self.category.startswith(_BEST_PREFIXES) else self.fingerprint


@dataclass(frozen=True, slots=True)
class RankProgress:
    name: str
    lowest: int
    picture: str
    reached: bool = False
    games: int = 0


@dataclass(frozen=True, slots=True)
class DeepwailRecords:
    bests: list[GameRecord]
    ranks: list[RankProgress]
    mistakes: list[Json]  # Oldest first, for the chart.
    dailies: list[GameRecord]
    latest: list[GameRecord]

    @property
    def awaits_review(self) -> bool:
        return any(game.awaits_review for game in self.latest)


def summarise_records(store: Store, player_id: str) -> DeepwailRecords | None:
    """None before the first game."""
    recent = read(GameRecord, store.records.recent(player_id, "deepwail", limit=LATEST))
    if not recent:
        return None
    found = (store.records.bests(player_id, "deepwail", prefix=prefix) for prefix in _BEST_PREFIXES)
    bests = read(GameRecord, (record for records in found for record in records))
    finished = {game.table_id: game for game in recent if game.total is not None}
    return DeepwailRecords(
        bests=sorted(bests, key=lambda game: (game.deck.casefold(), game.players, game.calm)),
        ranks=rank_progress(_ranked_scores(recent), max(_ranked_scores(recent + bests), default=0)),
        mistakes=[
            {"lost": game.mistakes, "exact": game.exact, "at": game.created_at.isoformat()}
            for game in reversed(finished.values())
            if game.mistakes is not None
        ],
        # A daily game that had advice may keep its total in a second record.
        dailies=[
            finished.get(game.table_id, game).model_copy(update={"category": game.category})
            for game in recent
            if game.day
        ],
        latest=list(finished.values()),
    )


def unreviewed_tables(store: Store, player_id: str) -> list[str]:
    """The newest first."""
    recent = read(GameRecord, store.records.recent(player_id, "deepwail", limit=LATEST))
    return list(dict.fromkeys(game.table_id for game in recent if game.awaits_review))


def rank_progress(scores: list[int], highest: int) -> list[RankProgress]:
    """The rulebook's ranks, with how many of the scores ended on each."""
    words, games = deck_words(starter_deck()), Counter(map(rank, scores))
    return [
        RankProgress(words(name), lowest, rank_picture(index), highest >= lowest, games[name])
        for index, (name, lowest) in enumerate(RANKS.items())
    ]


def _ranked_scores(games: list[GameRecord]) -> list[int]:
    """A deck with ranks of its own earns none of the rulebook's."""
    return [int(game.score) for game in games if game.score is not None and game.ranks == tuple(RANKS)]
