"""The clients of a load test: each has its own cookie and socket, and races a box of twelve objects."""

import asyncio
import json
import math
import random
import secrets
import time
import urllib.error
import urllib.request
from collections import deque
from dataclasses import dataclass, field
from http.client import HTTPException
from http.cookies import SimpleCookie

from websockets.asyncio.client import ClientConnection, connect

from manors.adapters.shaky.wire import BOX, FULL, HEADER, INPUT
from manors.shaky.box import TICKS_PER_SECOND
from manors.tables.adapter import Json

TIMEOUT = 30  # Seconds, for any one answer.

_SWIRL_TICKS = 3 * TICKS_PER_SECOND


class LoadError(Exception):
    """The server could not be reached, or refused something. The message says which."""


def controls_at(tick: int) -> tuple[float, float, float]:
    """Full tilt, round and round, with a shake for a third of each turn: no object lies still for long."""
    turn = tick % _SWIRL_TICKS / _SWIRL_TICKS
    return math.cos(math.tau * turn), math.sin(math.tau * turn), 1.0 if turn < 1 / 3 else 0.0


@dataclass
class Tally:
    """What one connection has received."""

    frames: int = 0
    bytes: int = 0
    delays: list[float] = field(default_factory=list)  # From each input to the first frame that shows it.
    first: tuple[int, float] | None = None  # A frame's tick, and when it arrived.
    last: tuple[int, float] | None = None

    @property
    def drift(self) -> float | None:
        """How far game time ran ahead of real time, as a share of it."""
        if not (self.first and self.last) or self.first == self.last:
            return None
        return (self.last[0] - self.first[0]) / TICKS_PER_SECOND / (self.last[1] - self.first[1]) - 1


class Client:
    def __init__(self, url: str) -> None:
        self.tally = Tally()
        self.is_racing = asyncio.Event()
        self._url = url
        self._cookie = ""
        self._view: Json = {}
        self._unseen: deque[tuple[int, float]] = deque()
        self._socket: ClientConnection | None = None

    async def post(self, path: str, body: Json) -> Json:
        return await asyncio.to_thread(self._post, path, body)

    async def connect(self, table_id: str) -> None:
        self._socket = await connect(
            f"ws{self._url.removeprefix('http')}/api/tables/{table_id}/socket",
            additional_headers={"Cookie": self._cookie},
            compression=None,
            open_timeout=TIMEOUT,
            close_timeout=1,
            ping_interval=None,
            proxy=None,
        )

    async def command(self, kind: str) -> None:
        """For the lobby, before `listen` takes over the socket."""
        message_id = await self._send({"type": kind})
        async with asyncio.timeout(TIMEOUT):
            while True:
                data = await self._open_socket.recv()
                if isinstance(data, str) and (await self._read(data)).get("id") == message_id:
                    return

    async def listen(self) -> None:
        async for data in self._open_socket:
            self.tally.bytes += len(data) + (2 if len(data) < 126 else 4)  # With the WebSocket's own header.
            if isinstance(data, bytes):
                self._see(data)
            else:
                await self._read(data)
        raise LoadError("the server closed a connection")

    async def steer(self, *, level: bool = False) -> None:
        """Send an input on every tick, out of step with the server and with the other players."""
        began, offset = (
            time.perf_counter() + random.random() / TICKS_PER_SECOND,
            random.randrange(_SWIRL_TICKS),
        )
        seat = bytes(self._view["you"]["seats"])
        number = 0
        while True:
            number += 1
            await asyncio.sleep(began + number / TICKS_PER_SECOND - time.perf_counter())
            controls = (0, 0, 0) if level else (int(part * FULL) for part in controls_at(number + offset))
            self._unseen.append((number, time.perf_counter()))
            await self._open_socket.send(seat + INPUT.pack(number & 0xFFFF, *controls))

    async def close(self) -> None:
        if self._socket:
            await self._socket.close()

    @property
    def _open_socket(self) -> ClientConnection:
        assert self._socket
        return self._socket

    def _post(self, path: str, body: Json) -> Json:
        request = urllib.request.Request(
            self._url + path, json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(request, timeout=TIMEOUT) as answer:
                self._cookie = f"manors={SimpleCookie(answer.headers['Set-Cookie'])['manors'].value}"
                return dict(json.load(answer))
        except urllib.error.HTTPError as refusal:
            with refusal:
                raise LoadError(_reason(refusal)) from None
        except (OSError, HTTPException) as error:
            raise LoadError(f"cannot reach {self._url} ({getattr(error, 'reason', error)})") from None
        except (ValueError, KeyError, TypeError):
            raise LoadError(f"{self._url} does not answer as a Manors server does") from None

    async def _send(self, message: Json) -> str:
        message_id = secrets.token_hex(6)
        await self._open_socket.send(json.dumps({"id": message_id, **message}))
        return message_id

    async def _read(self, text: str) -> Json:
        message: Json = json.loads(text)
        if message["type"] == "closed" or (message.get("ok") is False and message["code"] != "stale"):
            raise LoadError(message["reason"])
        if message["type"] == "view":
            self._view, game = message, message["game"]
            if game and game["phase"] == "race":
                self.is_racing.set()
            elif game and game["phase"] == "flip" and game["flipper"] in message["you"]["seats"]:
                flip = {"type": "flip", "round": game["round"], "phase": "flip"}
                await self._send({"type": "move", "seat": game["flipper"], "move": flip})
        return message

    def _see(self, frame: bytes) -> None:
        now, tally = time.perf_counter(), self.tally
        _, boxes, _, tick, _ = HEADER.unpack_from(frame)
        tally.frames += 1
        tally.last = tick, now
        tally.first = tally.first or tally.last
        if boxes and self._unseen:
            place = self._view["you"]["seats"][0] if boxes > 1 else 0  # Every box is the same size.
            shown = BOX.unpack_from(frame, HEADER.size + place * (len(frame) - HEADER.size) // boxes)[2]
            while self._unseen and (shown - self._unseen[0][0]) & 0xFFFF < 0x8000:
                tally.delays.append(now - self._unseen.popleft()[1])


def _reason(refusal: urllib.error.HTTPError) -> str:
    try:
        return str(json.load(refusal)["reason"])
    except (ValueError, KeyError, TypeError, OSError):
        return f"{refusal.url} answered {refusal.code}: is that a Manors server?"
