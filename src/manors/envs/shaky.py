"""Shaky Manor for one agent (Gymnasium) and for a race of several (PettingZoo). An episode is one card."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import ArrayLike
from pettingzoo import ParallelEnv

from manors.envs.checks import checked_mode, require_reset
from manors.envs.shaky_episode import Episode, Observation, Setting
from manors.envs.shaky_picture import Picture, picture
from manors.shaky.box import TICKS_PER_SECOND
from manors.shaky.files import ManorSource

Info = dict[str, Any]

_METADATA: Info = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}


def _at_frame_skip(metadata: Info, frame_skip: int) -> Info:
    """So that a video with a picture for each step plays at the game's own speed."""
    return metadata if frame_skip == 1 else metadata | {"render_fps": TICKS_PER_SECOND / frame_skip}


def _picture(env: "ShakyEnv | ShakyRaceEnv") -> Picture:
    require_reset(env, "_episode")
    episode = env._episode
    return np.vstack([picture(player.box, episode.challenge) for player in episode.players])


class ShakyEnv(gymnasium.Env[Observation, ArrayLike]):
    """A step is `frame_skip` ticks, at thirty a second. An episode is truncated at `round_limit` seconds."""

    metadata = _METADATA

    def __init__(
        self,
        game: str = "1",
        round_limit: float = 300,
        render_mode: str | None = None,
        *,
        manor: ManorSource = None,
        frame_skip: int = 1,
    ) -> None:
        self._setting = Setting(game, 1, round_limit, manor, frame_skip)
        self.kinds, self.manor = self._setting.kinds, self._setting.manor
        self.metadata = _at_frame_skip(self.metadata, frame_skip)
        self.render_mode = checked_mode(render_mode, "rgb_array")
        self.action_space = self._setting.action_space()
        self.observation_space = self._setting.observation_space()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._episode = Episode(self._setting, self.np_random)
        (player,) = self._episode.players
        return player.observe(), {"faults": player.faults}

    def step(self, action: ArrayLike) -> tuple[Observation, float, bool, bool, Info]:
        require_reset(self, "_episode")
        episode = self._episode
        episode.steer(0, action)
        (reward,), (player,) = episode.advance(), episode.players
        return player.observe(), reward, episode.winner == 0, episode.timed_out, {"faults": player.faults}

    def render(self) -> Picture | None:
        return _picture(self) if self.render_mode else None


class ShakyRaceEnv(ParallelEnv):  # type: ignore[misc]
    """Every agent has a box of its own and the same card. The first to complete it ends the race for all."""

    metadata = _METADATA | {"name": "shaky_race_v0"}

    def __init__(
        self,
        players: int = 2,
        game: str = "1",
        round_limit: float = 300,
        render_mode: str | None = None,
        *,
        manor: ManorSource = None,
        frame_skip: int = 1,
    ) -> None:
        self._setting = setting = Setting(game, players, round_limit, manor, frame_skip)
        self.kinds, self.manor = setting.kinds, setting.manor
        self.metadata = _at_frame_skip(self.metadata, frame_skip)
        self.render_mode = checked_mode(render_mode, "rgb_array")
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents: list[str] = []
        self.action_spaces = {agent: setting.action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: setting.observation_space() for agent in self.possible_agents}
        self._rng = seeding.np_random()[0]

    def action_space(self, agent: str) -> spaces.Box[np.float32]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Box[np.float32]:
        return self.observation_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        if seed is not None:
            self._rng = seeding.np_random(seed)[0]
        self._episode = Episode(self._setting, self._rng)
        self.agents = list(self.possible_agents)
        return self._look()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        require_reset(self, "_episode")
        if not self.agents:
            raise RuntimeError("No race is on: reset the environment.")
        if set(actions) != set(self.agents):
            raise ValueError(f"Expected an action for each of {self.agents}, not for {list(actions)}.")
        episode, agents = self._episode, self.agents
        for seat, agent in enumerate(agents):
            episode.steer(seat, actions[agent])
        rewards = dict(zip(agents, episode.advance(), strict=True))
        observations, infos = self._look()
        won, timed_out = episode.winner is not None, episode.timed_out
        if won or timed_out:
            self.agents = []
        return observations, rewards, dict.fromkeys(agents, won), dict.fromkeys(agents, timed_out), infos

    def render(self) -> Picture | None:
        """All the boxes, one under the other."""
        return _picture(self) if self.render_mode else None

    def _look(self) -> tuple[dict[str, Observation], dict[str, Info]]:
        observations, infos = {}, {}
        for seat, (agent, player) in enumerate(zip(self.agents, self._episode.players, strict=True)):
            observations[agent] = player.observe()
            infos[agent] = {"faults": player.faults, "won": seat == self._episode.winner}
        return observations, infos
