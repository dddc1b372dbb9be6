"""A bad network on loopback: a TCP proxy that delays, stalls and drops."""

import asyncio
import random
import threading
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit


class Proxy:
    """`with Proxy(server.url, delay=0.05, jitter=0.02) as proxy`, then use `proxy.url`.

    `delay` is each way, so 0.05 adds 100 ms to a round trip. Bytes keep their order.
    """

    def __init__(self, target_url: str, delay: float = 0, jitter: float = 0) -> None:
        self._target = urlsplit(target_url)
        self._delay, self._jitter = delay, jitter
        self._random = random.Random(1)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._writers: set[asyncio.StreamWriter] = set()

    def __enter__(self) -> Self:
        self._thread.start()
        starting = asyncio.start_server(self._serve, "127.0.0.1", 0)
        self._server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        self.url = f"{self._target.scheme}://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def stall(self) -> None:
        """Carry nothing, and close nothing, as a sleeping phone does."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def resume(self) -> None:
        self._loop.call_soon_threadsafe(self._flowing.set)

    def drop(self) -> None:
        """Cut every open connection. New ones are carried as before."""
        self._loop.call_soon_threadsafe(self._abort_all)

    def _abort_all(self) -> None:
        for writer in self._writers:
            if writer.get_extra_info("socket").fileno() != -1:  # Python 3.11 cannot abort a closed one.
                writer.transport.abort()

    async def _close(self) -> None:
        # asyncio leaks a connection that is half accepted when its server closes, so stop accepting first.
        self._loop.remove_reader(self._server.sockets[0].fileno())
        self._flowing.set()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            self._abort_all()
            await asyncio.wait(others, timeout=0.1)
        self._abort_all()
        self._server.close()
        await asyncio.sleep(0)  # An aborted transport closes its socket in the loop's next turn.

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        writers = {writer}
        self._writers.add(writer)
        try:
            with suppress(OSError):
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target.port)
                writers.add(far_writer)
                self._writers.add(far_writer)
                await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))
        finally:
            for each in writers:
                each.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue(1000)

        async def take() -> None:
            with suppress(OSError):
                while await self._flowing.wait() and (data := await reader.read(65536)):
                    late = self._delay + self._random.uniform(-self._jitter, self._jitter)
                    await under_way.put((self._loop.time() + late, data))
            await under_way.put((0, b""))

        taking = asyncio.create_task(take())
        with suppress(OSError):
            while (piece := await under_way.get())[1]:
                await asyncio.sleep(piece[0] - self._loop.time())
                await self._flowing.wait()
                writer.write(piece[1])
                await writer.drain()
        taking.cancel()
        await self._flowing.wait()
        writer.close()
