"""The page that sets up a game, the record that a table's page shows, and a finished game's outline."""

from collections import Counter

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from manors.adapters.deepwail import Playthrough
from manors.adapters.deepwail.outline import Outline, outline
from manors.adapters.deepwail.records import RecordToBeat, standing
from manors.adapters.deepwail.saved_decks import DeckSummary, list_decks
from manors.deepwail.decks import STARTER
from manors.messages import joined, msg, nmsg, translate
from manors.tables.adapter import Refused
from manors.web.languages import Language
from manors.web.services import Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)

KINDS = ("normal", "tutor", "daily", "kitchen")


@router.get("/deepwail/new")
def new_game(
    request: Request, services: Services, player: Player, deck: str = STARTER, mode: str = "normal"
) -> HTMLResponse:
    decks = _menu([each for each in list_decks(services.store, player) if not each.is_damaged])
    return render(
        request, "deepwail/new.html", decks=decks, deck=deck, mode=mode if mode in KINDS else KINDS[0]
    )


def _menu(decks: list[DeckSummary]) -> dict[str, str]:
    """Each deck's label, by its id. Decks that share a name also show their versions."""
    names = Counter(deck.name for deck in decks)
    labels: dict[str, str] = {}
    for deck in decks:
        wording = (
            nmsg("{deck} ({n} card, by hand)", "{deck} ({n} cards, some by hand)")
            if deck.by_hand
            else nmsg("{deck} ({n} card)", "{deck} ({n} cards)")
        )
        parts = [wording.format(deck=deck.name, n=deck.size)]
        if deck.version and names[deck.name] > 1:
            parts.append(msg("Version {version}", version=deck.version))
        labels[deck.id] = joined(parts, " · ")
    return labels


@router.get("/api/deepwail/tables/{table_id}/record", response_model=None)
def record(table_id: str, services: Services, player: Player, language: Language) -> RecordToBeat:
    history = services.history(table_id, player)
    if not isinstance(history.state, Playthrough):
        raise Refused("missing", msg("No game of Deepwail has begun at this table."))
    return translate(standing(services.store, player, history), language)


@router.get("/api/deepwail/tables/{table_id}/outline", response_model=None)
def game_outline(table_id: str, services: Services, player: Player, language: Language) -> Outline:
    game = services.rival_history(table_id, player).state
    if not (isinstance(game, Playthrough) and game.is_over):
        raise Refused("illegal", msg("This game is not over yet."))
    return translate(outline(game), language)
