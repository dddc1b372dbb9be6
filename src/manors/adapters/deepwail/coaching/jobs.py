"""A queue of slow work that pages poll, so that no request waits for it."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from manors.tables.adapter import Json, Refused
from manors.tables.limits import Limits
from manors.workers import Workers

Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Waiting(NamedTuple):
    progress: float
    ahead: int

    def json(self) -> Json:
        return {"status": "solving", "progress": self.progress, "ahead": self.ahead}


class Jobs(Generic[Result]):
    """One job runs at a time, which bounds their memory. Everyone who asks with one key shares one job."""

    def __init__(self, limits: Limits, gauge: Path, kept: int) -> None:
        """The worker writes its progress to the file `gauge`. `kept` results stay for those who ask again."""
        self._limits, self._kept = limits, kept
        self._workers = Workers()
        self._jobs: OrderedDict[Hashable, Future[Result]] = OrderedDict()
        self._lock = threading.Lock()
        self._gauge = gauge

    def find(self, key: Hashable, patience: float = 0) -> Result | Waiting | None:
        """None if there is no such job. A failure is refused once and forgotten, so asking again retries."""
        if patience and (job := self._jobs.get(key)):
            wait([job], patience)
        with self._lock:
            job = self._jobs.get(key)
            if job is None:
                return None
            if not job.done():
                ahead = [
                    other for other, each in self._jobs.items() if other == key or not each.done()
                ].index(key)
                return Waiting(0 if ahead else _read(self._gauge), ahead)
            error = job.exception()
            if error is None:
                self._jobs.move_to_end(key)
                return job.result()
            del self._jobs[key]
        if isinstance(error, Refused):
            raise error
        logger.error("The coach's work failed", exc_info=error)
        raise Refused("unavailable", "The coach was interrupted. It will try again.")

    def start(
        self,
        key: Hashable,
        function: Callable[..., Result],
        *arguments: Any,
        then: Callable[[Result], None] | None = None,
    ) -> Waiting:
        """Unless it is under way. `function` is also handed a way to tell its progress."""
        with self._lock:
            waiting = [other for other, job in self._jobs.items() if not job.done()]
            if key in waiting:
                return Waiting(0, waiting.index(key))
            if len(waiting) >= self._limits.solves:
                raise self._limits.refusal("solves", "The coach has too many games to work out just now")
            self._jobs.pop(key, None)
            finished = [other for other in self._jobs if other not in waiting]
            for other in finished[: -self._kept]:
                del self._jobs[other]
            job = self._jobs[key] = self._workers.submit(_run, function, arguments, self._gauge)
        if then is not None:
            job.add_done_callback(
                lambda job: None if job.cancelled() or job.exception() else then(job.result())
            )
        return Waiting(0, len(waiting))

    def close(self) -> None:
        self._workers.close()


def _run(function: Callable[..., Result], arguments: tuple[Any, ...], gauge: Path) -> Result:
    _write(gauge, 0)
    try:
        return function(*arguments, partial(_write, gauge))
    finally:
        _write(gauge, 0)


def _write(gauge: Path, progress: float) -> None:
    """One byte, overwritten in place, so that a reader never sees half of it."""
    with suppress(OSError), gauge.open("r+b" if gauge.exists() else "wb") as file:
        file.write(bytes([round(100 * progress)]))


def _read(gauge: Path) -> float:
    try:
        return gauge.read_bytes()[0] / 100
    except (OSError, IndexError):
        return 0
