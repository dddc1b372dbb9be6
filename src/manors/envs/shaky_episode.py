"""One race of Shaky Manor, as numbers: what the Gymnasium and PettingZoo environments share."""

import math
import random
from dataclasses import replace

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from manors.shaky import plan
from manors.shaky.box import TICKS_PER_SECOND, Box
from manors.shaky.cards import Challenge, Objects, Variant, starting_objects
from manors.shaky.events import Phase
from manors.shaky.match import MOST_SEATS, Match, deal
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.simulation import Simulation

Observation = NDArray[np.float32]

WIN_REWARD = 10.0

_SPAN = (plan.WIDTH / plan.PITCH, plan.HEIGHT / plan.PITCH)


class Setting:
    """What stays the same from one episode to the next."""

    def __init__(self, game: Variant | str, seats: int, round_limit: float) -> None:
        if not 1 <= seats <= MOST_SEATS:
            raise ValueError(f"A race has 1 to {MOST_SEATS} players, not {seats}.")
        if not 1 <= round_limit * TICKS_PER_SECOND < math.inf:
            raise ValueError(f"The round limit must be a thirtieth of a second or more, not {round_limit}.")
        self.game, self.seats, self.ticks = Variant(str(game)), seats, int(round_limit * TICKS_PER_SECOND)
        self.kinds = starting_objects(self.game)

    def action_space(self) -> spaces.Box[np.float32]:
        return spaces.Box(-1, 1, (3,), np.float32)

    def observation_space(self) -> spaces.Box[np.float32]:
        fastest = [span * TICKS_PER_SECOND for span in _SPAN]  # Across the box in one tick.
        low = [0, 0, -fastest[0], -fastest[1], -1, -1] * len(self.kinds) + [-1, -1, 0, 0] + [0] * len(Kind)
        high = [*_SPAN, *fastest, 1, 1] * len(self.kinds) + [1, 1, *_SPAN] + list(map(FULL_SET.count, Kind))
        return spaces.Box(np.array(low, np.float32), np.array(high, np.float32))


class _Agent:
    """One seat's view of its box, and how many objects are out of place in it."""

    def __init__(self, box: Box, challenge: Challenge) -> None:
        self.box = box
        self._challenge = challenge
        self._known_faults: dict[Objects, int] = {}
        self.faults = self.count_faults()
        self._last_poses = box.poses
        # Each step fills blocks of one array in place, then deals them out object by object.
        count = len(box.kinds)
        target = [part / plan.PITCH for part in plan.ROOMS[challenge.room].centre]
        self._raw = np.array([0.0] * (8 * count + 2) + target + list(map(challenge.wanted.count, Kind)))
        self._poses, self._travel = self._raw[: 6 * count].reshape(2, count, 3)
        self._cosines, self._sines = self._raw[6 * count : 8 * count].reshape(2, count)
        self._angles, self._tilt_at = self._poses[:, 2], 8 * count
        rows = [
            (3 * n, 3 * n + 1, 3 * (count + n), 3 * (count + n) + 1, 6 * count + n, 7 * count + n)
            for n in range(count)
        ]
        self._order = np.concatenate([*rows, range(self._tilt_at, len(self._raw))])
        self._scale = np.ones_like(self._raw)
        self._scale[: 6 * count] = np.repeat([1 / plan.PITCH, TICKS_PER_SECOND / plan.PITCH], 3 * count)

    def count_faults(self) -> int:
        inside = self.box.contents(self._challenge.room)
        faults = self._known_faults.get(inside)
        if faults is None:
            faults = self._known_faults[inside] = sum(map(len, self._challenge.faults(inside)))
        return faults

    def observe(self) -> Observation:
        raw, poses = self._raw, self.box.poses
        self._poses[...] = poses
        np.subtract(poses, self._last_poses, self._travel)
        np.cos(self._angles, self._cosines)
        np.sin(self._angles, self._sines)
        raw[self._tilt_at], raw[self._tilt_at + 1] = self.box.tilt
        self._last_poses = poses
        observation: Observation = (raw * self._scale).astype(np.float32).take(self._order)
        return observation


class Episode:
    """The first round of a real match, from the flip on. "Done!" is called for whoever completes the card."""

    def __init__(self, setting: Setting, rng: np.random.Generator) -> None:
        chance = random.Random(int(rng.integers(2**63)))
        match = Match.set_up(deal(setting.game, 1, [()] * setting.seats, chance))
        self._simulation = simulation = Simulation(replace(match, race_limit=setting.ticks), {}, chance)
        while simulation.match.race is None:
            simulation.advance()
        self.challenge = simulation.match.race.challenge
        self.players = [_Agent(box, self.challenge) for box in simulation.boxes]
        self.winner: int | None = None
        self.timed_out = False
        self._limit = setting.ticks

    def steer(self, seat: int, action: ArrayLike) -> None:
        """A shake below 0 is none, so that a policy that gives zeros holds the box still."""
        try:
            x, y, shake = np.asarray(action, float).tolist()
            self.players[seat].box.steer(x, y, shake)
        except (TypeError, ValueError):
            raise ValueError(f"An action is three finite numbers (x, y, shake), not {action!r}.") from None

    def advance(self) -> list[float]:
        """One tick. Each seat gets 1 for an object put right, −1 for one put wrong, and more for the card."""
        if self.winner is not None or self.timed_out:
            raise RuntimeError("The race is over: reset the environment.")
        simulation = self._simulation
        simulation.advance()
        rewards, finished = [], False
        for seat, player in enumerate(self.players):
            before, player.faults = player.faults, player.count_faults()
            rewards.append(float(before - player.faults))
            if not player.faults:
                simulation.act(simulation.call(seat))
                finished = True
        if finished:
            rewards[self._award()] += WIN_REWARD
        else:
            self.timed_out = simulation.clock >= self._limit
        return rewards

    def _award(self) -> int:
        """Let the rules close the race, and draw lots on a tie."""
        while self._simulation.match.phase is Phase.RACE:
            self._simulation.advance()
        self.winner = self._simulation.match.round_winner
        return self.winner
