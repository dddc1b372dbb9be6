"""A load test: tables of players who all race at once, and what they measured."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import numpy as np
from websockets.exceptions import WebSocketException

from manors.cli.loadtest.client import TIMEOUT, Client, LoadError, Tally

_FAILURES = (LoadError, OSError, WebSocketException)  # A time-out is an OSError.
_SETTLING_SECONDS = 1


@dataclass(frozen=True)
class Report:
    tables: int
    seats: int
    seconds: float
    frames_per_second: float  # A seat's, on average.
    slowest_frames_per_second: float
    input_to_frame_ms_p50: float | None
    input_to_frame_ms_p95: float | None
    bytes_per_second: float  # To the seat that got the most.
    game_time_drift_percent: float | None  # The worst that any connection saw. Negative is slow.
    errors: int
    error_messages: list[str]


class LoadTest:
    """`async with LoadTest(url) as test`: add tables, then `measure`."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._everyone: list[Client] = []
        self._seated: list[Client] = []
        self._watching: list[Client] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._errors: list[str] = []
        self._tables = 0

    async def __aenter__(self) -> "LoadTest":
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(
            *self._tasks, *(player.close() for player in self._everyone), return_exceptions=True
        )

    async def add_tables(
        self, count: int, seats: int = 4, *, level: bool = False, manor: str | None = None
    ) -> None:
        """Matches of Game 2, whose boxes are full. Raises `LoadError` if not even the first will open."""
        for _ in range(count):
            try:
                await self._add_table(seats, level, manor)
            except _FAILURES as error:
                if not self._tables:
                    raise LoadError(_described(error)) from None
                self._errors.append(_described(error))

    async def add_bots(self, *levels: str) -> None:
        """A table of bots, with a spectator to keep it going. It adds to the drift, and to nothing else."""
        watcher = self._new_client()
        settings = {"game": "variation", "points": 10}
        bots = [{"bot": level} for level in levels]
        table = await watcher.post(
            "/api/tables", {"game": "shaky", "settings": settings, "seats": bots, "start": True}
        )
        await watcher.connect(table["id"])
        self._watching.append(watcher)
        self._start(watcher.listen())

    async def measure(self, seconds: float, mark: Callable[[], object] = lambda: None) -> Report:
        """Wait for every race to begin, and then count. `mark` is called as the counting starts and ends."""
        players = self._seated + self._watching
        waits = [asyncio.create_task(player.is_racing.wait()) for player in players]
        _, late = await asyncio.wait(waits, timeout=TIMEOUT)
        self._errors += ["a race never began" for wait in late if wait.cancel()]
        await asyncio.sleep(_SETTLING_SECONDS)
        for player in players:
            player.tally = Tally()
        mark()
        began = time.perf_counter()
        await asyncio.sleep(seconds)
        mark()
        return self._report(time.perf_counter() - began)

    async def _add_table(self, seats: int, level: bool, manor: str | None) -> None:
        host, *guests = players = [self._new_client() for _ in range(seats)]
        settings = {"game": "2", "manor": manor} if manor else {"game": "2"}
        table = await host.post("/api/tables", {"game": "shaky", "settings": settings})
        for guest in guests:
            await guest.post("/api/join", {"code": table["code"]})
            await guest.connect(table["id"])
            await guest.command("sit")
            self._start(guest.listen())
        await host.connect(table["id"])
        await host.command("start")
        self._start(host.listen())
        for player in players:
            self._start(player.steer(level=level))
        self._seated += players
        self._tables += 1

    def _new_client(self) -> Client:
        self._everyone.append(Client(self._url))
        return self._everyone[-1]

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        task.add_done_callback(self._note_failure)
        self._tasks.append(task)

    def _note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._errors.append(_described(error))

    def _report(self, seconds: float) -> Report:
        tallies = [player.tally for player in self._seated]
        delays = [delay for tally in tallies for delay in tally.delays]
        p50, p95 = (np.percentile(delays, (50, 95)) * 1000).round(1).tolist() if delays else (None, None)
        drifts = [
            drift for player in self._seated + self._watching if (drift := player.tally.drift) is not None
        ]
        return Report(
            tables=self._tables,
            seats=len(tallies),
            seconds=round(seconds, 2),
            frames_per_second=round(sum(tally.frames for tally in tallies) / len(tallies) / seconds, 2),
            slowest_frames_per_second=round(min(tally.frames for tally in tallies) / seconds, 2),
            input_to_frame_ms_p50=p50,
            input_to_frame_ms_p95=p95,
            bytes_per_second=round(max(tally.bytes for tally in tallies) / seconds),
            game_time_drift_percent=round(100 * max(drifts, key=abs), 2) if drifts else None,
            errors=len(self._errors),
            error_messages=sorted(set(self._errors)),
        )


def _described(error: BaseException) -> str:
    return "the server did not answer in time" if isinstance(error, TimeoutError) else str(error)
