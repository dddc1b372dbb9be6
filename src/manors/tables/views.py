"""The one message that tells a client how a table stands."""

from typing import Any

from manors.storage.log import Head
from manors.tables.adapter import Adapter, Context, Json, Viewer
from manors.tables.history import TableState
from manors.tables.protocol import encode


def table_view(game: Adapter[Any], head: Head, state: TableState, context: Context, spectators: int) -> Json:
    """The part that is the same for everyone."""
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


def view_message(
    game: Adapter[Any], head: Head, state: TableState, context: Context, table: Json, viewer: Viewer
) -> str:
    return encode(
        {
            "type": "view",
            "seq": head.last_seq,
            "table": table,
            "you": {"seats": sorted(viewer.seats), "host": viewer.is_host},
            "game": None if state.game is None else game.view(state.game, viewer, context),
        }
    )
