"""The page that sets up a game, and the record that a table's page shows."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from manors.adapters.deepwail import Playthrough
from manors.adapters.deepwail.records import standing
from manors.adapters.deepwail.saved_decks import STARTER, list_decks
from manors.tables.adapter import Json, Refused
from manors.web.services import Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)

KINDS = ("normal", "tutor", "daily", "kitchen")


@router.get("/deepwail/new")
def new_game(
    request: Request, services: Services, player: Player, deck: str = STARTER, mode: str = "normal"
) -> HTMLResponse:
    decks = [cover for cover in list_decks(services.store, player) if not cover.is_damaged]
    return render(
        request, "deepwail/new.html", decks=decks, deck=deck, mode=mode if mode in KINDS else KINDS[0]
    )


@router.get("/api/deepwail/tables/{table_id}/record")
def record(table_id: str, services: Services, player: Player) -> Json:
    history = services.history(table_id, player)
    if not isinstance(history.state, Playthrough):
        raise Refused("missing", "No game of Deepwail has begun at this table.")
    return standing(services.store, player, history)
