"""Slow work on designs, such as reading an upload or printing, in a process and behind a short queue."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from manors.messages import msg
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from manors.workers import Workers

Result = TypeVar("Result")

MOST_SECONDS = 120  # For one job, such as a ZIP full of photos. A picture can be made to decode for hours.


class DesignJobs:
    """One process, and a queue for it. `limit` names its length, and has a twin that ends `_per_address`."""

    def __init__(self, limits: Limits, limit: str) -> None:
        self._limits, self._limit = limits, limit
        self._workers = Workers()
        self._turn = asyncio.Lock()  # So that a job's time begins when the process is free for it.
        self._waiting: Counter[str] = Counter()

    async def run(self, address: str, job: Callable[..., Result], *arguments: Any) -> Result:
        for limit, waiting, reason in (
            (
                f"{self._limit}_per_address",
                self._waiting[address],
                msg("Wait for your other work to finish."),
            ),
            (self._limit, self._waiting.total(), msg("The server is busy. Try again shortly.")),
        ):
            if waiting >= getattr(self._limits, limit):
                raise self._limits.refusal(limit, reason)
        self._waiting[address] += 1
        try:
            return await self._in_time(job, *arguments)
        except (BrokenProcessPool, TimeoutError) as error:
            raise Refused("unavailable", msg("That work was cut short. Try again.")) from error
        finally:
            self._waiting -= Counter([address])

    def close(self) -> None:
        self._workers.close()

    async def _in_time(self, job: Callable[..., Result], *arguments: Any) -> Result:
        async with self._turn:
            try:
                return await asyncio.wait_for(self._workers.run(job, *arguments), MOST_SECONDS)
            except TimeoutError:
                self._workers.close()
                raise
