"""What routes are handed: the server's parts, and the player."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from manors.storage import Store
from manors.storage.players import LOCAL_PLAYER
from manors.tables.adapter import Adapters
from manors.tables.history import History, read_history, with_ready_made_names
from manors.tables.limits import HourlyQuota
from manors.tables.registry import Tables
from manors.tables.spoilers import rival_history
from manors.web.cookies import cookie_of
from manors.web.lan import Lan
from manors.web.options import Options
from manors.web.pages import GamePages


@dataclass(frozen=True, slots=True)
class ServerServices:
    options: Options
    store: Store
    games: Adapters
    pages: Sequence[GamePages]
    tables: Tables
    lan: Lan
    wrong_codes: HourlyQuota
    saves: HourlyQuota
    new_challenges: HourlyQuota

    @property
    def data_dir(self) -> Path:
        return self.options.data_dir

    def history(self, table_id: str, player_id: str) -> History:
        return self.shown(read_history(self.store, self.games, table_id, player_id))

    def rival_history(self, table_id: str, player_id: str) -> History:
        """As `history`, but also a game on a board that the player may compare their own with."""
        return self.shown(rival_history(self.store, self.games, table_id, player_id))

    def shown(self, history: History) -> History:
        """Without typed names, if this server allows none."""
        if not self.options.ready_made_names:
            return history
        return replace(history, seats=with_ready_made_names(history.seats))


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


def is_at_the_server(connection: HTTPConnection, services: ServerServices, player: str) -> bool:
    """The cookie is the proof. A loopback address is none, and a tunnel's requests come from one."""
    tunnelled = is_forwarded(connection) or connection.url.hostname == services.options.public_host
    return player == LOCAL_PLAYER and not tunnelled
