"""Solves a problem, exactly if it can, and keeps solutions in a folder within a disk budget."""

import io
import os
import tempfile
import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from manors.deepwail.solver import solution
from manors.deepwail.solver.layout import Layout
from manors.deepwail.solver.problem import Problem
from manors.deepwail.solver.solution import Damaged, Progress, Solution
from manors.deepwail.solver.space import ExactSpace, RoughSpace
from manors.deepwail.solver.sweep import Sweep, Unsettled

MOST_POSITIONS = 64_000_000  # In a round. A larger game is estimated.
MOST_WORKING_BYTES = 1_500_000_000
DISK_BUDGET = 3_000_000_000
ABANDONED_AFTER = 3600  # Seconds since a half-written file last grew.


def path_of(problem: Problem, folder: Path) -> Path:
    return folder / f"{problem.key}.solution"


def load(problem: Problem, folder: Path) -> Solution | None:
    """The stored solution, unless it is missing or damaged. Quick, once this process has checked the file."""
    path = path_of(problem, folder)
    try:
        facts = path.stat()
        version = (facts.st_ino, facts.st_size, facts.st_mtime_ns)
        if not _is_whole(path, version):
            return None
        found = _mapped(problem, path, version)
    except (OSError, Damaged):
        return None
    with suppress(OSError):
        os.utime(path, ns=(time.time_ns(), facts.st_mtime_ns))  # Eviction goes by last use.
    return found


@lru_cache(1024)
def _is_whole(path: Path, _version: Hashable) -> bool:
    return solution.is_whole(path)


@lru_cache(4)  # Only a few, since a deleted file takes up its space for as long as it is mapped.
def _mapped(problem: Problem, path: Path, _version: Hashable) -> Solution:
    return Solution.mapped(problem, path)


def solve(problem: Problem, folder: Path | None, progress: Progress) -> Solution:
    """Into `folder`, which may raise `OSError`, or else into memory."""
    if problem.positions <= MOST_POSITIONS:
        sweep = Sweep(Layout(ExactSpace(problem)))
        if sweep.memory <= MOST_WORKING_BYTES:
            with suppress(Unsettled):
                return _solve(sweep, folder, progress)
    return _solve(Sweep(Layout(RoughSpace(problem))), folder, progress)


def _solve(sweep: Sweep, folder: Path | None, progress: Progress) -> Solution:
    if folder is not None:
        return _solve_into(sweep, folder, progress)
    memory = io.BytesIO()
    solution.write(sweep, memory, progress)
    return Solution(sweep.layout.space.problem, memory.getbuffer())


def _solve_into(sweep: Sweep, folder: Path, progress: Progress) -> Solution:
    """Readers see a whole file or none. One that a power cut leaves short fails its checksum."""
    problem = sweep.layout.space.problem
    folder.mkdir(parents=True, exist_ok=True)
    _make_room(folder, solution.file_size(sweep))
    descriptor, name = tempfile.mkstemp(".partial", dir=folder)
    try:
        with os.fdopen(descriptor, "wb") as file:
            solution.write(sweep, file, progress)
        path = Path(name).replace(path_of(problem, folder))
    finally:
        Path(name).unlink(missing_ok=True)
    return Solution.mapped(problem, path)


def _make_room(folder: Path, needed: int) -> None:
    """Keep the most recently used solutions that fit beside a new one. Whoever has one mapped keeps it."""
    for path, facts in _files(folder, "*.partial"):
        if facts.st_mtime < time.time() - ABANDONED_AFTER:
            _remove(path)
        else:
            needed += facts.st_size
    for path, facts in sorted(_files(folder, "*.solution"), key=lambda file: -file[1].st_atime_ns):
        needed += facts.st_size
        if needed > DISK_BUDGET:
            _remove(path)


def _files(folder: Path, pattern: str) -> Iterator[tuple[Path, os.stat_result]]:
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # Another process is making room too.
            yield path, path.stat()


def _remove(path: Path) -> None:
    with suppress(OSError):  # Windows does not delete a mapped file.
        path.unlink()
