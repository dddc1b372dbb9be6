"""A queue of slow work that pages poll. Players take turns, and work that nobody asks after is dropped."""

import logging
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from manors.messages import msg
from manors.tables.adapter import Json, Refused
from manors.tables.limits import Limits
from manors.workers import Interrupted, InterruptibleWorker

Result = TypeVar("Result")

ABANDONED_SECONDS = 10  # Pages ask again at least once a second.
FIRST_TURN_SECONDS = 3
IDLE_SECONDS = 600  # Then the worker ends, and its solved rounds with it.
PLAYERS_TO_FILL_A_QUEUE = 4

logger = logging.getLogger(__name__)


class Waiting(NamedTuple):
    progress: float
    ahead: int

    def json(self) -> Json:
        return {"status": "solving", "progress": self.progress, "ahead": self.ahead}


@dataclass(eq=False)
class _Job:
    key: Hashable
    player: str
    priority: int
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    due: float
    turn_seconds: float
    asked_at: float = field(default_factory=time.monotonic)
    progress: float = 0
    ended: threading.Event = field(default_factory=threading.Event)
    result: Any = None
    failure: Exception | None = None


def _order(job: _Job) -> tuple[int, float]:
    return job.priority, job.due


class Jobs:
    """One job runs at a time, which bounds their memory. Everyone who asks with one key shares one job.

    The job that is due first runs. It is due one turn after its player's last job, or after it was asked for.
    One that outlasts its turn while another waits is stopped, and begun again with a turn twice as long. So
    short work never waits long, and long work ends even if it keeps nothing between turns.
    """

    def __init__(self, limits: Limits, kept: int) -> None:
        """`kept` results stay for those who ask again."""
        self._limits, self._kept = limits, kept
        self._worker = InterruptibleWorker()
        self._queued: dict[Hashable, _Job] = {}  # The running one too.
        self._finished: OrderedDict[Hashable, _Job] = OrderedDict()
        self._running: _Job | None = None
        self._changed = threading.Condition()
        self._is_closed = False
        self._thread = threading.Thread(target=self._dispatch, name="coach", daemon=True)
        self._thread.start()

    def ask(
        self,
        key: Hashable,
        player: str,
        function: Callable[..., Result],
        *arguments: Any,
        priority: int = 0,
        patience: float = 0,
    ) -> Result | Waiting:
        """The result of `function(*arguments, progress)`, or how far it is after `patience` seconds.

        The lowest `priority` goes first. A failure is refused once and forgotten, so asking again retries.
        """
        with self._changed:
            job = self._finished.get(key) or self._queued.get(key)
            if job is None:
                self._make_room(player)
                start = max([time.monotonic(), *(each.due for each in self._jobs_of(player))])
                turn = FIRST_TURN_SECONDS
                job = self._queued[key] = _Job(key, player, priority, function, arguments, start + turn, turn)
                self._changed.notify()
            job.asked_at, job.priority = time.monotonic(), min(priority, job.priority)
        job.ended.wait(patience)
        with self._changed:
            if not job.ended.is_set():
                return Waiting(job.progress, self._ahead_of(job))
            if (error := job.failure) is None:
                result: Result = job.result
                return result
            self._finished.pop(key, None)
        if isinstance(error, Refused):
            raise error
        logger.error("The coach's work failed", exc_info=error)
        raise Refused("unavailable", msg("The coach was interrupted. It will try again."))

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._worker.terminate()
        self._thread.join()

    def _make_room(self, player: str) -> None:
        """A player who has used up their share loses the job that they asked after longest ago."""
        self._drop_abandoned()
        own = self._jobs_of(player)
        if len(own) >= math.ceil(self._limits.solves / PLAYERS_TO_FILL_A_QUEUE):
            del self._queued[min(own, key=lambda job: job.asked_at).key]
        if len(self._queued) >= self._limits.solves:
            raise self._limits.refusal("solves", msg("The coach has too many games to work out just now."))

    def _drop_abandoned(self) -> None:
        oldest = time.monotonic() - ABANDONED_SECONDS
        self._queued = {key: job for key, job in self._queued.items() if job.asked_at > oldest}

    def _jobs_of(self, player: str) -> list[_Job]:
        return [job for job in self._queued.values() if job.player == player]

    def _ahead_of(self, job: _Job) -> int:
        if job is self._running:
            return 0
        line = sorted(self._queued.values(), key=lambda each: (each is not self._running, _order(each)))
        return line.index(job) if job in line else len(line)

    def _dispatch(self) -> None:
        try:
            while job := self._next():
                self._take_turn(job)
        finally:
            self._worker.close()

    def _next(self) -> _Job | None:
        with self._changed:
            self._running = None
            self._drop_abandoned()
            while not (self._queued or self._is_closed):
                if not self._changed.wait(IDLE_SECONDS):
                    self._worker.close()
            if self._is_closed:
                return None
            self._running = min(self._queued.values(), key=_order)
            return self._running

    def _take_turn(self, job: _Job) -> None:
        began = time.monotonic()

        def may_go_on(done: float) -> bool:
            return self._may_go_on(job, done, time.monotonic() - began)

        result, failure = None, None
        try:
            result = self._worker.run(job.function, job.arguments, may_go_on)
        except Interrupted:
            return
        except Exception as error:
            failure = error
        with self._changed:
            job.result, job.failure, job.arguments = result, failure, ()
            self._queued.pop(job.key, None)
            self._finished[job.key] = job
            while len(self._finished) > self._kept:
                self._finished.popitem(last=False)
            job.ended.set()

    def _may_go_on(self, job: _Job, done: float, seconds: float) -> bool:
        with self._changed:
            job.progress = max(job.progress, done)
            self._drop_abandoned()
            if self._is_closed or self._queued.get(job.key) is not job:
                return False
            others = [each for each in self._queued.values() if each is not job]
            if any(_order(each) < _order(job) for each in others):
                return False
            if seconds > job.turn_seconds and any(each.priority == job.priority for each in others):
                job.turn_seconds = 2 * seconds
                job.due = time.monotonic() + job.turn_seconds
                return False
            return True
