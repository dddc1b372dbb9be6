"""The one message that tells a client how a table stands."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from manors.storage.log import Head
from manors.tables.adapter import Adapter, Context, Viewer
from manors.tables.history import TableState

CLIENT_TYPES = "table/types.js"


class SeatView(TypedDict):
    name: str
    bot: str | None
    ready: bool
    options: Any
    here: bool
    vacant: bool


class TableView(TypedDict):
    """The part that is the same for everyone."""

    id: str
    game: str
    title: str
    code: str | None
    status: Literal["lobby", "playing", "over"]
    settings: Any
    seat_range: tuple[int, int]
    bot_levels: Sequence[str]
    spectators: int
    next: str | None
    seats: list[SeatView]


class You(TypedDict):
    seats: list[int]
    host: bool


class View(TypedDict):
    type: Literal["view"]
    seq: int
    table: TableView
    you: You
    game: Any


def table_view(
    game: Adapter[Any], head: Head, state: TableState, context: Context, spectators: int
) -> TableView:
    return {
        "id": head.id,
        "game": head.game,
        "title": game.title,
        "code": head.code,
        "status": "lobby" if state.game is None else "over" if game.is_over(state.game) else "playing",
        "settings": game.public_settings(state.settings),
        "seat_range": game.seat_range(state.settings),
        "bot_levels": game.bot_levels,
        "spectators": spectators,
        "next": state.sequel,
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "ready": seat.ready,
                "options": seat.options,
                "here": number not in context.away_since,
                "vacant": seat.bot is None and number not in head.players,
            }
            for number, seat in enumerate(state.seats)
        ],
    }


def view_for(
    viewer: Viewer, game: Adapter[Any], head: Head, state: TableState, context: Context, table: TableView
) -> View:
    return {
        "type": "view",
        "seq": head.last_seq,
        "table": table,
        "you": {"seats": sorted(viewer.seats), "host": viewer.is_host},
        "game": None if state.game is None else game.view(state.game, viewer, context),
    }
