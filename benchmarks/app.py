"""The app's size, and its time to the home page beside that of `manors`.

Run with `python -m benchmarks.app`, after `scripts/bundle`.
"""

import statistics
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import httpx

from tests.support.server import MANORS, running_server

DIST = Path(__file__).resolve().parent.parent / "dist"
STARTS = 9


def seconds_to_home_page(program: Sequence[str], data_dir: Path, client: httpx.Client) -> float:
    began = time.perf_counter()
    with running_server(data_dir, program=program) as server:
        client.get(server.url).raise_for_status()
        return time.perf_counter() - began


def main() -> None:
    files = [path for path in (DIST / "Manors").rglob("*") if path.is_file() and not path.is_symlink()]
    print(f"Unpacked: {sum(file.stat().st_size for file in files) / 1e6:.0f} MB in {len(files)} files")
    for archive in DIST.glob("Manors-*"):
        print(f"{archive.name}: {archive.stat().st_size / 1e6:.1f} MB (target: at most 140)")

    programs = {"manors": MANORS, "the app": (str(DIST / "Manors" / "manors"),)}
    seconds: dict[str, list[float]] = {name: [] for name in programs}
    with tempfile.TemporaryDirectory() as folder, httpx.Client() as client:
        for _ in range(1 + STARTS):  # In turns, so that a slow spell of the machine falls on both.
            for name, program in programs.items():
                seconds[name].append(seconds_to_home_page(program, Path(folder, name), client))
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    for name, times in seconds.items():
        print(f"Home page from {name}: {medians[name]:.2f} s; {times[0]:.2f} s with an empty data folder")
    print(f"The app takes {medians['the app'] / medians['manors']:.2f} times as long (target: at most 1.5)")


if __name__ == "__main__":
    main()
