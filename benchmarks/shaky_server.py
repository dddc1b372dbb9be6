"""Shaky Manor through a real server that is pinned to one core, with its players in this process.

Run with `python -m benchmarks.shaky_server`, on Linux with at least two cores.
"""

import asyncio
import math
import os
import random
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from manors.cli.loadtest.crowd import LoadTest, Report
from manors.cli.loadtest.player import controls_at
from manors.shaky.bodies import GRAVITY, MAX_TILT
from manors.shaky.box import STEP, STEPS_PER_TICK, TICKS_PER_SECOND, Box
from tests.support.server import running_server

SECONDS = 8


@dataclass(frozen=True)
class Load:
    name: str
    tables: int
    seats: int = 4
    level: bool = False
    experts: bool = False


LOADS = (
    Load("10 tables", 10),
    Load("20 tables", 20),
    Load("10 tables and 4 experts", 10, experts=True),
    Load("10 tables of 8, at rest", 10, seats=8, level=True),
)


def bare_seconds_per_box(boxes: int = 20, seconds: int = 6) -> float:
    """The CPU that pymunk's own steps take for a second of play, flat out, under the players' tilts."""
    pull, spent = GRAVITY * math.tan(MAX_TILT), 0.0
    for seed in range(boxes):
        space = Box(rng=random.Random(seed))._bodies.space
        for tick in range(seconds * TICKS_PER_SECOND):
            x, y, _ = controls_at(tick)
            space.gravity = x * pull, y * pull
            began = time.thread_time()
            for _ in range(STEPS_PER_TICK):
                space.step(STEP)
            spent += time.thread_time() - began
    return spent / boxes / seconds


async def measure(load: Load, url: str, server: psutil.Process) -> tuple[Report, float]:
    """What the players saw, and the share of its core that the server used."""
    used: list[float] = []
    async with LoadTest(url) as test:
        if load.experts:
            await test.add_bots(*["expert"] * 4)
        await test.add_tables(load.tables, load.seats, level=load.level)
        report = await test.measure(SECONDS, lambda: used.append(sum(server.cpu_times()[:2])))
    return report, (used[1] - used[0]) / report.seconds


def main() -> None:
    server_core, *other_cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {server_core})
    bare = min(bare_seconds_per_box() for _ in range(4))  # The least flatters the server least.
    print(f"{'':24} frames/s  p50 ms  p95 ms   kB/s  drift %  core %  ms/box/s  bare  ratio  errors")
    for load in LOADS:
        os.sched_setaffinity(0, {server_core})  # The server and its planners inherit this.
        with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as server:
            os.sched_setaffinity(0, other_cores or {server_core})
            report, core = asyncio.run(measure(load, server.url, psutil.Process(server.process.pid)))
        box = core / (report.seats + 4 * load.experts)
        print(
            f"{load.name:24} {report.slowest_frames_per_second:8.1f} {report.input_to_frame_ms_p50:7}"
            f" {report.input_to_frame_ms_p95:7} {report.bytes_per_second / 1000:6.1f}"
            f" {report.game_time_drift_percent:+8} {100 * core:7.1f} {1000 * box:9.2f} {1000 * bare:5.2f}"
            f" {box / bare:5.1f}× {report.errors:7}",
            flush=True,
        )


if __name__ == "__main__":
    main()
