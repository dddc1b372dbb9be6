"""Spawned, low-priority processes for work that would stall the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

Result = TypeVar("Result")


def _prepare_process() -> None:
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
                self._size, multiprocessing.get_context("spawn"), initializer=_prepare_process
            )
        return self._pool


class Interrupted(Exception):
    """The work was told to stop."""


class InterruptibleWorker:
    """One process whose work reports its progress, and can be stopped there. One thread may use it."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._pipe: Connection[Any, Any] | None = None

    def run(
        self, function: Callable[..., Result], arguments: tuple[Any, ...], may_go_on: Callable[[float], bool]
    ) -> Result:
        """Call `function(*arguments, progress)`. Raises its error, `Interrupted` or `BrokenProcessPool`."""
        try:
            pipe = self._pipe or self._start()
            pipe.send((function, arguments))
            while isinstance(heard := pipe.recv(), float):
                pipe.send(may_go_on(heard))
        except (EOFError, OSError) as error:
            self.close()
            raise BrokenProcessPool("the worker died") from error
        result: Result
        result, failure = heard
        if failure is not None:
            raise failure
        return result

    def terminate(self) -> None:
        """Any thread may call this. The work in hand then raises `BrokenProcessPool`."""
        if process := self._process:
            process.terminate()

    def close(self) -> None:
        """End the process, which frees its memory. The next work starts another."""
        if self._process is not None and self._pipe is not None:
            self._process.terminate()
            self._process.join()
            self._pipe.close()
        self._process = self._pipe = None

    def _start(self) -> "Connection[Any, Any]":
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._process, self._pipe = process, ours
        return ours


def _serve(pipe: "Connection[Any, Any]") -> None:
    def progress(done: float) -> None:
        pipe.send(float(done))
        if not pipe.recv():
            raise Interrupted

    _prepare_process()
    with suppress(EOFError, OSError):  # The server has gone.
        while True:
            function, arguments = pipe.recv()
            outcome: tuple[Any, Exception | None]
            try:
                outcome = (function(*arguments, progress), None)
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = (None, error.with_traceback(None))  # Its frames would keep their memory.
            pipe.send(outcome)
