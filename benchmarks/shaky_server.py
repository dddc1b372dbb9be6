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

from manors.cli.loadtest.client import controls_at
from manors.cli.loadtest.driver import LoadTest, Report
from manors.shaky.bodies import GRAVITY, MAX_TILT
from manors.shaky.box import STEP, STEPS_PER_TICK, TICKS_PER_SECOND, Box
from tests.support.server import running_server

SECONDS = 8
RUNS = 5  # A shared machine changes speed from minute to minute, so each run has its own baseline.


@dataclass(frozen=True)
class Load:
    name: str
    tables: int
    seats: int = 4
    level: bool = False
    experts: bool = False
    manor: str | None = None


LOADS = (
    Load("10 tables", 10),
    # The dearest built-in manor. Its baseline is the rulebook's box too, so the two rows' ratios compare.
    Load("10 tables, Ice House", 10, manor="icehouse"),
    Load("20 tables", 20),
    Load("10 tables and 4 experts", 10, experts=True),
    Load("10 tables of 8, at rest", 10, seats=8, level=True),
)


@dataclass(frozen=True)
class Run:
    report: Report
    core: float  # The share of its core that the server used.
    box: float  # Its CPU seconds for a second of one box.
    bare: float

    @property
    def ratio(self) -> float:
        return self.box / self.bare


def bare_seconds_per_box(boxes: int = 100, seconds: int = 6) -> float:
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
        await test.add_tables(load.tables, load.seats, level=load.level, manor=load.manor)
        report = await test.measure(SECONDS, lambda: used.append(sum(server.cpu_times()[:2])))
    return report, (used[1] - used[0]) / report.seconds


def run(load: Load, cores: list[int]) -> Run:
    server_core, *other_cores = cores
    os.sched_setaffinity(0, {server_core})  # The server and its planners inherit this.
    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as server:
        os.sched_setaffinity(0, other_cores or {server_core})
        report, core = asyncio.run(measure(load, server.url, psutil.Process(server.process.pid)))
    os.sched_setaffinity(0, {server_core})
    return Run(report, core, core / (report.seats + 4 * load.experts), bare_seconds_per_box())


def summary(runs: list[Run]) -> str:
    """The worst that players saw in any run, and the CPU of the run whose ratio is the median."""
    reports = [each.report for each in runs]
    least, *_, most = by_ratio = sorted(runs, key=lambda each: each.ratio)
    middle = by_ratio[len(runs) // 2]
    drifts = [math.inf if (drift := each.game_time_drift_percent) is None else drift for each in reports]
    return (
        f"{min(each.slowest_frames_per_second for each in reports):8.1f}"
        f" {max(each.input_to_frame_ms_p95 or math.inf for each in reports):7}"
        f" {max(each.bytes_per_second for each in reports) / 1000:6.1f}"
        f" {max(drifts, key=abs):+8}"
        f" {sum(each.errors for each in reports):7} {100 * middle.core:7.1f}"
        f" {1000 * middle.box:9.2f} {1000 * middle.bare:5.2f}"
        f" {middle.ratio:5.1f}× ({least.ratio:.1f} to {most.ratio:.1f})"
    )


def main() -> None:
    cores = sorted(os.sched_getaffinity(0))
    print(f"{'':24} frames/s  p95 ms   kB/s  drift %  errors  core %  ms/box/s  bare  ratio")
    for load in LOADS:
        print(f"{load.name:24} {summary([run(load, cores) for _ in range(RUNS)])}", flush=True)


if __name__ == "__main__":
    main()
