"""The link and the QR code that bring people to a table, and the button that lets phones in."""

import io
from ipaddress import ip_address

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from manors.messages import msg
from manors.tables.adapter import Refused
from manors.tables.names import clean_code
from manors.tables.protocol import Name, Strict
from manors.web.addresses import Address
from manors.web.listeners import CannotListen
from manors.web.services import Player, ServerServices, Services, is_at_the_server

router = APIRouter(include_in_schema=False)


class Invitation(BaseModel):
    base_url: str
    reaches_others: bool
    may_invite_phones: bool
    address: str | None
    addresses: list[Address]


class Choice(Strict):
    address: Name | None = None


def base_url(request: Request, services: ServerServices) -> str:
    """Where others should go to reach this server."""
    shown = services.lan.shown
    return services.options.public_url or (shown.url if shown else str(request.base_url).rstrip("/"))


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


@router.get("/api/invitation")
async def invitation(request: Request, services: Services, player: Player) -> Invitation:
    lan, public = services.lan, services.options.public_url is not None
    may_invite = not public and is_at_the_server(request, services, player)
    return Invitation(
        base_url=base_url(request, services),
        reaches_others=public or lan.shown is not None or not _is_loopback(request.url.hostname),
        may_invite_phones=may_invite,
        address=lan.shown.ip if lan.shown and may_invite else None,
        addresses=lan.choices() if may_invite else [],
    )


@router.post("/api/invitation/phones")
async def invite_phones(choice: Choice, request: Request, services: Services, player: Player) -> Invitation:
    if not is_at_the_server(request, services, player):
        raise Refused(
            "forbidden", msg("Only the browser that Manors opened on its own computer can let phones in.")
        )
    try:
        services.lan.open(choice.address)
    except CannotListen as error:
        # Translators: the cause is a whole sentence.
        raise Refused("illegal", msg("Phones cannot join: {cause}", cause=str(error))) from None
    return await invitation(request, services, player)


@router.get("/j/{code}/qr.svg")
def join_qr_code(code: str, request: Request, services: Services) -> Response:
    link, picture = f"{base_url(request, services)}/j/{clean_code(code)}", io.BytesIO()
    segno.make(link, micro=False).save(picture, "svg", dark="#2a1b33", light="#fff", border=3, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
