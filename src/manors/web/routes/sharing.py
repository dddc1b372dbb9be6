"""Sharing a review or a replay by link, and taking that back."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request

from manors.messages import msg
from manors.tables.adapter import Refused
from manors.web.routes.invitations import base_url
from manors.web.services import SAVES, Player, Services
from manors.web.sharing import may_share

router = APIRouter(include_in_schema=False)

_SHARE = "/api/tables/{table_id}/shares/{part:path}"


def _own_part(table_id: str, part: str, services: Services, player: Player) -> tuple[str, str, str]:
    if not may_share(services, services.history(table_id, player), part, player):
        raise Refused("forbidden", msg("Only a player can share a game, once it is over."))
    return table_id, player, part


OwnPart = Annotated[tuple[str, str, str], Depends(_own_part)]


@router.get(_SHARE)
def link(own: OwnPart, request: Request, services: Services) -> dict[str, str | None]:
    table_id, _, part = own
    share = services.store.shares.token(*own)
    return {"url": share and f"{base_url(request, services)}/t/{table_id}/{part}?share={share}"}


@router.put(_SHARE, dependencies=SAVES)
def share(own: OwnPart, request: Request, services: Services) -> dict[str, str | None]:
    services.store.shares.create(*own)
    return link(own, request, services)


@router.delete(_SHARE)
def take_back(own: OwnPart, request: Request, services: Services) -> dict[str, str | None]:
    """Sharing it again makes another link."""
    services.store.shares.revoke(*own)
    return link(own, request, services)
