"""The sockets that the app answers on. It owns them, so HTTPS can start beside HTTP while it runs."""

import asyncio
import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from manors.messages import msg
from manors.web.direct_socket import DirectSocket
from manors.web.options import Options


class CannotListen(Exception):
    """The message is one line that names the cause."""


def bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            reason = msg("port {port} is taken. Is Manors running already? Choose another with {flag}.")
            raise CannotListen(reason.format(port=port, flag="--port")) from None
        cause = (getattr(error, "strerror", None) or "no such host").partition(" (while")[0]
        reason = msg("cannot listen on {host}, port {port} ({cause}).", host=host, port=port, cause=cause)
        raise CannotListen(reason) from None
    # Accepted sockets inherit this. Without it a frame can wait 40 ms for the last one's acknowledgement.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # Or a closed socket waits a quarter of an hour for a phone that has gone.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
    return listening


def url_of(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # There are several of these, and `serve` stops them all.


class Listeners:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        self._app = app
        self._options = options
        self._running: list[tuple[uvicorn.Server, asyncio.Task[None]]] = []

    def add(self, listening: socket.socket, certificate: Path | None = None) -> None:
        config = uvicorn.Config(
            self._app,
            lifespan="off",
            ssl_certfile=certificate,
            ws=DirectSocket,
            # Up to this size a long message gets a reason. Past it, the socket closes with code 1009.
            ws_max_size=16 * self._options.limits.message_bytes,
            ws_per_message_deflate=False,
            ws_ping_interval=5,
            ws_ping_timeout=10,
            timeout_keep_alive=65,  # Longer than nginx's, which so never writes to a closing socket.
            timeout_graceful_shutdown=2,
            forwarded_allow_ips=list(self._options.trusted_proxies),
            access_log=False,
            server_header=False,
            log_config=None,
        )
        server = _Server(config)
        self._running.append((server, asyncio.create_task(server.serve([listening]))))

    async def close(self) -> None:
        for server, _ in self._running:
            server.should_exit = True
        await asyncio.gather(*(task for _, task in self._running))
