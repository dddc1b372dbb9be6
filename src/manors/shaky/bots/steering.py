"""Steering by eye: lead the worst-placed object along the doorways."""

import math
from collections import Counter

from manors.shaky import plan
from manors.shaky.bots.base import Action, Bot, Sight


class Normal(Bot):
    def race(self, sight: Sight) -> Action:
        missing = Counter(sight.wanted) - Counter(plan.contents(sight.room, sight.kinds, sight.poses))
        goal_x, goal_y = plan.ROOMS[sight.room].centre
        for kind, (x, y, _) in zip(sight.kinds, sight.poses.tolist(), strict=True):
            room = plan.room_at(x, y)
            if missing[kind] and room != sight.room:
                way = min(plan.EXITS[room], key=lambda way: math.dist(way.centre, (goal_x, goal_y)))
                dx, dy = way.centre[0] + 3 * way.outward[0] - x, way.centre[1] + 3 * way.outward[1] - y
                length = math.hypot(dx, dy) / 0.6
                return Action(dx / length, dy / length, 0.5)
        return Action(self.rng.uniform(-1, 1), self.rng.uniform(-1, 1), 1.0, sight.complete)
