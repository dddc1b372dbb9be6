"""Stopping the server from a page, for someone who has no terminal."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse

from manors.messages import msg
from manors.tables.adapter import Refused
from manors.web.services import Player, Services, is_at_the_server
from manors.web.templating import render

router = APIRouter(include_in_schema=False)


async def _may_quit(request: Request, services: Services, player: Player) -> bool:
    return is_at_the_server(request, services, player)


MayQuit = Annotated[bool, Depends(_may_quit)]


async def _refuse_guests(may_quit: MayQuit) -> None:
    if not may_quit:
        raise Refused(
            "forbidden", msg("Only the browser that Manors opened on its own computer can quit it.")
        )


@router.get("/quit", dependencies=[Depends(_refuse_guests)])
def quit_page(request: Request) -> HTMLResponse:
    return render(request, "quit.html")


@router.post("/api/quit", status_code=204, dependencies=[Depends(_refuse_guests)])
async def quit_server(request: Request) -> None:
    request.app.state.stopping.set()  # Requests under way, such as this one, are answered first.
