"""The two ways to a live table: a WebSocket, or server-sent events with POSTs where a phone refuses one."""

import asyncio
import base64
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import StreamingResponse

from manors.storage.leases import Lease
from manors.storage.schema import ID_PATTERN
from manors.tables.adapter import Refused
from manors.tables.connection import Connection, closing_message
from manors.tables.history import no_such_table
from manors.tables.refusals import as_refusal
from manors.tables.registry import Elsewhere
from manors.web.direct_socket import DirectSocket
from manors.web.languages import language_of
from manors.web.relay import Relay, RelayedConnection
from manors.web.services import Player, Services, address_of, player_of

router = APIRouter(prefix="/api/tables/{table_id}")

# What Starlette and uvicorn raise on a socket that has gone. WebSocketDisconnected is a RuntimeError.
_GONE = (WebSocketDisconnect, RuntimeError, OSError)

Id = Annotated[str, Path(pattern=ID_PATTERN)]
Relayed = TypeVar("Relayed")


async def _reach(
    connect: Callable[[], Awaitable[Connection]], relay: Callable[[Lease], Awaitable[Relayed]]
) -> Connection | Relayed:
    """The table on this node, or else a way through to its owner."""
    try:
        return await connect()
    except Elsewhere as elsewhere:
        try:
            return await relay(elsewhere.lease)
        except Refused:
            # A silent owner's lease may have run out meanwhile. Sent back, the player might wait on it again.
            with suppress(Elsewhere):
                return await connect()
            raise


@router.websocket("/socket")
async def socket(websocket: WebSocket, table_id: str, services: Services) -> None:
    with suppress(*_GONE):
        await websocket.accept()  # First, because a browser cannot read why a handshake was refused.
        try:
            connection = await _connection_to(table_id, websocket, services)
        except Exception as error:
            await websocket.send_text(closing_message(as_refusal(error), language_of(websocket)))
            await websocket.close()
            return
        if isinstance(connection, Connection) and (direct := DirectSocket.of(websocket.scope)):
            direct.on_bytes, connection.send_now = connection.receive, direct.send_now
        writer = asyncio.create_task(_write(websocket, connection))
        try:
            await _read(websocket, connection)
        finally:
            writer.cancel()
            connection.close()


async def _connection_to(
    table_id: str, websocket: WebSocket, services: Services
) -> Connection | RelayedConnection:
    relay: Relay = websocket.app.state.relay
    player = await player_of(websocket)
    connect = partial(
        services.tables.connect, table_id, player, address_of(websocket), language_of(websocket)
    )
    return await _reach(connect, partial(relay.socket, websocket, table_id))


async def _read(websocket: WebSocket, connection: Connection | RelayedConnection) -> None:
    while (message := await websocket.receive())["type"] == "websocket.receive":
        data = message["bytes"] if message.get("text") is None else message["text"]
        if isinstance(connection, Connection):
            connection.receive(data)
        else:
            await connection.forward(data)


async def _write(websocket: WebSocket, connection: Connection | RelayedConnection) -> None:
    with suppress(*_GONE):
        while (data := await connection.next()) is not None:
            await websocket.send(
                {"type": "websocket.send", "text" if isinstance(data, str) else "bytes": data}
            )
        await websocket.close()
    connection.close()  # A dead socket with unsent bytes tells its reader only much later.


@router.get(
    "/stream", response_class=StreamingResponse, responses={200: {"content": {"text/event-stream": {}}}}
)
async def stream(request: Request, table_id: Id, services: Services, player: Player) -> StreamingResponse:
    """What the socket would send, as server-sent events. Frames are base64, in events named `frame`."""
    relay: Relay = request.app.state.relay
    connect = partial(services.tables.connect, table_id, player, address_of(request), language_of(request))

    async def events() -> AsyncIterator[str | bytes]:
        if hasattr(request.state, "is_head"):  # Nobody would read it, and it would never end.
            return
        try:
            connection = await _reach(connect, partial(relay.stream, request))
        except Exception as error:
            yield _event(closing_message(as_refusal(error), language_of(request)))
            return
        if not isinstance(connection, Connection):
            async for chunk in connection:
                yield chunk
            return
        try:
            connection.expect_beats()
            while (data := await connection.next()) is not None:
                yield _event(data)
        finally:
            connection.close()

    return StreamingResponse(events(), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _event(data: str | bytes) -> str:
    return (
        f"data: {data}\n\n"
        if isinstance(data, str)
        else f"event: frame\ndata: {base64.b64encode(data).decode()}\n\n"
    )


@router.post("/stream/{connection_id}", status_code=204)
async def post(
    request: Request, table_id: Id, connection_id: Id, services: Services, player: Player
) -> Response:
    """What the socket would take: JSON, or an input as `application/octet-stream`. No body is a beat."""
    table = services.tables.loaded.get(table_id)
    for connection in table.presence.connections if table else ():
        if connection.id == connection_id and connection.player_id == player:
            connection.expect_beats()
            if body := await request.body():
                is_input = request.headers.get("content-type") == "application/octet-stream"
                connection.receive(body if is_input else body.decode(errors="replace"))
            return Response(status_code=204)
    if table is None and (lease := await asyncio.to_thread(services.store.leases.holder, table_id)):
        relay: Relay = request.app.state.relay
        return await relay.post(request, lease)
    raise no_such_table()
