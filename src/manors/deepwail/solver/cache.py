"""Where solutions are kept: their links in a folder, and their rounds in memory."""

import os
import threading
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from manors.deepwail.game import ROUNDS, Rules
from manors.deepwail.solver.links import Curve, Links
from manors.deepwail.solver.memory import Memory
from manors.deepwail.solver.model import Encoding, Model
from manors.deepwail.solver.solution import Progress, Solution, no_progress

SHIPPED = Path(__file__).with_name("shipped")  # The built-in decks' links, from scripts/ship_links.py.
MEMORY_BYTES = 500_000_000
DISK_BYTES = 20_000_000
MOST_GAMES = 128  # Whose links are in memory.
KEY = "[0-9a-f]" * 32  # The folder may be one that holds other files too.
# Release 0.1.0 stored whole rounds, and kept the progress of each queue in a file.
LEFTOVERS = (f"{KEY}.solution", "*.progress", "tmp*.partial")


def key_of(rules: Rules) -> str:
    """Equal for games that play alike, whatever their cards are called and whoever is named first."""
    return Encoding(rules).model.key


class Solver:
    """All the games of one process. Making one clears `folder` of old and half-written files.

    Its rounds take at most `memory` bytes, unless the `fewest` that it keeps are larger than that.
    """

    def __init__(self, folder: Path | None = None, memory: int = MEMORY_BYTES, fewest: int = 1) -> None:
        self._folder = folder
        self.memory = Memory(memory, fewest)
        # No reference to `self`, so that the rounds are freed as soon as the last coach is.
        self._solution = lru_cache(MOST_GAMES)(partial(_new_solution, self.memory, folder))
        if folder is not None:
            with suppress(OSError):
                for path in [path for pattern in LEFTOVERS for path in folder.glob(pattern)]:
                    _remove(path)

    def solution(self, model: Model, target: int | None = None) -> Solution:
        """If it is not ready for `target`, it first takes up what other processes have stored."""
        solution = self._solution(model)
        if not solution.is_ready(target):
            solution.links.take_from(_read(self._folder, model.key))
        return solution

    def is_ready(self, rules: Rules, target: int | None = None) -> bool:
        """Whether a coach needs no more than the round in hand. Like the two below, it solves nothing."""
        return self.solution(Encoding(rules).model, target).is_ready(target)

    def stored_average(self, rules: Rules) -> float | None:
        averages = self.solution(Encoding(rules).model).links.averages
        return None if averages is None else averages.by_rounds_left[ROUNDS][0]

    def stored_curve(self, rules: Rules) -> Curve | None:
        links = self._solution(Encoding(rules).model).links
        if links.curve() is None:
            links.take_from(_read(self._folder, links.key))
        return links.curve()

    def curve(self, rules: Rules, progress: Progress | None = None) -> Curve:
        """Once it is solved, the game is ready for every target."""
        return self.stored_curve(rules) or self._solution(Encoding(rules).model).curve(
            progress or no_progress
        )


def path_of(folder: Path, key: str) -> Path:
    return folder / f"{key}.links"


def _new_solution(memory: Memory, folder: Path | None, model: Model) -> Solution:
    return Solution(model, _read(SHIPPED, model.key), memory, partial(_save, folder))


def _read(folder: Path | None, key: str) -> Links:
    if folder is not None:
        with suppress(OSError):
            return Links.from_bytes(key, path_of(folder, key).read_bytes()) or Links(key)
    return Links(key)


def _save(folder: Path | None, links: Links) -> None:
    """Readers see a whole file or none. A full or read-only disk only means solving again next time."""
    if folder is None:
        return
    links.take_from(_read(folder, links.key))
    half_written = folder / f"tmp{os.getpid()}-{threading.get_ident()}.partial"
    try:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            half_written.write_bytes(links.to_bytes())
            half_written.replace(path_of(folder, links.key))
            _keep_the_newest(folder)
    finally:
        _remove(half_written)


def _keep_the_newest(folder: Path) -> None:
    used = 0
    files = {path: path.stat() for path in folder.glob(f"{KEY}.links")}
    for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
        used += files[path].st_size
        if used > DISK_BYTES:
            _remove(path)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
