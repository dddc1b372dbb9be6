"""Advice and reviews."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse

from manors.adapters.deepwail import Playthrough
from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.adapters.deepwail.coaching.review import advice_json
from manors.adapters.deepwail.coaching.service import Coaching
from manors.deepwail.reasons import why_no_coach
from manors.tables.adapter import Json, Refused
from manors.web.services import Player, ServerServices, Services
from manors.web.templating import render


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    services: ServerServices = app.state.services
    with closing(Coaching(services.store, services.data_dir, services.options.limits)) as app.state.coaching:
        yield


async def _coaching_of(request: Request) -> Coaching:
    coaching: Coaching = request.app.state.coaching
    return coaching


TheCoach = Annotated[Coaching, Depends(_coaching_of)]

router = APIRouter(include_in_schema=False, lifespan=_running)

READY = {"status": "ready"}


def _playthrough(services: ServerServices, table_id: str, player: str) -> tuple[Playthrough, list[str]]:
    """A game that can be coached, and its players' names."""
    history = services.history(table_id, player)
    playthrough = history.state
    if not isinstance(playthrough, Playthrough):
        raise Refused("missing", "No game of Deepwail has begun at this table.")
    if reason := why_no_coach(playthrough.deck):
        raise Refused("illegal", reason)
    if playthrough.rules is None:
        raise Refused("illegal", "The characters have not been chosen yet.")
    return playthrough, [seat.name for seat in history.seats]


def _finished(services: ServerServices, table_id: str, player: str) -> tuple[Playthrough, list[str]]:
    playthrough, names = _playthrough(services, table_id, player)
    if not playthrough.is_over:
        raise Refused("illegal", "The review opens once the game is over.")
    return playthrough, names


@router.post("/api/deepwail/tables/{table_id}/coach")
def prepare(table_id: str, services: Services, player: Player, coaching: TheCoach) -> Json:
    """Start on the solution, or on a finished game's review, and give nothing of either away."""
    playthrough, names = _playthrough(services, table_id, player)
    work = (
        coaching.review(table_id, playthrough, names)
        if playthrough.is_over
        else coaching.coach(playthrough.book)
    )
    return work.json() if isinstance(work, Waiting) else {**READY}


@router.get("/api/deepwail/tables/{table_id}/advice")
def advice(table_id: str, services: Services, player: Player, coaching: TheCoach) -> Json:
    playthrough, _ = _playthrough(services, table_id, player)
    if not playthrough.advised:
        raise Refused("forbidden", "Ask for advice at the table first. The game then sets no record.")
    found = coaching.advice(playthrough.book, playthrough.state)
    if isinstance(found, Waiting):
        return found.json()
    return {**READY, "state": playthrough.number, **advice_json(playthrough.book, playthrough.state, found)}


@router.get("/api/deepwail/tables/{table_id}/review")
def review(table_id: str, services: Services, player: Player, coaching: TheCoach) -> JSONResponse:
    found = coaching.review(table_id, *_finished(services, table_id, player))
    return JSONResponse(found.json() if isinstance(found, Waiting) else {**READY, **found})


@router.get("/t/{table_id}/review")
def review_page(table_id: str, request: Request, services: Services, player: Player) -> HTMLResponse:
    playthrough, _ = _finished(services, table_id, player)
    return render(request, "deepwail/review.html", table_id=table_id, playthrough=playthrough)


@router.post("/api/deepwail/reviews")
def review_records(services: Services, player: Player, coaching: TheCoach) -> Json:
    """Work on the newest of the player's games whose record does not yet say what mistakes cost."""
    details = {record.table_id: record.detail for record in services.store.records.recent(player, "deepwail")}
    pending = [
        table_id
        for table_id, detail in details.items()
        if detail.get("coach") and "total" in detail and "mistakes" not in detail
    ]
    if pending:
        try:
            found = coaching.review(pending[0], *_finished(services, pending[0], player))
        except Refused as refusal:
            if refusal.code in ("limit", "unavailable"):
                raise
            services.store.records.annotate(pending[0], {"coach": False})  # It will never have a review.
        else:
            if not isinstance(found, Waiting):
                coaching.annotate(pending[0], found)
    return {"pending": len(pending)}
