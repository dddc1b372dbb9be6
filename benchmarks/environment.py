"""The CPU time of a box's tick and of an environment's step, beside four bare pymunk steps.

Run with `python -m benchmarks.environment`.
"""

import math
import random
import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np

import manors.envs  # noqa: F401
from manors.shaky import Box
from manors.shaky.bodies import GRAVITY, MAX_TILT
from manors.shaky.box import STEP, STEPS_PER_TICK
from manors.shaky.cards import Variant, starting_objects

TICKS = 300
REPEATS = 60


def swirl(shake: float) -> list[tuple[float, float, float]]:
    """Full tilt, going round the box every four seconds, so that everything keeps moving."""
    return [(math.cos(tick / 19), math.sin(tick / 19), shake) for tick in range(TICKS)]


def bare(game: Variant, seed: int) -> float:
    """Only pymunk's own gravity and `Space.step`, on the same bodies under the same tilts."""
    space = Box(starting_objects(game), random.Random(seed))._bodies.space
    pull = GRAVITY * math.tan(MAX_TILT)
    gravities = [(x * pull, y * pull) for x, y, _ in swirl(0)]
    start = time.thread_time()
    for gravity in gravities:
        space.gravity = gravity
        for _ in range(STEPS_PER_TICK):
            space.step(STEP)
    return (time.thread_time() - start) / TICKS


def box_tick(game: Variant, seed: int, shake: float = 0) -> float:
    box, inputs = Box(starting_objects(game), random.Random(seed)), swirl(shake)
    start = time.thread_time()
    for controls in inputs:
        box.steer(*controls)
        box.tick()
    return (time.thread_time() - start) / TICKS


def box_at_rest(game: Variant, seed: int) -> float:
    box = Box(starting_objects(game), random.Random(seed))
    while box.tick():
        pass
    start = time.thread_time()
    for _ in range(TICKS):
        box.steer(0, 0)
        box.tick()
    return (time.thread_time() - start) / TICKS


def environment_step(game: Variant, seed: int, shake: float = 0) -> float:
    """Through `gymnasium.make`, with its wrappers."""
    env, actions = gymnasium.make("manors/ShakyManor-v0", game=game), list(np.array(swirl(shake), np.float32))
    env.reset(seed=seed)
    env.step(actions[0])  # Gymnasium checks the first step.
    start, steps = time.thread_time(), 0
    for action in actions:
        steps += 1
        if env.step(action)[2]:
            break
    return (time.thread_time() - start) / steps


CASES: dict[str, Callable[[Variant, int], float]] = {
    "four bare pymunk steps": bare,
    "Box.tick": box_tick,
    "Box.tick, shaking": lambda game, seed: box_tick(game, seed, shake=1),
    "Box.tick, at rest": box_at_rest,
    "environment step": environment_step,
    "environment step, shaking": lambda game, seed: environment_step(game, seed, shake=1),
}


def main() -> None:
    for game in (Variant.TWO, Variant.ONE):
        # The cases take turns, so that a busy moment falls on all of them alike.
        runs = [[case(game, seed) for case in CASES.values()] for seed in range(REPEATS)]
        medians = [statistics.median(column) for column in zip(*runs, strict=True)]
        print(f"Variant {game}, {len(starting_objects(game))} objects")
        for name, seconds in zip(CASES, medians, strict=True):
            print(f"  {name:<28}{seconds * 1e6:7.1f} µs{seconds / medians[0]:7.2f}×")


if __name__ == "__main__":
    main()
