"""What routes are handed: the server's parts, the player, and the templates."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader
from starlette.requests import HTTPConnection

from manors.storage import Store
from manors.tables.game import Games
from manors.tables.history import History, read_history
from manors.tables.limits import HourlyQuota
from manors.tables.registry import Tables
from manors.web.cookies import cookie_of
from manors.web.options import Options
from manors.web.party import Party

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True, slots=True)
class ServerServices:
    options: Options
    store: Store
    games: Games
    tables: Tables
    party: Party
    wrong_codes: HourlyQuota
    saves: HourlyQuota

    @property
    def data_dir(self) -> Path:
        return self.options.data_dir

    def history(self, table_id: str, player_id: str) -> History:
        return read_history(self.store, self.games, table_id, player_id)


async def services_of(connection: HTTPConnection) -> ServerServices:
    services: ServerServices = connection.app.state.services
    return services


async def player_of(connection: HTTPConnection) -> str:
    store = (await services_of(connection)).store
    return await asyncio.to_thread(store.players.identify, cookie_of(connection))


Services = Annotated[ServerServices, Depends(services_of)]
Player = Annotated[str, Depends(player_of)]


def address_of(connection: HTTPConnection) -> str:
    """Who is asking, as far as limits go. One IPv6 customer has a whole /64."""
    host = connection.client.host if connection.client else ""
    if ":" in host and "." not in host:
        with suppress(ValueError):
            return str(ip_network(f"{host}/64", strict=False))
    return host


async def _charge_for_saving(connection: HTTPConnection, services: Services) -> None:
    services.saves.charge(address_of(connection))


# For a route that adds a row. Cookies are free, so a limit for each player bounds nothing.
SAVES = [Depends(_charge_for_saving)]


def is_forwarded(connection: HTTPConnection) -> bool:
    marks = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via")
    return any(mark in connection.headers for mark in marks)


def render(request: Request, template: str, /, status_code: int = 200, **values: Any) -> HTMLResponse:
    cookie_of(request)  # Or a newcomer's first two requests from the page would each make another player.
    page = _templates.get_template(template).render(request=request, **values)
    return HTMLResponse(page.encode(errors="replace"), status_code)
