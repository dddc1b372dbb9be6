"""Making a challenge, its board, and what its host may do."""

import string
import time
from typing import Annotated, Any, Self

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, model_validator

from manors.messages import msg, translate
from manors.storage.challenges import Challenge
from manors.tables.adapter import Json, Refused
from manors.tables.board import TITLES, Board, ChallengeView, listed, own_challenges, row_name
from manors.tables.board_sheet import board_sheet
from manors.tables.challenges import (
    challenge_behind,
    find_challenge,
    make_from_run,
    make_from_settings,
    rules_of,
    working_code,
)
from manors.tables.names import LONGEST_NAME, clean_name
from manors.tables.opening import game_named
from manors.tables.protocol import Name, Strict
from manors.tables.spoilers import may_compare, spoils
from manors.web.languages import Language
from manors.web.routes.joining import Naming
from manors.web.routes.tables import Opened
from manors.web.services import SAVES, Player, ServerServices, Services, address_of
from manors.web.templating import render

router = APIRouter(tags=["Challenges"])


class ChallengeRequest(Strict):
    """Either a finished `table` of one's own, or a `game` with the `settings` of a table."""

    table: Name | None = None
    game: Name | None = None
    settings: Json = Field(default_factory=dict)
    design: Annotated[str, Field(pattern=r"^[\w-]{1,64}$")] | None = None  # Makes it a playtest of that one.

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.table is None) == (self.game is None) or (self.table and (self.settings or self.design)):
            raise ValueError(msg("A challenge is made either from a finished game or from settings."))
        return self


class Closing(Strict):
    closed: bool


class Striking(Strict):
    struck: bool


class DailyBoardsChoice(Strict):
    listed: bool


def _board(challenge_id: str, services: Services, player: Player, language: Language) -> Board:
    # A link in a sentence may take the full stop along.
    challenge = find_challenge(services.store, services.games, challenge_id.rstrip(string.punctuation))
    game, ready_made_only = services.games[challenge.game], services.options.ready_made_names
    return Board(services.store, game, challenge, player, language, ready_made_only)


Visited = Annotated[Board, Depends(_board)]


async def _hosted(board: Visited) -> Board:
    if board.player_id != board.challenge.host_id:
        raise Refused("forbidden", msg("Only the host can do that."))
    return board


Hosted = Annotated[Board, Depends(_hosted)]


@router.post("/api/challenges")
def make_challenge(asked: ChallengeRequest, request: Request, services: Services, player: Player) -> Opened:
    """A game that is a try already, or was made into a challenge before, gives that challenge."""
    challenge = _made(asked, request, services, player)
    return Opened(id=challenge.id, code=working_code(services.store, challenge), url=f"/c/{challenge.id}")


def _made(asked: ChallengeRequest, request: Request, services: ServerServices, player: str) -> Challenge:
    store, limits = services.store, services.options.limits
    run = None if asked.table is None else services.history(asked.table, player)
    if run is not None and (made := challenge_behind(store, run.id, run.settings)):
        return made
    if store.challenges.count_hosted_by(player) >= limits.challenges_per_player:
        reason = msg("You have too many challenges. Delete one that you no longer need.")
        raise limits.refusal("challenges_per_player", reason)
    services.new_challenges.charge(address_of(request))
    if run is not None:
        return make_from_run(store, services.games[run.game], run, player)
    game = game_named(services.games, asked.game or "")
    return make_from_settings(store, game, asked.settings, player, asked.design)


@router.get("/api/challenges")
def list_challenges(services: Services, player: Player, language: Language) -> Json:
    """Those that you have made, and the last that you have tried."""
    return translate({"challenges": own_challenges(services.store, services.games, player)}, language)


@router.get("/api/playtests/{design}", include_in_schema=False)
def playtests(design: str, services: Services, player: Player, language: Language) -> Json:
    """The challenges of one deck or manor, each with the version that it had then."""
    store = services.store
    found = [
        {**listed(store, services.games[each.game], each, player), "mean": store.challenges.mean(each.id)}
        for each in store.challenges.hosted_by(player)
        if each.origin == design and each.game in services.games
    ]
    return translate({"challenges": found}, language)


@router.get("/api/challenges/{challenge_id}", response_model=Json)
def show_challenge(
    board: Visited, request: Request, services: Services, after: str | None = None
) -> ChallengeView:
    """`board` has each player's first try, the best first, a hundred at a time. `after` takes `next`."""
    rows, own = board.rows(after), board.own_row()
    shown = {row.table_id: row for row in (*rows, own) if row}
    for pages in services.pages:
        if pages.name == board.game.name:
            pages.board_shown(request, board.challenge, list(shown.values()))
    return translate(board.view(rows, own, is_top=after is None), board.language)


@router.get("/api/challenges/{challenge_id}/results.csv", response_class=Response)
def download_results(board: Hosted) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="challenge-{board.challenge.id[:6]}.csv"'}
    return Response(board_sheet(board), headers=headers, media_type="text/csv")


@router.put("/api/challenges/{challenge_id}/closed", status_code=204)
def close_challenge(closing: Closing, board: Hosted) -> None:
    """A closed challenge takes no new try. Those under way may finish."""
    board.store.challenges.close_at(board.challenge.id, time.time() if closing.closed else None)


@router.put("/api/challenges/{challenge_id}/board/{row_id}/struck", status_code=204)
def strike_row(row_id: str, striking: Striking, board: Hosted) -> None:
    board.store.challenges.strike(board.row(row_id).table_id, striking.struck)


@router.delete("/api/challenges/{challenge_id}", status_code=204)
def delete_challenge(board: Hosted) -> None:
    board.store.challenges.delete(board.challenge.id)


@router.put(
    "/api/challenges/{challenge_id}/name", status_code=204, include_in_schema=False, dependencies=SAVES
)
def rename(naming: Naming, board: Visited) -> None:
    """The name on the visitor's rows, and for their games from now on."""
    if board.ready_made_only or board.challenge.is_closed:
        raise Refused("forbidden", msg("Names on this board cannot be changed."))
    name = clean_name(naming.name)
    board.store.players.remember_name(board.player_id, name)
    board.store.challenges.rename(board.challenge.id, board.player_id, name)


@router.put("/api/me/daily-boards", status_code=204, dependencies=SAVES)
def choose_daily_boards(choice: DailyBoardsChoice, services: Services, player: Player) -> None:
    services.store.challenges.choose_daily_boards(player, choice.listed)


def _page(request: Request, template: str, board: Board, **values: Any) -> HTMLResponse:
    challenge = board.challenge
    return render(
        request,
        f"challenges/{template}.html",
        challenge_id=challenge.id,
        game_name=board.game.name,
        game_title=board.game.title,
        title=TITLES[challenge.kind],
        description=rules_of(board.game).describe(challenge.setup),
        **values,
    )


@router.get("/c/{challenge_id}", include_in_schema=False)
def challenge_page(board: Visited, request: Request, services: Services) -> HTMLResponse:
    urls = services.lan.addresses.get(request.url.hostname or "")
    offers_tilt = request.url.scheme == "http" and board.game.uses_sensors
    return _page(
        request,
        "challenge",
        board,
        name=board.store.players.name(board.player_id),
        longest=LONGEST_NAME,
        asks_name=not board.ready_made_only,
        secure_url=urls.secure_url if urls and offers_tilt else None,
    )


@router.get("/c/{challenge_id}/screen", include_in_schema=False)
def big_screen(board: Visited, request: Request) -> HTMLResponse:
    return _page(request, "screen", board)


@router.get("/c/{challenge_id}/beside/{row_id}", include_in_schema=False)
def side_by_side(row_id: str, board: Visited, request: Request, services: Services) -> HTMLResponse:
    own = board.own_row()
    if not may_compare(board.challenge, board.player_id, own):
        raise spoils()
    row = board.row(row_id)
    return render(
        request,
        f"{board.game.name}/beside.html",
        challenge_id=board.challenge.id,
        mine=own and own.table_id,
        theirs=services.rival_history(row.table_id, board.player_id).id,
        their_name=row_name(row, board.ready_made_only),
    )
