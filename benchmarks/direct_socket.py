"""What passing inputs and frames around ASGI saves of a busy server's CPU.

Run with `python -m benchmarks.direct_socket`. Two servers, one of each kind, carry the same load at once.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from manors.cli.loadtest.driver import LoadTest
from tests.support.server import free_port

TABLES = 10
SECONDS = 8
RUNS = 7

_DIRECT = "from manors.cli import main; main()"
_THROUGH_ASGI = f"from manors.web import listeners; listeners.DirectSocket = 'websockets-sansio'; {_DIRECT}"


@contextmanager
def serving(program: str) -> Iterator[tuple[str, psutil.Process]]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        flags = ["serve", "--no-browser", "--data-dir", folder, "--port", str(port)]
        with subprocess.Popen([sys.executable, "-c", program, *flags], stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout is not None
                server.stdout.readline()  # It is listening.
                yield f"http://127.0.0.1:{port}", psutil.Process(server.pid)
            finally:
                server.terminate()


async def cpu_per_frame(url: str, server: psutil.Process) -> float:
    """The server's CPU seconds for each frame that reached a seat."""
    used: list[float] = []
    async with LoadTest(url) as test:
        await test.add_tables(TABLES, 4)
        report = await test.measure(SECONDS, lambda: used.append(sum(server.cpu_times()[:2])))
    return (used[1] - used[0]) / (report.seconds * report.seats * report.frames_per_second)


async def run() -> tuple[float, float]:
    with serving(_DIRECT) as direct, serving(_THROUGH_ASGI) as plain:
        return await asyncio.gather(cpu_per_frame(*direct), cpu_per_frame(*plain))


def main() -> None:
    print("µs of CPU a frame: direct, through ASGI, saved")
    savings = []
    for _ in range(RUNS):
        direct, plain = asyncio.run(run())
        savings.append(1 - direct / plain)
        print(f"{1e6 * direct:25.0f} {1e6 * plain:13.0f} {savings[-1]:6.0%}", flush=True)
    print(f"The median saving is {statistics.median(savings):.0%}.")


if __name__ == "__main__":
    main()
