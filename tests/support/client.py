"""A player who talks to a real server over the documented protocol."""

import base64
import json
import queue
import secrets
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Self

import httpx
from websockets.sync.client import ClientConnection, connect

Json = dict[str, Any]

_ANY_CERTIFICATE = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_ANY_CERTIFICATE.check_hostname = False
_ANY_CERTIFICATE.verify_mode = ssl.CERT_NONE


class Closed(Exception):
    """The server ended the connection, and said why."""


class Stream:
    """Stands in for a socket, as a page's fall-back does: events come down, and POSTs go up in order."""

    def __init__(self, url: str, headers: Json, patience: float) -> None:
        self._url = url
        self._options: Json = {"timeout": patience, "verify": _ANY_CERTIFICATE}
        self._headers = headers
        self._heard = queue.SimpleQueue[str | bytes | None]()
        self._posts = ThreadPoolExecutor(1)
        self._connection = ""
        self._is_closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def recv(self, patience: float) -> str | bytes:
        try:
            data = self._heard.get(timeout=patience)
        except queue.Empty:
            raise TimeoutError from None
        if data is None:
            raise ConnectionError("The stream has ended, or a POST has failed.")
        if not self._connection:
            self._connection = json.loads(data).get("connection", "")
        return data

    def send(self, data: str | bytes) -> None:
        self._posts.submit(self._post, data)

    def close(self) -> None:
        self._is_closed = True  # The listener notices at the next beat.
        self._posts.shutdown(wait=False, cancel_futures=True)

    def _listen(self) -> None:
        with (
            suppress(httpx.HTTPError),
            httpx.stream("GET", self._url, headers=self._headers, **self._options) as events,
        ):
            unread = b""
            for chunk in events.iter_bytes():
                if self._is_closed:
                    break
                *whole, unread = (unread + chunk).split(b"\n\n")
                for event in whole:
                    kind, _, data = event.partition(b"data: ")
                    self._heard.put(base64.b64decode(data) if kind else data.decode())
        self._heard.put(None)

    def _post(self, data: str | bytes) -> None:
        kind = "application/json" if isinstance(data, str) else "application/octet-stream"
        headers = {"content-type": kind, **self._headers}
        with suppress(httpx.HTTPError):
            answer = httpx.post(
                f"{self._url}/{self._connection}", content=data, headers=headers, **self._options
            )
            if answer.status_code in (204, 422):  # What is not JSON is refused here, and not by a result.
                return
        self._heard.put(None)


class TableClient:
    """One connection to a table. `view` is the latest, `frame` likewise, and `heard` is every text."""

    def __init__(self, socket: ClientConnection | Stream, patience: float) -> None:
        self.socket = socket
        self.patience = patience
        self.view: Json = {}
        self.frame = b""
        self.heard: list[Json] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.socket.close()

    def receive(self) -> Json:
        data = self.socket.recv(self.patience)
        if isinstance(data, bytes):
            self.frame = data
            return {"type": "frame"}
        message: Json = json.loads(data)
        self.heard.append(message)
        if message["type"] == "view":
            self.view = message
        if message["type"] == "closed":
            raise Closed(message["code"], message["reason"])
        return message

    def until(self, condition: Callable[[Json], object], seconds: float = 60) -> Json:
        """The first view that meets the condition."""
        give_up = time.monotonic() + seconds
        while not (self.view and condition(self.view)):
            assert time.monotonic() < give_up, self.view
            self.receive()
        return self.view

    def result(self, message_id: str | None) -> Json:
        while (message := self.receive())["type"] != "result" or message["id"] != message_id:
            pass
        return message

    def command(self, kind: str, **fields: Any) -> Json:
        message = {"type": kind, "id": secrets.token_hex(6), **fields}
        self.socket.send(json.dumps(message))
        return self.result(message["id"])

    def move(self, seat: int | None, move: Json, **fields: Any) -> Json:
        return self.command("move", seat=seat, move=move, **fields)


class Visitor:
    """One browser's cookie."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.cookie = f"manors={secrets.token_urlsafe(32)}"

    def request(self, method: str, path: str, headers: Json | None = None, **options: Any) -> httpx.Response:
        headers = {"cookie": self.cookie, **(headers or {})}
        return httpx.request(
            method, self.url + path, headers=headers, timeout=60, verify=_ANY_CERTIFICATE, **options
        )

    def open(self, game: str, **request: Any) -> Json:
        answer = self.request("POST", "/api/tables", json={"game": game, **request})
        if answer.is_error:
            raise httpx.HTTPError(answer.text)
        return dict(answer.json())

    def join(self, code: str) -> Json:
        return dict(self.request("POST", "/api/join", json={"code": code}).raise_for_status().json())

    def connect(
        self, table_id: str, url: str | None = None, patience: float = 60, **headers: str
    ) -> TableClient:
        address = f"ws{(url or self.url).removeprefix('http')}/api/tables/{table_id}/socket"
        socket = connect(
            address,
            additional_headers={"cookie": self.cookie, **headers},
            ssl=_ANY_CERTIFICATE if address.startswith("wss") else None,
            open_timeout=patience,
            close_timeout=0.2,
            max_queue=None,
            proxy=None,
        )
        return _first_view(TableClient(socket.__enter__(), patience))

    def stream(
        self, table_id: str, url: str | None = None, patience: float = 60, **headers: str
    ) -> TableClient:
        address = f"{url or self.url}/api/tables/{table_id}/stream"
        return _first_view(
            TableClient(Stream(address, {"cookie": self.cookie, **headers}, patience), patience)
        )


def _first_view(connection: TableClient) -> TableClient:
    try:
        connection.until(bool)
    except BaseException:
        connection.socket.close()
        raise
    return connection
