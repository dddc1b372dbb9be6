"""Slow work on designs, such as reading an upload or printing, in a process and behind a short queue."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from manors.messages import msg
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from manors.workers import Workers

Result = TypeVar("Result")


class DesignJobs:
    """One process, and a queue for it. `limit` names its length, and has a twin that ends `_per_address`."""

    def __init__(self, limits: Limits, limit: str) -> None:
        self._limits, self._limit = limits, limit
        self._workers = Workers()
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
            return await self._workers.run(job, *arguments)
        except BrokenProcessPool as error:
            raise Refused("unavailable", msg("That work was cut short. Try again.")) from error
        finally:
            self._waiting -= Counter([address])

    def close(self) -> None:
        self._workers.close()
