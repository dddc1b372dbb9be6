"""A way past ASGI for inputs and frames, of which each seat trades sixty a second, and for beats.

Through ASGI each one wakes a task, and uvicorn stops and restarts reading the socket for each input. This
leans on uvicorn's protocol class, so a test holds that it is still in use. All else takes the usual way.
"""

from collections.abc import Callable

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import OPEN

_EXTENSION = "manors.direct_socket"


class DirectSocket(WebSocketsSansIOProtocol):
    on_bytes: Callable[[bytes], None] | None = None

    @staticmethod
    def of(scope: Scope) -> "DirectSocket | None":
        """None under another server, such as a test client."""
        found = (scope.get("extensions") or {}).get(_EXTENSION, {})
        return found["protocol"] if found else None

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = {"protocol": self}

    def handle_bytes(self, event: Frame) -> None:
        if self.on_bytes is not None and event.fin and self.queue.empty():
            self.on_bytes(bytes(event.data))
        else:
            super().handle_bytes(event)

    def send_now(self, data: str | bytes) -> bool:
        """False, with nothing sent, unless the socket can take it at once."""
        transport = self.transport
        if self.conn.state is not OPEN or transport.is_closing() or transport.get_write_buffer_size():
            return False
        if isinstance(data, str):
            self.conn.send_text(data.encode())
        else:
            self.conn.send_binary(data)
        transport.writelines(self.conn.data_to_send())
        return True
