"""Advice, chances and reviews."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.responses import HTMLResponse, JSONResponse

from manors.adapters.deepwail import Playthrough
from manors.adapters.deepwail.adapter import REVIEW
from manors.adapters.deepwail.coaching.advice import chances_json
from manors.adapters.deepwail.coaching.boards import PASSING, work_on_board
from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.adapters.deepwail.coaching.service import Coaching
from manors.adapters.deepwail.records_summary import unreviewed_tables
from manors.adapters.deepwail.tutorial import lesson
from manors.deepwail.decks import deck_words
from manors.deepwail.reasons import why_no_coach
from manors.messages import listed, msg, translate
from manors.tables.adapter import Json, Refused
from manors.tables.challenges import Challenge, Row, spectated
from manors.tables.history import History
from manors.web.languages import Language
from manors.web.services import Player, ServerServices, Services
from manors.web.sharing import Reader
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


def _coachable(history: History) -> History:
    playthrough = history.state
    if not isinstance(playthrough, Playthrough):
        raise Refused("missing", msg("No game of Deepwail has begun at this table."))
    if reason := why_no_coach(playthrough.deck):
        raise Refused("illegal", reason)
    if playthrough.rules is None:
        raise Refused("illegal", msg("The characters have not been chosen yet."))
    return history


def _finished(history: History) -> History:
    if not _coachable(history).state.is_over:
        raise Refused("illegal", msg("The review opens once the game is over."))
    return history


def _answer(found: Mapping[str, object] | Waiting, language: str, **more: object) -> JSONResponse:
    answer = found.json() if isinstance(found, Waiting) else {**READY, **found}
    return JSONResponse(translate(answer | more, language))


@router.post("/api/deepwail/tables/{table_id}/coach")
def prepare(table_id: str, services: Services, player: Player, coaching: TheCoach) -> Json:
    """Work on the solution, or on a finished game's review, and give nothing of either away."""
    history = _coachable(services.history(table_id, player))
    game: Playthrough = history.state
    work = (
        coaching.review(history, player) if game.is_over else coaching.solve(game.chosen_rules, None, player)
    )
    return work.json() if isinstance(work, Waiting) else {**READY}


@router.get("/api/deepwail/tables/{table_id}/chances")
def chances(
    table_id: str, services: Services, player: Player, coaching: TheCoach, language: Language
) -> JSONResponse:
    """The best chance of each total from the start. It tells nothing of a position, so it is no advice."""
    game: Playthrough = _coachable(services.history(table_id, player)).state
    found = coaching.curve(game.chosen_rules, player)
    if isinstance(found, Waiting):
        return _answer(found, language, **chances_json(game.deck, None))
    return _answer(chances_json(game.deck, found), language)


@router.get("/api/deepwail/tables/{table_id}/advice")
def advice(
    table_id: str, services: Services, player: Player, coaching: TheCoach, language: Language
) -> JSONResponse:
    game: Playthrough = _coachable(services.history(table_id, player)).state
    if not game.advised:
        raise Refused("forbidden", msg("Ask for advice at the table first. The game then sets no record."))
    if lesson(game):
        raise Refused("illegal", msg("The lesson chooses these moves. The coach joins in after it."))
    found = coaching.advice(game.chosen_rules, game.state, game.goal and game.goal.target, player)
    return _answer(found, language, state=game.number)


@router.get("/api/deepwail/tables/{table_id}/review")
def review(
    table_id: str, reader: Reader, services: Services, player: Player, coaching: TheCoach, language: Language
) -> JSONResponse:
    history = (
        reader.open(table_id, REVIEW).history if reader.share else services.rival_history(table_id, player)
    )
    return _answer(coaching.review(_finished(history), player), language)


@router.get("/t/{table_id}/review")
def review_page(table_id: str, request: Request, reader: Reader) -> HTMLResponse:
    reading = reader.open(table_id, REVIEW)
    game: Playthrough = _finished(reading.history).state
    return render(
        request,
        "deepwail/review.html",
        table_id=table_id,
        reading=reading,
        query=reading.query,
        visited=reading.share and listed([seat.name for seat in reading.history.seats]),
        game=game,
        words=deck_words(game.deck),
    )


@router.post("/api/deepwail/reviews")
def review_records(services: Services, player: Player, coaching: TheCoach) -> Json:
    """Work on the newest of the player's games whose record does not yet say what mistakes cost."""
    pending = unreviewed_tables(services.store, player)
    if pending:
        try:
            coaching.review(_finished(services.history(pending[0], player)), player, is_open=False)
        except Refused as refusal:
            if refusal.code in PASSING:
                raise
            services.store.records.annotate(pending[0], {"coach": False})  # It will never have a review.
    return {"pending": len(pending)}


def board_shown(request: Request, challenge: Challenge, rows: Sequence[Row]) -> None:
    services: ServerServices = request.app.state.services

    def read(table_id: str) -> History:
        return services.shown(spectated(services.store, services.games, table_id))

    work_on_board(request.app.state.coaching, services.store, challenge, rows, read)
