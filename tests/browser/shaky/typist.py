"""A player with only a keyboard. It plans each press from a box at rest, so lag does not upset it."""

import itertools
import math
import random

from manors.shaky.bots.routes import Destination
from manors.shaky.box import TICKS_PER_SECOND, Box
from manors.shaky.objects import Kind

_DIRECTIONS = [way for way in itertools.product((-1, 0, 1), repeat=2) if any(way)]
_HOLDS = [(12, False), (18, False), (26, False), (16, True), (36, True)]  # Ticks, and whether it shakes.
_ARROWS = {(0, -1): "ArrowLeft", (0, 1): "ArrowRight", (1, -1): "ArrowUp", (1, 1): "ArrowDown"}
_SETTLING_TICKS = 14
_MOST_PRESSES = 150


def _imagine(scratch, poses, way, ticks, shakes):
    scratch.arrange(poses)
    for tick in range(ticks):
        steepness = min(1, 0.42 + 0.7 * tick / TICKS_PER_SECOND) / math.hypot(*way)
        scratch.steer(way[0] * steepness, way[1] * steepness, shakes)
        scratch.tick()
    scratch.steer(0, 0)
    for _ in range(_SETTLING_TICKS):
        scratch.tick()
    return scratch.poses


def _best_press(scratch, goal, poses):
    def cost(press):
        after = _imagine(scratch, poses, *press)
        is_idle = abs(after - poses)[:, :2].max() < 4
        return -1 if goal.is_met(after.tolist()) else goal.cost(after.tolist()) * (1 + is_idle)

    return min(((way, *hold) for way in _DIRECTIONS for hold in _HOLDS), key=cost)


def _at_rest(player, seat):
    box = player.until(lambda box: box.tilt == (0, 0) and not box.shake, seat)
    for _ in range(10):
        player.page.wait_for_timeout(100)
        before, box = box, player.box(seat)
        if abs(box.poses - before.poses)[:, :2].max() < 0.5:
            break
    return box


def race_by_keys(player, seat=0):
    """Steer and call until the race is over."""
    keyboard, kinds = player.page.keyboard, player.box(seat).kinds
    challenge = player.view["game"]["challenge"]
    goal = Destination(kinds, challenge["room"], [Kind(kind) for kind in challenge["wanted"]])
    scratch = Box(kinds, random.Random(1))
    for _ in range(_MOST_PRESSES):
        poses = _at_rest(player, seat).poses
        if player.view["game"]["phase"] != "race":
            return
        if goal.is_met(poses.tolist()):
            keyboard.press("Enter")
            continue
        way, ticks, shakes = _best_press(scratch, goal, poses)
        keys = [_ARROWS[part] for part in enumerate(way) if part[1]] + ["Space"] * shakes
        keyboard.press("+".join(keys), delay=1000 * ticks / TICKS_PER_SECOND)
    raise AssertionError(f"The race was not won in {_MOST_PRESSES} presses.")
