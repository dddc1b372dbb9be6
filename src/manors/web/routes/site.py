"""The pages that show every game: home, rules and records."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from manors.tables.board import own_challenges
from manors.web.dailies import daily_of
from manors.web.routes.invitations import base_url
from manors.web.routes.quitting import MayQuit
from manors.web.services import Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request, services: Services, player: Player, may_quit: MayQuit) -> Response:
    dailies = {name: daily_of(services.store, game, player) for name, game in services.games.items()}
    return render(
        request, "home.html", may_quit=may_quit, dailies=dailies, base_url=base_url(request, services)
    )


@router.get("/rules/{name}")
def rules(name: str, request: Request, services: Services) -> Response:
    game = next((game for game in services.pages if game.name == name), None)
    if game is None:
        raise HTTPException(404)
    return render(request, f"{name}/rules.html", game=game)


@router.get("/records")
def records(request: Request, services: Services, player: Player) -> Response:
    """Each summary reads a bounded number of rows, by an index. The games that were played come first."""
    summaries = [(game, game.records_summary(services.store, player)) for game in services.pages]
    return render(
        request,
        "records.html",
        summaries=sorted(summaries, key=lambda each: each[1] is None),
        challenges=own_challenges(services.store, services.games, player),
    )
