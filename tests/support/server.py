"""A real `manors serve` in a process of its own, on loopback."""

import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import httpx
import psutil

T = TypeVar("T")

MANORS = (sys.executable, "-m", "manors")


def wait_for(condition: Callable[[], T | None], seconds: float = 60, what: str = "the condition") -> T:
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return value


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """Starts again on the same port, so that open pages and clients find it."""

    def __init__(self, data_dir: Path, *flags: str, port: int = 0, program: Sequence[str] = MANORS) -> None:
        self.program = program
        self.data_dir = data_dir
        self.flags = flags
        self.port = port
        self.url = self.secure_url = ""
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "server.log")
        self._log.touch()

    @property
    def output(self) -> str:
        return self._log.read_text(errors="replace")

    def start(self) -> None:
        already = len(self.output)
        command = [*self.program, "serve", "--no-browser", "--data-dir", str(self.data_dir)]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.flags], stdout=log, stderr=log
            )
        wait_for(
            lambda: "Ctrl-C" in self.output[already:] or self.process.poll() is not None, what="the server"
        )
        said = self.output[already:]
        found = re.search(r"Manors is at (\S+:(\d+))", said)
        assert found, said
        self.url, self.port = found[1], int(found[2])
        self.secure_url = secure[1] if (secure := re.search(r"sensors use (\S+)", said)) else ""

    def kill(self) -> None:
        self._end(self.process.kill)

    def stop(self) -> None:
        try:
            self._end(self.process.terminate)
        finally:
            self.kill()

    def _end(self, signal: Callable[[], None]) -> None:
        # On Windows a venv's Python hands over to a child, which holds the port a moment longer.
        has_child = sys.platform == "win32" and self.process.poll() is None
        children = psutil.Process(self.process.pid).children() if has_child else []
        signal()
        self.process.wait(20)
        psutil.wait_procs(children, 20)

    def metric(self, name: str) -> float:
        found = re.search(
            rf"^{name} (\S+)", httpx.get(f"{self.url}/metrics", timeout=30, verify=False).text, re.MULTILINE
        )
        assert found, name
        return float(found[1])

    def close(self) -> None:
        self.stop()
        output = self.output
        self._folder.cleanup()
        assert "Traceback" not in output, output[-6000:]


@contextmanager
def running_server(
    data_dir: Path, *flags: str, port: int = 0, program: Sequence[str] = MANORS
) -> Iterator[Server]:
    """Fails at its end if the server logged a traceback."""
    server = Server(data_dir, *flags, port=port, program=program)
    try:
        server.start()
        yield server
    finally:
        server.close()
