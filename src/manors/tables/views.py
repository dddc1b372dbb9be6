"""The one message that tells a client how a table stands."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from manors.storage.log import Head
from manors.tables.adapter import Adapter, Context, Viewer
from manors.tables.cup import CupView, cup_view
from manors.tables.history import TableState
from manors.tables.party import Character, Colour

CLIENT_TYPES = "table/types.js"


class SeatView(TypedDict):
    name: str
    bot: str | None
    ready: bool
    options: Any
    here: bool
    vacant: bool
    character: Character
    colour: Colour
    wins: int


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
    locked: bool
    ready_made_names: Literal["host", "server"] | None  # Who allows no others.
    kept_out: int
    games_played: int
    has_cup: bool
    cup: CupView | None


class You(TypedDict):
    seats: list[int]
    host: bool


class View(TypedDict):
    type: Literal["view"]
    seq: int
    table: TableView
    you: You
    may_sit: bool  # As far as the lock goes.
    game: Any


def table_view(
    game: Adapter[Any],
    head: Head,
    state: TableState,
    context: Context,
    spectators: int,
    ready_made_names: bool,
) -> TableView:
    is_over = state.game is not None and game.is_over(state.game)
    party = state.party.after_game(game.outcome(state.game)) if is_over else state.party
    return {
        "id": head.id,
        "game": head.game,
        "title": game.title,
        "code": head.code,
        "status": "lobby" if state.game is None else "over" if is_over else "playing",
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
                "character": guest.character,
                "colour": guest.colour,
                "wins": guest.wins,
            }
            for number, (seat, guest) in enumerate(zip(context.seats, party.guests, strict=True))
        ],
        "locked": party.locked,
        "ready_made_names": "server" if ready_made_names else "host" if party.ready_made_names else None,
        "kept_out": len(party.kept_out),
        "games_played": party.games_played,
        "has_cup": bool(game.cup),
        "cup": cup_view(game, party, context.seats, is_over=is_over),
    }


def view_for(
    viewer: Viewer,
    may_sit: bool,
    game: Adapter[Any],
    head: Head,
    state: TableState,
    context: Context,
    table: TableView,
) -> View:
    return {
        "type": "view",
        "seq": head.last_seq,
        "table": table,
        "you": {"seats": sorted(viewer.seats), "host": viewer.is_host},
        "may_sit": may_sit,
        "game": None if state.game is None else game.view(state.game, viewer, context),
    }
