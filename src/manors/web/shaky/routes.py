"""Shaky Manor's own pages and data."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from manors.adapters.shaky.ladder import LevelBests, ladder_map
from manors.adapters.shaky.levels import find_level
from manors.adapters.shaky.manor_choices import manor_choices
from manors.adapters.shaky.plan import plan_view
from manors.adapters.shaky.replay import blob_key, read_replay, replay_view
from manors.adapters.shaky.trial_view import EXPERT_ROUTE, REPLAY_ROUTE, RIVAL_ROUTE, cards_shown
from manors.adapters.shaky.trials import sets_record
from manors.adapters.shaky.view import REPLAY_PAGE
from manors.messages import msg, translate
from manors.shaky.course import Course
from manors.shaky.match import Match
from manors.shaky.race import seconds
from manors.storage import Store
from manors.tables.adapter import Json, Refused
from manors.tables.history import History
from manors.web.languages import Language
from manors.web.services import Player, Services
from manors.web.shaky.responses import compressed
from manors.web.sharing import Reader
from manors.web.templating import render

router = APIRouter(tags=["Shaky Manor"])

RoundNumber = Annotated[int, Path(description="The round, from 1.")]
CardNumber = Annotated[int, Path(description="The card, from 1.")]


@router.get("/api/shaky/plan")
async def plan(language: Language) -> Json:
    """The rulebook's floor plan, the objects' shapes and the three games' names."""
    return translate(dict(plan_view()), language)


@router.get("/api/shaky/manor-choices", response_model=Json, include_in_schema=False)
def choices(request: Request, services: Services, player: Player, language: Language) -> Response:
    return compressed(request, {"manors": manor_choices(services.store, player)}, language)


@router.get("/api/shaky/ladder", response_model=Json)
def ladder(request: Request, services: Services, player: Player, language: Language) -> Response:
    """Every level, with whether it is open to you, and your best time and medal."""
    return compressed(request, ladder_map(LevelBests(services.store, player)), language)


@router.get(EXPERT_ROUTE, response_model=Json)
def expert_ghost(request: Request, level_id: str, language: Language) -> Response:
    """The expert's run of a level."""
    return compressed(request, read_replay(find_level(level_id).ghost()), language)


@router.get("/shaky/ladder", include_in_schema=False)
def ladder_page(request: Request) -> Response:
    return render(request, "shaky/ladder.html")


@router.get(REPLAY_ROUTE, response_model=Json)
def replay(
    request: Request,
    table_id: str,
    number: RoundNumber,
    services: Services,
    reader: Reader,
    language: Language,
) -> Response:
    """The frames of a finished round, for a member of its table or with a shared link."""
    reading = reader.open(table_id, f"replay/{number}")
    _require_finished(number, reading.history)
    answer = replay_view(reading.history, number, _blob(services.store, table_id, number))
    if reading.share:
        answer["rounds"] = [number]
    return compressed(request, answer, language)


@router.get(RIVAL_ROUTE, response_model=Json)
def rival_ghost(
    request: Request,
    table_id: str,
    number: CardNumber,
    services: Services,
    player: Player,
    language: Language,
) -> Response:
    """The ghost that a try at a challenge races, on a card whose face has shown."""
    table = services.history(table_id, player)
    ghost = table.settings.get("trial", {}).get("ghost")
    is_raced = isinstance(table.state, Course) and ghost and not sets_record(table.settings)
    if not (is_raced and 1 <= number <= cards_shown(table.state)):
        raise _no_such_round()
    blob = _blob(services.store, ghost["table"], ghost["rounds"][number - 1])
    return compressed(request, read_replay(blob), language)


@router.get("/api/shaky/tables/{table_id}/cards/{number}", response_model=Json, include_in_schema=False)
def card_of_a_try(
    request: Request,
    table_id: str,
    number: CardNumber,
    services: Services,
    player: Player,
    language: Language,
) -> Response:
    """One card of a run on a board, for the page that shows two side by side."""
    table, row = services.rival_history(table_id, player), services.store.challenges.row(table_id)
    if not isinstance(run := table.state, Course):
        raise _no_such_round()
    rounds = row.detail.get("rounds", []) if row else run.counted_rounds
    if not 1 <= number <= len(rounds):
        raise _no_such_round()
    played = rounds[number - 1]
    more = {"cards": len(rounds), "carried": seconds(run.carried(played)), "plan": plan_view(run.manor)}
    return compressed(request, {**read_replay(_blob(services.store, table.id, played)), **more}, language)


@router.get(REPLAY_PAGE, include_in_schema=False)
def replay_page(request: Request, table_id: str, number: int, reader: Reader) -> Response:
    reading = reader.open(table_id, f"replay/{number}")
    _require_finished(number, reading.history)
    url = REPLAY_ROUTE.format(table_id=table_id, number=number) + reading.query
    return render(
        request, "shaky/replay.html", table_id=table_id, round=number, replay_url=url, reading=reading
    )


def _require_finished(number: int, table: History) -> None:
    match = table.state
    if not isinstance(match, Match) or not 1 <= number <= len(match.results):
        raise _no_such_round()


def _no_such_round() -> Refused:
    return Refused("missing", msg("This table has no such finished round of Shaky Manor."))


def _blob(store: Store, table_id: str, number: int) -> bytes:
    if (blob := store.log.blob(table_id, blob_key(number))) is None:
        raise Refused("missing", msg("The server stopped just as this round ended, so it has no replay."))
    return blob
