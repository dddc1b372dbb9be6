"""A player's own things: moving them to another browser, and deleting them."""

import asyncio

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from manors.tables.adapter import Json, Refused
from manors.tables.protocol import Name, Strict
from manors.web.cookies import cookie_of, replace_cookie
from manors.web.routes.invitations import base_url
from manors.web.services import SAVES, Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)

LINK_SECONDS = 24 * 3600


class Link(Strict):
    token: Name


def link_url(base: str, token: str) -> str:
    return f"{base}/me/link#{token}"  # A fragment is never sent, so no log or proxy sees the token.


def _spent() -> Refused:
    return Refused("stale", "This link has been used, or is too old. Make a new one in the first browser.")


@router.get("/me")
def own_page(request: Request, services: Services, player: Player) -> HTMLResponse:
    return render(request, "me.html", name=services.store.players.name(player))


@router.get("/me/link")
def link_page(request: Request, _player: Player) -> HTMLResponse:
    return render(request, "link.html")


@router.post("/api/me/link", dependencies=SAVES)
def new_link(request: Request, services: Services, player: Player) -> Json:
    return {
        "url": link_url(base_url(request, services), services.store.players.new_link(player, LINK_SECONDS))
    }


@router.post("/api/me/link/inspect")
def inspect_link(link: Link, services: Services, player: Player) -> Json:
    """Whether following the link would join two players' records, which needs a yes."""
    players = services.store.players
    if (owner := players.link_owner(link.token)) is None:
        raise _spent()
    is_own_computer = owner == players.local() and not players.has_anything(player)
    return {"name": players.name(owner), "needs_consent": owner != player and not is_own_computer}


@router.post("/api/me/link/follow", status_code=204)
async def follow_link(link: Link, request: Request, services: Services, player: Player) -> None:
    if not await asyncio.to_thread(services.store.players.follow_link, link.token, cookie_of(request)):
        raise _spent()
    services.tables.disconnect(player)


@router.delete("/api/me", status_code=204)
async def delete_player(request: Request, services: Services, player: Player) -> None:
    await asyncio.to_thread(services.store.players.delete, player)
    services.tables.disconnect(player)
    if player != services.store.players.local():
        replace_cookie(request)
