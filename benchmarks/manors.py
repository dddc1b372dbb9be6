"""What a box costs in each built-in manor, and whether long random input breaks the physics in any manor.

Run with `python -m benchmarks.manors [RANDOM_MANORS]`. It exits with 1 if an object went astray or jammed.
"""

import random
import statistics
import sys
import time

from benchmarks.environment import TICKS, swirl
from manors.shaky import FULL_SET, RULEBOOK, Box, Manor, load_manor
from manors.shaky.built_in import BUILT_IN
from manors.shaky.random_manors import random_manor
from tests.shaky.rough_play import jammed, trespasses

REPEATS = 40
BOUTS, BOUT_SECONDS = 6, 10  # For one box. After each bout, every object must come free.
BOXES_FOR_A_BUILT_IN = 20


def tick_seconds(manor: Manor, seed: int) -> float:
    """Twelve objects under a circling tilt, and shaken for a third of the time."""
    box = Box(FULL_SET, random.Random(seed), manor)
    inputs = [(x, y, float(tick % 90 < 30)) for tick, (x, y, _) in enumerate(swirl(0))]
    start = time.thread_time()
    for controls in inputs:
        box.steer(*controls)
        box.tick()
    return (time.thread_time() - start) / TICKS


def print_costs() -> None:
    manors = [load_manor(manor_id) for manor_id in BUILT_IN]
    # The manors take turns, so that a busy moment falls on all of them alike.
    runs = [[tick_seconds(manor, seed) for manor in manors] for seed in range(REPEATS)]
    medians = dict(zip(manors, map(statistics.median, zip(*runs, strict=True)), strict=True))
    print("Box.tick, beside the rulebook's box")
    for manor, seconds in medians.items():
        print(f"  {manor.name:<16}{seconds * 1e6:7.1f} µs{seconds / medians[RULEBOOK]:7.2f}×", flush=True)


def count_faults(title: str, manors: list[Manor]) -> int:
    astray: list[str] = []
    jams: list[str] = []
    for seed, manor in enumerate(manors):
        rng = random.Random(seed)
        box = Box(FULL_SET, rng, manor)
        for _ in range(BOUTS):
            astray += trespasses(box, rng, BOUT_SECONDS)
            jams += [f"{kind} jammed in {manor!r}" for kind in jammed(box.copy(), rng)]
    minutes = len(manors) * BOUTS * BOUT_SECONDS / 60
    print(f"{title}: {minutes:.0f} minutes of random input, {len(astray)} through a wall, {len(jams)} jammed")
    for fault in (astray + jams)[:10]:
        print(f"  {fault}")
    return len(astray) + len(jams)


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print_costs()
    faults = count_faults("Built-in manors", [load_manor(each) for each in BUILT_IN] * BOXES_FOR_A_BUILT_IN)
    faults += count_faults(f"{count} random manors", [random_manor(random.Random(n)) for n in range(count)])
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
