"""Spawned, low-priority processes for work that would stall the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

Result = TypeVar("Result")


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the server stops us.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


class Workers:
    """A pool that starts on first use, and again after a process dies. Each kind of work has its own."""

    def __init__(self, size: int = 1) -> None:
        self._size = size
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """The future raises `BrokenProcessPool` if the process dies."""
        try:
            return self._started().submit(function, *arguments)
        except BrokenProcessPool:
            self.close()
            return self._started().submit(function, *arguments)

    async def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.wrap_future(self.submit(function, *arguments))

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            # Python 3.14 has terminate_workers(); before it, shutdown waits for a running solve.
            for process in list(pool._processes.values()):
                process.terminate()
            pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._size, multiprocessing.get_context("spawn"), initializer=_settle_in
            )
        return self._pool
