"""One bot on one card against the clock, with no match around them."""

from collections.abc import Callable

from manors.shaky.bots.base import Bot, Sight
from manors.shaky.box import TICKS_PER_SECOND, Box
from manors.shaky.cards import Challenge


def time_card(
    bot: Bot, box: Box, challenge: Challenge, limit: float, each_frame: Callable[[int], None] | None = None
) -> float | None:
    """The seconds until the room first holds just what is wanted, or None if that is more than `limit`."""
    for tick in range(round(limit * TICKS_PER_SECOND) + 1):
        if each_frame:
            each_frame(tick)
        sight = Sight(tick, box.kinds, box.poses, box.tilt, challenge.room, challenge.wanted, box.manor)
        if sight.complete:
            return tick / TICKS_PER_SECOND
        box.steer(*bot.race(sight)[:3])
        box.tick()
    return None
