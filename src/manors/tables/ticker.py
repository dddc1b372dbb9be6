"""The one clock that steps every live table."""

import asyncio
import time

from manors.tables.adapter import TICKS_PER_SECOND
from manors.tables.table import Table

_MOST_CATCH_UP = 6  # After a longer stall, game time slips rather than jumping under the players' hands.
_COASTING_SECONDS = 5  # A table that everyone has left ticks on for long enough to pause itself.


class Ticker:
    def __init__(self) -> None:
        self.tables: dict[Table, str] = {}  # Each with the address that set it going.
        self.dropped_ticks = 0
        self._wanted = asyncio.Event()

    def add(self, table: Table, address: str) -> None:
        self.tables[table] = address
        self._wanted.set()

    async def run(self) -> None:
        while await self._wanted.wait():
            # Steps are counted against perf_counter, since a sleep may be 16 ms late on Windows.
            began, done = time.perf_counter(), 0
            while self.tables:
                due = int((time.perf_counter() - began) * TICKS_PER_SECOND) + 1 - done
                if due > 0:
                    done += due
                    self.dropped_ticks += max(0, due - _MOST_CATCH_UP)
                    await self._tick(min(due, _MOST_CATCH_UP))
                await asyncio.sleep(max(0.001, began + done / TICKS_PER_SECOND - time.perf_counter()))
            self._wanted.clear()

    async def _tick(self, ticks: int) -> None:
        deserted_before = time.monotonic() - _COASTING_SECONDS
        for table in tuple(self.tables):
            empty_since = table.presence.empty_since
            if table.closed or (empty_since is not None and empty_since < deserted_before):
                del self.tables[table]
            else:
                table.tick(ticks)
                await asyncio.sleep(0)  # This table's frames leave, and inputs arrive, before the next steps.
