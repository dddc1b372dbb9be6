"""What every request passes first: Host, Origin, the cookie and its size. It adds the safety headers."""

import asyncio
import re
from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from manors.messages import listed, msg
from manors.tables.adapter import Refused
from manors.tables.protocol import read_json
from manors.web.cookies import NAME, cookies_needed, set_cookie_header
from manors.web.errors import plain_refusal
from manors.web.lan import Lan
from manors.web.options import Options
from manors.web.pages import GamePages

_HOST = re.compile(r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d{1,5})?")
_FROM_A_PAGE = "x-manors-page"  # static/api.js sends it.
_BODY_SECONDS = 60
_FILE_SECONDS = 300
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; "
    "manifest-src 'self'; "
    # Safari 15 does not count a WebSocket as 'self'.
    "connect-src 'self' ws://{host} wss://{host}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, options: Options, lan: Lan, games: Sequence[GamePages]) -> None:
        self._app = app
        self._options = options
        self._lan = lan
        self._upload_paths = tuple(path for game in games for path in game.upload_paths)
        self._file_paths = tuple(path for game in games for path in game.file_paths)
        self._large_bodies: set[int] = set()  # Of the requests that are being read.
        node_host = urlsplit(options.node_url).hostname
        own_host = (options.host or "").lower()
        self._names = {"localhost", own_host, options.public_host, node_host, *options.allowed_hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        scope.setdefault("state", {})
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if scope.get("method") == "HEAD":
            # Routes answer it as a GET. The server goes by its own copy of the scope, and drops the body.
            scope = {**scope, "method": "GET"}
            scope["state"]["is_head"] = True
        try:
            self._check_host(host)
            if scope.get("method") != "GET":
                self._check_origin(headers.get("origin"), host)
            if scope["type"] == "http" and scope["method"] != "GET":
                _check_cookie(Request(scope))
                receive = await self._read_body(scope, headers, receive)
        except Refused as refusal:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await plain_refusal(Request(scope), refusal)(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._add_headers(scope, MutableHeaders(scope=message), host)
            await send(message)

        await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _check_host(self, host: str) -> None:
        """Only names that we know. A stranger's name can be made to point here, but an address cannot."""
        name = match["name"].strip("[]") if (match := _HOST.fullmatch(host)) else ""
        if name and name in self._names:
            return
        try:
            address = ip_address(name)
        except ValueError:
            pass
        else:
            if address.is_loopback or name in self._lan.addresses or self._options.host in ("0.0.0.0", "::"):
                return
        reason = msg("This server does not answer to that name. Its host can add it with {flags}.")
        raise Refused("wrong_host", reason.format(flags=listed(["--public-url", "--allowed-host"], "or")))

    def _check_origin(self, origin: str | None, host: str) -> None:
        if origin is not None and origin.lower() not in (
            f"http://{host}",
            f"https://{host}",
            self._options.public_url,
        ):
            reason = msg(
                "That request came from another site's page. "
                "If this server is behind a proxy or a tunnel, its host must start it with {flag}."
            )
            raise Refused("forbidden", reason.format(flag="--public-url"))

    async def _read_body(self, scope: Scope, headers: Headers, receive: Receive) -> Receive:
        limit = "upload_bytes" if scope["path"].startswith(self._upload_paths) else "body_bytes"
        is_json = "json" in headers.get("content-type", "").lower()
        if scope["path"].startswith(self._file_paths) and not is_json:
            limit = "file_bytes"
        most = getattr(self._options.limits, limit)
        too_large = self._options.limits.refusal(limit, msg("That is too large to send."), "too_large")
        if (declared := headers.get("content-length", "")).isdecimal() and int(declared[:20]) > most:
            raise too_large
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(_FILE_SECONDS if limit == "file_bytes" else _BODY_SECONDS):
                while more:
                    message = await receive()
                    if message["type"] != "http.request":
                        raise Refused("malformed", msg("The request was cut short."))
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
                    if len(body) > most:
                        raise too_large
                    if limit == "file_bytes" and len(body) > self._options.limits.upload_bytes:
                        self._admit_large_body(scope)
        except TimeoutError:
            raise Refused("malformed", msg("The request took too long to arrive.")) from None
        finally:
            self._large_bodies.discard(id(scope))
        if body and is_json:
            read_json(bytes(body))
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay

    def _admit_large_body(self, scope: Scope) -> None:
        """Bodies wait in memory, so only a few may be large."""
        self._large_bodies.add(id(scope))
        if len(self._large_bodies) > self._options.limits.files_at_once:
            reason = msg("The server is busy with other files. Try again shortly.")
            raise self._options.limits.refusal("files_at_once", reason)

    def _add_headers(self, scope: Scope, headers: MutableHeaders, host: str) -> None:
        # A policy cannot name an IPv6 address, and 'self' serves there.
        policy = _POLICY.replace(" ws://{host} wss://{host}", "") if host.startswith("[") else _POLICY
        headers["Content-Security-Policy"] = policy.format(host=host)
        headers["X-Content-Type-Options"] = "nosniff"
        headers["Referrer-Policy"] = "same-origin"
        headers.setdefault(
            "Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store"
        )
        secure = self._options.is_public_https and host.partition(":")[0] == self._options.public_host
        if cookie := set_cookie_header(scope, secure=secure):
            headers.append("Set-Cookie", cookie)


def _check_cookie(request: Request) -> None:
    """A program may begin without one. A page came with one, so what it would save now would be lost."""
    if _FROM_A_PAGE in request.headers and NAME not in request.cookies:
        raise cookies_needed()
