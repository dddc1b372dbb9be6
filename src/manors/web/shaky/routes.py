"""Shaky Manor's own pages and data."""

import gzip
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from manors.adapters.shaky.plan import plan_view
from manors.adapters.shaky.replay import blob_key, replay_view
from manors.adapters.shaky.view import REPLAY_PAGE, REPLAY_ROUTE
from manors.messages import msg, translate
from manors.shaky.match import Match
from manors.tables.adapter import Json, Refused
from manors.tables.history import History
from manors.tables.protocol import encode
from manors.web.languages import Language
from manors.web.services import Player, Services
from manors.web.templating import render

router = APIRouter(tags=["Shaky Manor"])

RoundNumber = Annotated[int, Path(description="The round, from 1.")]


@router.get("/api/shaky/plan")
async def plan(language: Language) -> Json:
    """The box's floor plan, the objects' shapes and the three games' names."""
    return translate(dict(plan_view()), language)


@router.get(REPLAY_ROUTE, response_model=Json)
def replay(
    request: Request,
    table_id: str,
    number: RoundNumber,
    services: Services,
    player: Player,
    language: Language,
) -> Response:
    """The frames of a finished round, for a member of its table."""
    table = services.history(table_id, player)
    _require_finished(number, table)
    blob = services.store.log.blob(table.id, blob_key(number))
    if blob is None:
        raise Refused("missing", msg("The server stopped just as this round ended, so it has no replay."))
    answer = translate(dict(replay_view(table, number, blob)), language)
    body, headers = encode(answer).encode(), {"Vary": "Accept-Encoding"}
    # Compressed here, since middleware would do it on the event loop.
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=5), "gzip"
    return Response(body, media_type="application/json", headers=headers)


@router.get(REPLAY_PAGE, include_in_schema=False)
def replay_page(request: Request, table_id: str, number: int, services: Services, player: Player) -> Response:
    _require_finished(number, services.history(table_id, player))
    url = REPLAY_ROUTE.format(table_id=table_id, number=number)
    return render(request, "shaky/replay.html", table_id=table_id, round=number, replay_url=url)


def _require_finished(number: int, table: History) -> None:
    match = table.state
    if not isinstance(match, Match) or not 1 <= number <= len(match.results):
        raise Refused("missing", msg("This table has no such finished round of Shaky Manor."))
