"""One race of Shaky Manor, as numbers: what the Gymnasium and PettingZoo environments share."""

import math
import random
from dataclasses import replace

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from manors.shaky.box import TICKS_PER_SECOND, Box
from manors.shaky.cards import Challenge, Objects, Variant, starting_objects
from manors.shaky.events import Phase
from manors.shaky.files import ManorSource, as_manor
from manors.shaky.match import MOST_SEATS, Match, deal
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.rooms import PITCH
from manors.shaky.simulation import Simulation

Observation = NDArray[np.float32]

WIN_REWARD = 10.0


class Setting:
    """What stays the same from one episode to the next."""

    def __init__(
        self, game: Variant | str, seats: int, round_limit: float, manor: ManorSource, frame_skip: int
    ) -> None:
        if not 1 <= seats <= MOST_SEATS:
            raise ValueError(f"A race has 1 to {MOST_SEATS} players, not {seats}.")
        if not 1 <= round_limit * TICKS_PER_SECOND < math.inf:
            raise ValueError(f"The round limit must be a thirtieth of a second or more, not {round_limit}.")
        if not isinstance(frame_skip, int | np.integer) or frame_skip < 1:
            raise ValueError(
                f"The frame skip must be a whole number of ticks, from 1 up, not {frame_skip!r}."
            )
        self.manor, self.frame_skip = as_manor(manor), int(frame_skip)
        self.game, self.seats, self.ticks = Variant(str(game)), seats, int(round_limit * TICKS_PER_SECOND)
        self.kinds = starting_objects(self.game)

    def action_space(self) -> spaces.Box[np.float32]:
        return spaces.Box(-1, 1, (3,), np.float32)

    def observation_space(self) -> spaces.Box[np.float32]:
        span = self.manor.width / PITCH, self.manor.height / PITCH
        fastest = [side * TICKS_PER_SECOND for side in span]  # Across the box in one tick.
        low = [0, 0, -fastest[0], -fastest[1], -1, -1] * len(self.kinds) + [-1, -1, 0, 0] + [0] * len(Kind)
        high = [*span, *fastest, 1, 1] * len(self.kinds) + [1, 1, *span] + list(map(FULL_SET.count, Kind))
        return spaces.Box(np.array(low, np.float32), np.array(high, np.float32))


class _Agent:
    """One seat's view of its box, and how many objects are out of place in it."""

    def __init__(self, box: Box, challenge: Challenge) -> None:
        self.box = box
        self._challenge = challenge
        self._known_faults: dict[Objects, int] = {}
        self.faults = self.count_faults()
        self.last_poses = box.poses  # A tick ago, which gives the speeds.
        # Each step fills blocks of one array in place, then deals them out object by object.
        count = len(box.kinds)
        target = [part / PITCH for part in box.manor.rooms[challenge.room].centre]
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
        self._scale[: 6 * count] = np.repeat([1 / PITCH, TICKS_PER_SECOND / PITCH], 3 * count)

    def count_faults(self) -> int:
        inside = self.box.contents(self._challenge.room)
        faults = self._known_faults.get(inside)
        if faults is None:
            faults = self._known_faults[inside] = sum(map(len, self._challenge.faults(inside)))
        return faults

    def observe(self) -> Observation:
        raw, poses = self._raw, self.box.poses
        self._poses[...] = poses
        np.subtract(poses, self.last_poses, self._travel)
        np.cos(self._angles, self._cosines)
        np.sin(self._angles, self._sines)
        raw[self._tilt_at], raw[self._tilt_at + 1] = self.box.tilt
        observation: Observation = (raw * self._scale).astype(np.float32).take(self._order)
        return observation


class Episode:
    """The first round of a real match, from the flip on. "Done!" is called for whoever completes the card."""

    def __init__(self, setting: Setting, rng: np.random.Generator) -> None:
        chance = random.Random(int(rng.integers(2**63)))
        match = Match.set_up(deal(setting.game, 1, [()] * setting.seats, chance, setting.manor))
        self._simulation = simulation = Simulation(replace(match, race_limit=setting.ticks), {}, chance)
        while simulation.match.race is None:
            simulation.advance()
        self.challenge = simulation.match.race.challenge
        self.players = [_Agent(box, self.challenge) for box in simulation.boxes]
        self.winner: int | None = None
        self.timed_out = False
        self._limit, self._frame_skip = setting.ticks, setting.frame_skip

    def steer(self, seat: int, action: ArrayLike) -> None:
        """A shake below 0 is none, so that a policy that gives zeros holds the box still."""
        try:
            x, y, shake = np.asarray(action, float).tolist()
            self.players[seat].box.steer(x, y, shake)
        except (TypeError, ValueError):
            raise ValueError(f"An action is three finite numbers (x, y, shake), not {action!r}.") from None

    def advance(self) -> list[float]:
        """One step. Each seat gets 1 for an object put right, −1 for one put wrong, and more for the card."""
        if self.winner is not None or self.timed_out:
            raise RuntimeError("The race is over: reset the environment.")
        before = [player.faults for player in self.players]
        for _ in range(self._frame_skip):
            if self._tick():
                break
        rewards = [float(faults - player.faults) for faults, player in zip(before, self.players, strict=True)]
        if self.winner is not None:
            rewards[self.winner] += WIN_REWARD
        return rewards

    def _tick(self) -> bool:
        """True if it ended the race."""
        simulation, finished = self._simulation, False
        for player in self.players:
            player.last_poses = player.box.poses
        simulation.advance()
        for seat, player in enumerate(self.players):
            player.faults = player.count_faults()
            if not player.faults:
                simulation.act(simulation.call(seat))
                finished = True
        if finished:
            self._award()
        else:
            self.timed_out = simulation.clock >= self._limit
        return finished or self.timed_out

    def _award(self) -> None:
        """Let the rules close the race, and draw lots on a tie."""
        while self._simulation.match.phase is Phase.RACE:
            self._simulation.advance()
        self.winner = self._simulation.match.round_winner
