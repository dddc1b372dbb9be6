"""Advice and reviews."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, JSONResponse

from manors.adapters.deepwail import Sitting
from manors.adapters.deepwail.review import advice_json
from manors.deepwail.reasons import why_no_coach
from manors.tables.game import Json, Refused
from manors.web.deepwail.coaching import TheCoach, running
from manors.web.deepwail.jobs import Waiting
from manors.web.services import Player, ServerServices, Services, render

router = APIRouter(include_in_schema=False, lifespan=running)

READY = {"status": "ready"}


def _sitting(services: ServerServices, table_id: str, player: str) -> tuple[Sitting, list[str]]:
    """A game that can be coached, and its players' names."""
    history = services.history(table_id, player)
    sitting = history.state
    if not isinstance(sitting, Sitting):
        raise Refused("missing", "No game of Deepwail has begun at this table.")
    if reason := why_no_coach(sitting.deck):
        raise Refused("illegal", reason)
    if sitting.rules is None:
        raise Refused("illegal", "The characters have not been chosen yet.")
    return sitting, [seat.name for seat in history.seats]


def _finished(services: ServerServices, table_id: str, player: str) -> tuple[Sitting, list[str]]:
    sitting, names = _sitting(services, table_id, player)
    if not sitting.is_over:
        raise Refused("illegal", "The review opens once the game is over.")
    return sitting, names


@router.post("/api/deepwail/tables/{table_id}/coach")
def prepare(table_id: str, services: Services, player: Player, coaching: TheCoach) -> Json:
    """Start on the solution, or on a finished game's review, and give nothing of either away."""
    sitting, names = _sitting(services, table_id, player)
    work = coaching.review(table_id, sitting, names) if sitting.is_over else coaching.coach(sitting.book)
    return work.json() if isinstance(work, Waiting) else {**READY}


@router.get("/api/deepwail/tables/{table_id}/advice")
def advice(table_id: str, services: Services, player: Player, coaching: TheCoach) -> Json:
    sitting, _ = _sitting(services, table_id, player)
    if not sitting.advised:
        raise Refused("forbidden", "Ask for advice at the table first. The game then sets no record.")
    found = coaching.advice(sitting.book, sitting.state)
    if isinstance(found, Waiting):
        return found.json()
    return {**READY, "state": sitting.number, **advice_json(sitting.book, sitting.state, found)}


@router.get("/api/deepwail/tables/{table_id}/review")
def review(table_id: str, services: Services, player: Player, coaching: TheCoach) -> JSONResponse:
    found = coaching.review(table_id, *_finished(services, table_id, player))
    return JSONResponse(found.json() if isinstance(found, Waiting) else {**READY, **found})


@router.get("/t/{table_id}/review")
def review_page(table_id: str, request: Request, services: Services, player: Player) -> HTMLResponse:
    sitting, _ = _finished(services, table_id, player)
    return render(request, "deepwail/review.html", table_id=table_id, sitting=sitting)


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
