"""A player's own things: moving them to another browser, and deleting them."""

import asyncio
import hmac

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from manors.messages import msg
from manors.tables.adapter import Json, Refused
from manors.tables.protocol import Name, Strict
from manors.web.cookies import cookie_of, replace_cookie
from manors.web.routes.invitations import base_url
from manors.web.services import SAVES, Player, Services
from manors.web.templating import render

router = APIRouter(include_in_schema=False)

LINK_SECONDS = 24 * 3600


class LinkToken(Strict):
    """A token that a page made ends with a dot and its `_signature`. One from the terminal does not."""

    token: Name

    @property
    def secret(self) -> str:
        return self.token.partition(".")[0]

    def was_made_by(self, player_id: str) -> bool:
        """Even once it is spent, which is how a browser that has lost the answer learns that it got in."""
        return self.token.rstrip(".") == f"{self.secret}.{_signature(self.secret, player_id)}"


def _signature(secret: str, player_id: str) -> str:
    return hmac.digest(secret.encode(), player_id.encode(), "sha256").hex()[:12]


def link_url(base: str, token: str) -> str:
    return f"{base}/me/link#{token}"  # A fragment is never sent, so no log or proxy sees the token.


def _spent() -> Refused:
    reason = msg("This link has been used, or is too old. Make a new one in the first browser.")
    return Refused("stale", reason)


@router.get("/me")
def own_page(request: Request, services: Services, player: Player) -> HTMLResponse:
    return render(request, "me.html", name=services.store.players.name(player))


@router.get("/me/link")
def link_page(request: Request, _player: Player) -> HTMLResponse:
    return render(request, "link.html")


@router.post("/api/me/link", dependencies=SAVES)
def new_link(request: Request, services: Services, player: Player) -> Json:
    secret = services.store.players.new_link(player, LINK_SECONDS)
    return {"url": link_url(base_url(request, services), f"{secret}.{_signature(secret, player)}")}


@router.post("/api/me/link/inspect")
def inspect_link(link: LinkToken, services: Services, player: Player) -> Json:
    """Whether following the link would join two players' records, which needs a yes."""
    players = services.store.players
    owner = players.link_owner(link.secret)
    if link.was_made_by(player):
        return {"is_own": True, "is_unused": owner is not None}
    if owner is None:
        raise _spent()
    is_own_computer = owner == players.local() and not players.has_anything(player)
    return {"name": players.name(owner), "needs_consent": owner != player and not is_own_computer}


@router.post("/api/me/link/follow", status_code=204)
async def follow_link(link: LinkToken, request: Request, services: Services, player: Player) -> None:
    if link.was_made_by(player):  # It is left for the browser that it is meant for.
        return
    if not await asyncio.to_thread(services.store.players.follow_link, link.secret, cookie_of(request)):
        raise _spent()
    services.tables.disconnect(player)


@router.delete("/api/me", status_code=204)
async def delete_player(request: Request, services: Services, player: Player) -> None:
    await asyncio.to_thread(services.store.players.delete, player, cookie_of(request))
    services.tables.disconnect(player)
    if player != services.store.players.local():
        replace_cookie(request)


@router.post("/api/me/erasure")
def take_erasure(request: Request, services: Services) -> Json:
    """Says once that this browser's player was deleted, so that the page drops what the browser keeps."""
    return {"erased": services.store.players.take_erasure(cookie_of(request))}
