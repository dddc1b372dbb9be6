"""Passing a player through to the node that owns their table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TYPE_CHECKING

from fastapi import Request, Response
from starlette.requests import HTTPConnection
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from manors.messages import msg
from manors.storage import Store, Unavailable
from manors.storage.leases import Lease
from manors.tables.adapter import Refused
from manors.web.cookies import NAME, cookie_of
from manors.web.languages import language_of

if TYPE_CHECKING:
    import httpx

_RELAYED = "x-manors-relayed"
_TIMEOUT_SECONDS = 2


def _owner_is_away() -> Refused:
    return Refused("reconnect", msg("The table is moving to another server."))


def _headers(client: HTTPConnection) -> dict[str, str]:
    if _RELAYED in client.headers:  # Two nodes disagree about the owner just now. Never go round in a circle.
        raise _owner_is_away()
    address = client.client.host if client.client else ""
    return {
        "cookie": f"{NAME}={cookie_of(client)}",
        "accept-language": language_of(client),
        "x-forwarded-for": address,
        _RELAYED: "1",
    }


async def _until_silent(stream: "httpx.Response") -> AsyncIterator[bytes]:
    """An owner beats every second, so only one that has failed runs into the read timeout."""
    import httpx

    try:
        with suppress(httpx.HTTPError):
            async for chunk in stream.aiter_bytes():
                yield chunk
    finally:
        await stream.aclose()


class RelayedConnection:
    """Stands in for a `Connection` to a table on another node. It ends when that node loses the lease."""

    def __init__(
        self, upstream: ClientConnection, table_id: str, lease: Lease, connections: set["RelayedConnection"]
    ) -> None:
        self.table_id = table_id
        self.lease = lease
        self._upstream = upstream
        self._connections = connections
        connections.add(self)

    async def forward(self, data: str | bytes) -> None:
        with suppress(WebSocketException):
            await self._upstream.send(data)

    async def next(self) -> str | bytes | None:
        try:
            return await self._upstream.recv()
        except WebSocketException:
            return None

    def close(self) -> None:
        self._connections.discard(self)
        self._upstream.transport.abort()


class Relay:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._connections: set[RelayedConnection] = set()
        self._watching: asyncio.Task[None] | None = None
        self._client: httpx.AsyncClient | None = None

    async def socket(self, client: HTTPConnection, table_id: str, lease: Lease) -> RelayedConnection:
        try:
            upstream = await connect(
                f"ws{lease.address.removeprefix('http')}/api/tables/{table_id}/socket",
                additional_headers=_headers(client),
                open_timeout=_TIMEOUT_SECONDS,
                compression=None,
                proxy=None,
                max_size=None,
            )
        except (OSError, WebSocketException) as error:
            raise _owner_is_away() from error
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch_leases())
        return RelayedConnection(upstream, table_id, lease, self._connections)

    async def stream(self, request: Request, lease: Lease) -> AsyncIterator[bytes]:
        """The owner's event stream, once it has answered."""
        import httpx

        asked = self._http().build_request("GET", lease.address + request.url.path, headers=_headers(request))
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                return _until_silent(await self._http().send(asked, stream=True))
        except (TimeoutError, httpx.HTTPError) as error:
            raise _owner_is_away() from error

    async def post(self, request: Request, lease: Lease) -> Response:
        import httpx

        headers = _headers(request) | {
            "content-type": request.headers.get("content-type", "").encode().decode("ascii", "ignore")
        }
        try:
            answer = await self._http().post(
                lease.address + request.url.path, content=await request.body(), headers=headers
            )
        except httpx.HTTPError as error:
            raise _owner_is_away() from error
        return Response(answer.content, answer.status_code, media_type=answer.headers.get("content-type"))

    async def close(self) -> None:
        if self._watching is not None:
            self._watching.cancel()
        if self._client is not None:
            await self._client.aclose()

    async def _watch_leases(self) -> None:
        """One query a second, however many connections there are."""
        while connections := list(self._connections):
            with suppress(Unavailable):
                held = await asyncio.to_thread(
                    self._store.leases.holders, [connection.table_id for connection in connections]
                )
                for connection in connections:
                    if held.get(connection.table_id) != connection.lease:
                        connection.close()
            await asyncio.sleep(1)

    def _http(self) -> "httpx.AsyncClient":
        import httpx  # Part of the extra "postgres": only nodes that share a database relay.

        if self._client is None:
            limits = httpx.Limits(max_connections=None)
            self._client = httpx.AsyncClient(timeout=_TIMEOUT_SECONDS + 1, limits=limits, trust_env=False)
        return self._client
