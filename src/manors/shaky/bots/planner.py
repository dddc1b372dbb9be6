"""Planning ahead: try a few short plans on a scratch box, and keep the one that ends best.

The scratch box is a player's picture of the real one. It has each kind's usual friction rather than each
object's own, its own luck in the shaking, and longer steps.
"""

import cmath
import math
import random
from typing import NamedTuple

import numpy as np

from manors.shaky.bodies import Bodies
from manors.shaky.bots.base import Sight
from manors.shaky.bots.manoeuvres import Hold, Lead, Manoeuvre
from manors.shaky.bots.routes import Destination, Rows
from manors.shaky.box import TICKS_PER_KICK, TICKS_PER_SECOND, Controls, turned
from manors.shaky.objects import SHAPES, Point

TICKS_PER_BEAT = TICKS_PER_KICK
THINKING_BEATS = 2  # A plan starts this long after the sight that it was made from.

Plan = tuple[Manoeuvre, ...]  # One for each beat.

_BEATS = 25
_FRESH_TRIES = 7
_VARIED_TRIES = 3
_SWITCHING_MARGIN = 0.02  # Luck alone makes a plan look this much better, so it is no reason to switch.
_SOLVER_ITERATIONS = 4
_STEPS_PER_BEAT = 5
_BEATS_PER_SCORE = 5
_WIN = -1000


class PlanRequest(NamedTuple):
    sight: Sight
    velocities: Rows
    current: Plan  # What the bot is doing now, and goes on with while it waits.
    seed: int


class _BoxState(NamedTuple):
    poses: Rows
    velocities: Rows
    tilt: Point


def plan_ahead(request: PlanRequest) -> Plan:
    """What to do from the request's sight onwards. A pure function, fit for another process."""
    rng = random.Random(request.seed)
    sight = request.sight
    scratch = _ScratchBox(Destination(sight.kinds, sight.room, sight.wanted, sight.manor), rng)
    current = _padded(request.current, THINKING_BEATS + _BEATS)
    meanwhile, best = current[:THINKING_BEATS], current[THINKING_BEATS:]
    _, start = scratch.simulate(_BoxState(sight.poses.tolist(), request.velocities, sight.tilt), meanwhile)
    candidates = _Candidates(scratch.goal, start.poses, rng)
    least, _ = scratch.simulate(start, best)
    least -= abs(least) * _SWITCHING_MARGIN
    for attempt in range(_FRESH_TRIES + _VARIED_TRIES):
        candidate = candidates.fresh() if attempt < _FRESH_TRIES else candidates.varied(best)
        cost, _ = scratch.simulate(start, candidate)
        if cost < least:
            least, best = cost, candidate
    return meanwhile + best


def _padded(plan: Plan, beats: int) -> Plan:
    return (plan + plan[-1:] * beats)[:beats]


class _ScratchBox:
    """One box, put back to the same moment for every plan that is tried."""

    def __init__(self, goal: Destination, rng: random.Random) -> None:
        self.goal = goal
        self._rng = rng
        self._bodies = Bodies(goal.manor)
        self._bodies.space.iterations = _SOLVER_ITERATIONS
        for kind in goal.kinds:
            self._bodies.add(kind, SHAPES[kind].friction)

    def simulate(self, start: _BoxState, plan: Plan) -> tuple[float, _BoxState]:
        """What a plan costs, and where it ends. Later costs weigh more, and an early win beats all."""
        bodies, goal = self._bodies, self.goal
        poses, velocities, tilt = start
        bodies.place(np.array(poses), np.array(velocities))
        cost, was_complete = 0.0, False
        for beat, manoeuvre in enumerate(plan, 1):
            x, y, shake = manoeuvre.controls(goal, poses, velocities)
            bodies.rattle(shake, self._rng)
            midway = turned(turned(tilt, (x, y)), (x, y))
            tilt = turned(midway, (x, y))
            bodies.slide(*midway, _STEPS_PER_BEAT, TICKS_PER_BEAT / TICKS_PER_SECOND / _STEPS_PER_BEAT)
            poses, velocities = bodies.poses().tolist(), bodies.velocities().tolist()
            complete = goal.is_met(poses)
            if complete and was_complete:
                return _WIN + beat, _BoxState(poses, velocities, tilt)
            was_complete = complete
            if beat % _BEATS_PER_SCORE == 0:
                cost += goal.cost(poses) * beat**2
        return cost, _BoxState(poses, velocities, tilt)


class _Candidates:
    """Plans worth trying from one position."""

    def __init__(self, goal: Destination, poses: Rows, rng: random.Random) -> None:
        self._rng = rng
        self._tasks = goal.undone(poses) or goal.tasks(poses)

    def fresh(self) -> Plan:
        plan = (self._manoeuvre(),) * _BEATS
        return self._spliced(plan) if self._rng.random() < 0.35 else plan

    def varied(self, plan: Plan) -> Plan:
        if self._rng.random() < 0.5:
            return self._spliced(plan)
        nudged = {manoeuvre: self._nudged(manoeuvre) for manoeuvre in dict.fromkeys(plan)}
        return tuple(nudged[manoeuvre] for manoeuvre in plan)

    def _spliced(self, plan: Plan) -> Plan:
        """The plan after a wind-up, or with another ending."""
        cut = self._rng.randint(3, _BEATS - 5)
        if self._rng.random() < 0.5:
            return _padded((self._hold(),) * (cut // 2 + 1) + plan, _BEATS)
        return _padded((*plan[:cut], self._manoeuvre()), _BEATS)

    def _manoeuvre(self) -> Manoeuvre:
        rng = self._rng
        if rng.random() < 0.3:
            return self._hold()
        (task,) = rng.choices(self._tasks, [task.cost + 1 for task in self._tasks])
        way = rng.choice((None, None, None, 0, 1, 2))
        return Lead(task.piece, task.wanted, rng.uniform(40, 200), self._shake(), way)

    def _hold(self) -> Hold:
        tilt = cmath.rect(self._rng.uniform(0.3, 1.2), self._rng.uniform(0, math.tau))
        return _held(tilt, self._shake())

    def _shake(self) -> float:
        return self._rng.choice((0, 0, 0, 0.3, 0.6))

    def _nudged(self, manoeuvre: Manoeuvre) -> Manoeuvre:
        rng = self._rng
        if isinstance(manoeuvre, Lead):
            return manoeuvre._replace(speed=manoeuvre.speed * rng.uniform(0.6, 1.5), shake=self._shake())
        x, y, shake = manoeuvre.held
        return _held(complex(rng.gauss(x, 0.15), rng.gauss(y, 0.15)), shake)


def _held(tilt: complex, shake: float) -> Hold:
    tilt /= max(1, abs(tilt))
    return Hold(Controls(tilt.real, tilt.imag, shake))
