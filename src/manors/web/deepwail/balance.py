"""A deck's balance report."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from manors.adapters.deepwail.coaching.balance import balance_report
from manors.adapters.deepwail.saved_decks import find_deck
from manors.deepwail.decks import BUILT_IN, deck_words
from manors.deepwail.reasons import why_no_coach
from manors.messages import translate
from manors.tables.adapter import Json
from manors.web.deepwail.coach import TheCoach
from manors.web.languages import Language
from manors.web.services import Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/decks/{deck_id}/balance")
def balance_page(
    deck_id: str, request: Request, services: Services, player: Player, calm: bool = False
) -> HTMLResponse:
    deck = find_deck(services.store, player, deck_id)
    values: Json = {"name": deck_words(deck)(deck.name), "deck_id": deck_id, "no_coach": why_no_coach(deck)}
    if deck_id not in BUILT_IN:
        settings = {"deck": deck_id, "calm_between_rounds": calm}
        values["playtest"] = {"game": "deepwail", "design": deck_id, "settings": settings}
    return render(request, "deepwail/balance.html", calm=calm, **values)


@router.get("/api/deepwail/decks/{deck_id}/balance")
def balance(
    deck_id: str,
    services: Services,
    player: Player,
    coaching: TheCoach,
    language: Language,
    calm: bool = False,
) -> JSONResponse:
    deck = find_deck(services.store, player, deck_id)
    return JSONResponse(translate(balance_report(coaching, deck, calm, player), language))
