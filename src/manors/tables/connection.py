"""One client's connection to a table, whatever carries it."""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Callable
from typing import Protocol

from manors.messages import msg
from manors.tables.adapter import Json, Refused, Viewer
from manors.tables.limits import Allowance, Limits
from manors.tables.protocol import VERSION, Message, encode, read_json, read_message
from manors.tables.seating import require_seat

_LONGEST_BACKLOG = 256
_MOST_SILENT_BEATS = 30
_BEAT = encode({"type": "beat"})


class Receiver(Protocol):
    """What a connection needs of its table."""

    def submit(self, connection: "Connection", message: Message) -> None: ...

    def steer(self, seat: int, data: bytes) -> None: ...

    def detach(self, connection: "Connection") -> None: ...


class Connection:
    """Texts wait in order. Of the frames, only the newest waits, so a sleeping phone holds nobody up."""

    def __init__(
        self,
        table: Receiver,
        player_id: str,
        address: str,
        language: str,
        limits: Limits,
        on_close: Callable[[], None],
    ) -> None:
        self.id = secrets.token_hex(8)
        self.player_id = player_id
        self.address = address
        self.language = language
        self.viewer = Viewer()
        self.closed = asyncio.Event()
        # A transport's way past `next`, for frames and beats, whose order among the texts does not matter.
        self.send_now: Callable[[str | bytes], bool] | None = None
        self._table = table
        self._on_close = on_close
        self._limits = limits
        self._messages = Allowance(limits.messages_per_second, 10 * limits.messages_per_second)
        self._inputs = Allowance(limits.inputs_per_second, 10 * limits.inputs_per_second)
        self._refusals = Allowance(limits.inputs_per_second, 1000)
        self._texts = deque([encode({"type": "hello", "protocol": VERSION, "connection": self.id})])
        self._frame: bytes | None = None
        self._waiter: asyncio.Future[None] | None = None
        self._last_view: int | None = None
        self._last_status: Json | None = None
        self._beats_since_sending = 0
        self._silent_beats: int | None = None
        self._must_keep_up = bool(address)  # A client in this process reads when its player is ready.

    def receive(self, data: str | bytes) -> None:
        """Take what the client sent. Its answer comes out of `next`."""
        message_id = None
        if self.closed.is_set():
            return
        try:
            size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
            if size > self._limits.message_bytes:
                raise self._limits.refusal("message_bytes", msg("That message is too long."))
            if isinstance(data, bytes):
                self._steer(data)
                return
            value = read_json(data)
            if isinstance(value, dict) and isinstance(value.get("id"), str):
                message_id = value["id"][:64]
            if not self._messages.take():
                raise self._limits.refusal(
                    "messages_per_second", msg("That was too much at once. Wait a moment.")
                )
            self._table.submit(self, read_message(value))
        except Refused as refusal:
            self.answer(message_id, refusal)
            if not self._refusals.take():  # Even refusing costs time that other tables need.
                self.close(refusal)

    async def next(self) -> str | bytes | None:
        """The next thing to send, or None once the connection has closed and all is sent."""
        while not self._texts and self._frame is None:
            if self.closed.is_set():
                return None
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        self._beats_since_sending = 0
        if self._texts:
            return self._texts.popleft()
        frame, self._frame = self._frame, None
        return frame

    async def next_message(self) -> Json | None:
        """For a client in this process: the next JSON message, passing over frames."""
        while isinstance(data := await self.next(), bytes):
            pass
        return None if data is None else json.loads(data)

    def answer(self, message_id: str | None, refusal: Refused | None = None) -> None:
        verdict = refusal.as_json(self.language) if refusal else {}
        self.send(encode({"type": "result", "id": message_id, "ok": refusal is None, **verdict}))

    def send(self, text: str) -> None:
        if self.closed.is_set():
            return
        if len(self._texts) >= _LONGEST_BACKLOG:
            self._texts.clear()
            self.close(Refused("reconnect", msg("The connection fell too far behind.")))
            return
        self._texts.append(text)
        self._wake()

    def show(self, view: str) -> None:
        if hash(view) != self._last_view:
            self._last_view = hash(view)
            self.send(view)

    def show_status(self, status: Json) -> None:
        if status != self._last_status:
            self._last_status = status
            self.send(encode({"type": "status", **status}))

    def send_frame(self, frame: bytes) -> None:
        if not self._sent_at_once(frame):
            self._frame = frame
            self._wake()

    def expect_beats(self) -> None:
        """For a transport with no pings of its own: close unless this is called every 15 s."""
        self._silent_beats = 0

    def beat(self) -> None:
        """Called twice a second. A client that hears nothing for long knows that it is cut off."""
        self._beats_since_sending += 1
        if self._silent_beats is not None:
            self._silent_beats += 1
        is_stuck = self._must_keep_up and self._beats_since_sending > _MOST_SILENT_BEATS
        if is_stuck or (self._silent_beats or 0) > _MOST_SILENT_BEATS:
            self.close(Refused("reconnect", msg("The connection was silent for too long.")))
        elif self._beats_since_sending > 1 and not (self._texts or self._sent_at_once(_BEAT)):
            self.send(_BEAT)

    def close(self, why: Refused | None = None) -> None:
        if self.closed.is_set():
            return
        if why is not None:
            self._texts.append(closing_message(why, self.language))
        self._frame = None
        self.closed.set()
        self._wake()
        self._table.detach(self)
        self._on_close()

    def _steer(self, data: bytes) -> None:
        if not self._inputs.take(1 / max(1, len(self.viewer.seats))):
            raise self._limits.refusal("inputs_per_second", msg("That was too much at once. Wait a moment."))
        require_seat(self.viewer, data[0] if data else None)
        self._table.steer(data[0], data[1:])

    def _sent_at_once(self, data: str | bytes) -> bool:
        if self._texts or self._frame or not (self.send_now and self.send_now(data)):
            return False
        self._beats_since_sending = 0
        return True

    def _wake(self) -> None:
        if self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)


def closing_message(why: Refused, language: str) -> str:
    return encode({"type": "closed", **why.as_json(language)})
