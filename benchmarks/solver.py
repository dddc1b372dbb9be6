"""The whole `solve` command beside another solver, the known values, and how the solver scales.

Run with `python -m benchmarks.solver [--yardstick COMMAND]`. The yardstick is run as `COMMAND DECK.toml NAME
NAME`, and prints JSON with `expected_score`.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from manors.deepwail import Coach, Deck, Rules, load_deck
from manors.deepwail.decks import __file__ as decks_module
from manors.deepwail.solver.problem import Problem
from manors.deepwail.solver.sweep import cores
from tests.deepwail.known import FIXTURES, KNOWN, Known
from tests.deepwail.reference import Reference

STARTER = Path(decks_module).with_name("starter.toml")
REPEATS = 3
# The built-in deck with other numbers of copies: of its five locations, then of its seven encounters.
SIZES = {
    "a tenth": ((4, 3, 3, 2, 1), (2, 2, 2, 1, 1, 0, 1)),
    "built-in": ((5, 4, 4, 3, 2), (3, 2, 2, 1, 2, 1, 1)),
    "near the limit": ((6, 5, 5, 4, 3), (3, 2, 2, 1, 2, 1, 1)),
}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    expected_score: float


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - start
        assert process.stdout is not None
        score = json.load(process.stdout)["expected_score"]
    return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024), score)


def solve_command(known: Known) -> Run:
    """With nothing cached but the machine code."""
    deck = FIXTURES / "decks" / f"{known.deck}.toml" if known.deck else STARTER
    options = [
        "--deck",
        str(deck),
        "--characters",
        ",".join(known.pair),
        *["--calm-between-rounds"] * known.calm,
    ]
    with tempfile.TemporaryDirectory() as data:
        return run(
            [sys.executable, "-m", "manors", "deepwail", "solve", *options, "--data-dir", data, "--json"]
        )


def checked(score: float, known: Known) -> float:
    if abs(score - known.perfect) > 0.001:
        sys.exit(f"{known}: {score} is not the known {known.perfect}")
    return score


def commands(yardstick: list[str]) -> None:
    solve_command(KNOWN[0])  # Both compile on first use.
    if yardstick:
        run([*yardstick, str(FIXTURES / "decks" / "small.toml"), *KNOWN[0].pair])
    print(f"{f'The solve command, on {cores()} cores':<34}{'score':>9}{'time':>9}{'peak':>9}   yardstick")
    for known in KNOWN:
        runs = sorted(solve_command(known) for _ in range(1 if known.deck else REPEATS))
        ours = runs[len(runs) // 2]
        score = checked(ours.expected_score, known)
        line = f"{known!s:<34}{score:9.4f}{ours.seconds:7.2f} s{ours.megabytes:6.0f} MB"
        if yardstick and not (known.deck or known.calm):
            theirs = run([*yardstick, str(STARTER), *known.pair])
            checked(theirs.expected_score, known)
            line += f"{theirs.seconds:8.1f} s{theirs.megabytes:6.0f} MB{theirs.seconds / ours.seconds:7.1f}×"
        print(line, flush=True)


def solve_seconds(deck: Deck) -> float:
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        assert Coach.solve(deck, cache=Path(cache)).exact
        return time.perf_counter() - start


def solve_bytes(deck: Deck) -> tuple[int, int]:
    """The peak of allocated memory, and the size of the file."""
    with tempfile.TemporaryDirectory() as cache:
        tracemalloc.start()
        Coach.solve(deck, cache=Path(cache))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak, sum(path.stat().st_size for path in Path(cache).iterdir())


def with_copies(deck: Deck, locations: tuple[int, ...], encounters: tuple[int, ...]) -> Deck:
    return replace(
        deck,
        locations=tuple(replace(card, copies=n) for card, n in zip(deck.locations, locations, strict=True)),
        encounters=tuple(
            replace(card, copies=n) for card, n in zip(deck.encounters, encounters, strict=True) if n
        ),
    )


def scaling() -> None:
    small = KNOWN[0]
    solve_seconds(small.cards)  # Imports numba.
    print(f"\n{'For each position of a round':<34}{'positions':>12}{'time':>12}{'memory':>10}{'disk':>9}")
    decks = {name: with_copies(load_deck(), *copies) for name, copies in SIZES.items()}
    for name, deck in {**decks, "small": small.cards}.items():
        positions = Problem.of(Rules(deck)).positions
        time_each = statistics.median(solve_seconds(deck) for _ in range(REPEATS)) / positions
        memory, disk = (size / positions for size in solve_bytes(deck))
        print(f"{name:<34}{positions:12,}{time_each * 1e9:9.0f} ns{memory:8.1f} B{disk:7.1f} B")
    rules, start = Rules(small.cards), time.perf_counter()
    sys.setrecursionlimit(10_000)
    checked(Reference(rules).value(rules.start()), small)
    time_each = (time.perf_counter() - start) / positions
    print(f"{'small, plain memoised solver':<34}{positions:12,}{time_each * 1e9:9.0f} ns")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yardstick", type=shlex.split, default=[], metavar="COMMAND")
    commands(parser.parse_args().yardstick)
    scaling()


if __name__ == "__main__":
    main()
