"""A challenge as one visitor sees it. Its setup never comes near this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypedDict

from manors.messages import msg, pmsg, translate
from manors.storage import Store
from manors.storage.challenges import MOST_COUNTED, Challenge, Row
from manors.storage.tries import ChallengeKind
from manors.tables.adapter import Adapter, Adapters, Refused
from manors.tables.challenge_rules import Unit
from manors.tables.challenges import rules_of, working_code
from manors.tables.names import READY_MADE, appearance, label_of, ready_made_keys
from manors.tables.spoilers import may_compare

CLIENT_TYPES = "challenges/types.js"

ROWS_AT_ONCE = 100
_TRIES_LISTED = 50

TITLES: dict[str, str] = {
    ChallengeKind.RUN: msg("Beat my run"),
    ChallengeKind.PARTY: msg("Group challenge"),
    ChallengeKind.DAILY: pmsg("glossary", "Daily game"),
    # Translators: a challenge in which testers try a player's own deck or manor.
    ChallengeKind.DESIGN: msg("Playtest"),
}
# Translators: a mark on a row of a board, for a game that ended without a score. One or two words.
UNFINISHED = pmsg("a try", "Unfinished")


class RowView(TypedDict):
    id: str
    name: str
    place: int | None
    score: float | None
    rounds: Sequence[float]
    ended: bool
    unranked: str | None  # Why, as a key.
    mark: str | None  # The same in words.
    detail: dict[str, float | None]
    is_you: bool
    hidden: bool
    beside_url: str | None


class ColumnView(TypedDict):
    key: str
    title: str
    unit: Unit


class Listed(TypedDict):
    id: str
    url: str
    game: str
    kind: str
    title: str
    description: str
    closed: bool
    count: int
    count_is_exact: bool
    is_host: bool
    made: str  # The moment, in ISO 8601.


class ChallengeView(Listed):
    code: str | None
    unit: Unit
    round_count: int
    columns: list[ColumnView]
    facts: Sequence[str]
    board: list[RowView]
    next: str | None  # What `after` takes for the rows that follow.
    struck: list[RowView]  # For the host.
    own: RowView | None  # The visitor's first try, wherever it stands.
    on_daily_boards: bool | None


def listed(store: Store, game: Adapter[Any], challenge: Challenge, player_id: str) -> Listed:
    count = store.challenges.count(challenge.id)
    return {
        "id": challenge.id,
        "url": f"/c/{challenge.id}",
        "game": challenge.game,
        "kind": challenge.kind,
        "title": TITLES[challenge.kind],
        "description": rules_of(game).describe(challenge.setup),
        "closed": challenge.is_closed,
        "count": count,
        "count_is_exact": count < MOST_COUNTED,
        "is_host": player_id == challenge.host_id,
        "made": datetime.fromtimestamp(challenge.created_at, UTC).isoformat(timespec="seconds"),
    }


def own_challenges(store: Store, games: Adapters, player_id: str) -> list[Listed]:
    """Those that a player has made, and the last that they have tried. The newest first."""
    tried = store.challenges.tried_by(player_id, _TRIES_LISTED)
    found = {each.id: each for each in (*store.challenges.hosted_by(player_id), *tried)}
    newest = sorted(found.values(), key=lambda each: -each.created_at)
    return [listed(store, games[each.game], each, player_id) for each in newest if each.game in games]


def row_name(row: Row, ready_made_only: bool) -> str:
    """A typed name is replaced as it is shown, so that one from before the server's choice goes too."""
    if ready_made_only and isinstance(row.name, str):
        return READY_MADE[ready_made_keys(row.player_id)[0]]
    return label_of(row.name)


@dataclass(frozen=True, slots=True)
class Board:
    store: Store
    game: Adapter[Any]
    challenge: Challenge
    player_id: str
    language: str
    ready_made_only: bool

    def rows(self, after: str | None = None) -> list[Row]:
        last = None if after is None else self.row(after)
        return self.store.challenges.board(self.challenge.id, ROWS_AT_ONCE, last)

    def own_row(self) -> Row | None:
        return self.store.challenges.row_of(self.challenge.id, self.player_id)

    def row(self, table_id: str) -> Row:
        row = self.store.challenges.row(table_id)
        if row is None or row.challenge_id != self.challenge.id:
            raise Refused("missing", msg("That try is no longer on the board."))
        return row

    def view(self, rows: Sequence[Row], own: Row | None, is_top: bool) -> ChallengeView:
        challenge, stored, rules = self.challenge, self.store.challenges, rules_of(self.game)
        is_host = self.player_id == challenge.host_id
        struck = stored.board(challenge.id, ROWS_AT_ONCE, hidden=True) if is_host else []
        places = dict(self._places(rows, is_top))
        own_id = own and own.table_id
        if own is not None and own_id not in places:
            places[own.table_id] = stored.place(own)
        names = self._names([*rows, *struck, *([own] if own else [])])
        compares = may_compare(challenge, self.player_id, own)

        def shown(row: Row) -> RowView:
            return self._row_view(
                row, names[row.table_id], places.get(row.table_id), compares and row.table_id != own_id
            )

        is_daily = challenge.kind == ChallengeKind.DAILY
        return {
            **listed(self.store, self.game, challenge, self.player_id),
            "code": working_code(self.store, challenge),
            "unit": rules.unit,
            "round_count": rules.round_count(challenge.setup),
            "columns": [{"key": key, "title": title, "unit": unit} for key, title, unit in rules.columns],
            "facts": list(rules.facts(challenge)),
            "board": [shown(row) for row in rows],
            "next": rows[-1].table_id if len(rows) == ROWS_AT_ONCE else None,
            "struck": [shown(row) for row in struck],
            "own": shown(own) if own else None,
            "on_daily_boards": stored.on_daily_boards(self.player_id) if is_daily else None,
        }

    def every_row(self) -> list[RowView]:
        rows = self.store.challenges.board(self.challenge.id, None)
        names, places = self._names(rows), self._places(rows, is_top=True)
        return [
            self._row_view(row, names[key], place, False)
            for row, (key, place) in zip(rows, places, strict=True)
        ]

    def _row_view(self, row: Row, name: str, place: int | None, compares: bool) -> RowView:
        rules = rules_of(self.game)
        was_given_up = row.ended and row.score is None
        is_open = compares and row.ended and not row.hidden
        return {
            "id": row.table_id,
            "name": name,
            "place": place,
            "score": row.score,
            "rounds": row.rounds,
            "ended": row.ended,
            "unranked": row.unranked,
            "mark": rules.unranked.get(row.unranked or "", UNFINISHED if was_given_up else None),
            "detail": {column.key: row.detail.get(column.key) for column in rules.columns},
            "is_you": row.player_id == self.player_id,
            "hidden": row.hidden,
            "beside_url": f"/c/{row.challenge_id}/beside/{row.table_id}" if is_open else None,
        }

    def _places(self, rows: Sequence[Row], is_top: bool) -> Iterator[tuple[str, int | None]]:
        """Equal scores share a place. Below the top, the rows that come before are not at hand to count."""
        places: dict[float, int | None] = {}
        for number, row in enumerate(rows, 1):
            if row.is_ranked and row.merit not in places:
                places[row.merit] = number if is_top else self.store.challenges.place(row)
            yield row.table_id, places[row.merit] if row.is_ranked else None

    def _names(self, rows: Iterable[Row]) -> dict[str, str]:
        """By table. Players who look alike are numbered, in the order in which they came."""
        of_player: dict[str, str] = {}
        uses: dict[str, int] = {}
        in_order = sorted(rows, key=lambda row: row.created_at)
        for row in in_order:
            if row.player_id in of_player:
                continue
            name = plain = translate(row_name(row, self.ready_made_only), self.language)
            while appearance(name) in uses:
                uses[appearance(plain)] += 1
                name = f"{plain} {uses[appearance(plain)]}"
            uses[appearance(name)], of_player[row.player_id] = 1, str(name)
        return {row.table_id: of_player[row.player_id] for row in in_order}
