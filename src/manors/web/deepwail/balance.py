"""A deck's balance report."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.adapters.deepwail.saved_decks import find_deck
from manors.deepwail.balance import SIDES, PairReport, abilities, pairs, warnings
from manors.deepwail.cards import Deck
from manors.deepwail.faces import face
from manors.deepwail.game import ROUNDS, Rules
from manors.deepwail.reasons import why_no_coach
from manors.tables.adapter import Json, Refused
from manors.web.deepwail.coach import TheCoach
from manors.web.services import Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/decks/{deck_id}/balance")
def balance_page(
    deck_id: str, request: Request, services: Services, player: Player, calm: bool = False
) -> HTMLResponse:
    deck = find_deck(services.store, player, deck_id)
    values: Json = {"deck": deck, "deck_id": deck_id, "calm": calm, "no_coach": why_no_coach(deck)}
    return render(request, "deepwail/balance.html", **values)


@router.get("/api/deepwail/decks/{deck_id}/balance")
def balance(deck_id: str, services: Services, player: Player, coaching: TheCoach, calm: bool = False) -> Json:
    """The pairs so far. Only asking starts the next, so a report that nobody watches costs nothing more."""
    deck = find_deck(services.store, player, deck_id)
    if reason := why_no_coach(deck):
        raise Refused("illegal", reason)
    everyone, reports = pairs(deck), list[PairReport]()
    for names in everyone:
        found = coaching.study(Rules(deck, names, calm))
        if isinstance(found, Waiting):
            overall = found._replace(progress=(len(reports) + found.progress) / len(everyone))
            doing = f"Playing {' and '.join(names)}: pair {len(reports) + 1} of {len(everyone)}"
            return {**overall.json(), "doing": doing, **_figures(deck, reports)}
        reports.append(found)
    return {"status": "ready", "warnings": warnings(deck, reports), **_figures(deck, reports)}


def _figures(deck: Deck, reports: list[PairReport]) -> Json:
    return {
        "exact": all(report.exact for report in reports),
        "pairs": [
            {
                "title": report.title,
                "expected": report.expected,
                "games": report.games,
                "ranks": {"No rank": report.scores[0], **report.scores.ranks},
                "lost_rounds": report.lost_rounds / (ROUNDS * report.games),
            }
            for report in reports
        ],
        "abilities": [
            {"face": face(deck.character(name), side == SIDES[1]), "uses": uses}
            for name, side in abilities(deck)
            if (uses := _uses_a_game(name, side, reports))
        ],
    }


def _uses_a_game(name: str, side: str, reports: list[PairReport]) -> list[Json]:
    return [
        {
            "partner": report.names[report.names[0] == name],
            "each_game": report.uses[name, side] / report.games,
        }
        for report in reports
        if name in report.names
    ]
