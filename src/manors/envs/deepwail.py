"""A Night in Deepwail Manor for one agent (Gymnasium) and for two (PettingZoo). An episode is a game."""

from collections.abc import Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import AECEnv

from manors.deepwail.coach import Coach
from manors.deepwail.state import Action, IllegalMove
from manors.envs.checks import checked_mode, require_reset
from manors.envs.deepwail_coding import Coding, DeckSource

Observation = NDArray[np.float32]
Info = dict[str, Any]

_METADATA = {"render_modes": ["ansi"], "render_fps": 1}

_solve = lru_cache(maxsize=1)(Coach.solve)  # The copies in a vector environment share one solution.


def _number(space: spaces.Discrete[Any], action: object) -> int:
    if not space.contains(action):
        raise ValueError(f"An action is a whole number from 0 to {space.n - 1}, not {action!r}.")
    return int(np.asarray(action))


class DeepwailEnv(gymnasium.Env[Observation, int | np.int64]):
    """The reward is each round's EP as it ends. An action that the mask rules out changes nothing.

    With `regret`, the game is solved (or read from the folder `cache`), and `info["regret"]` holds the
    expected EP that each action gives up against perfect play.
    """

    metadata = _METADATA

    def __init__(
        self,
        deck: DeckSource = None,
        characters: Sequence[str] | None = None,
        calm_between_rounds: bool = False,
        regret: bool = False,
        cache: str | PathLike[str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = checked_mode(render_mode, "ansi")
        self._coding = coding = Coding(deck, characters, calm_between_rounds)
        self.actions, self.features = coding.actions, coding.features
        self._choices = spaces.Discrete(len(self.actions))
        self.action_space = self._choices
        self.observation_space = coding.observation_space()
        self.coach: Coach | None = None
        if regret:
            folder = None if cache is None else Path(cache)
            self.coach = _solve(coding.rules.deck, coding.characters, calm_between_rounds, folder)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self.game = self._coding.new_game(self.np_random)
        return self._coding.observe(self.game.state), self._info(illegal=False)

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        require_reset(self, "game")
        game, chosen = self.game, self.actions[_number(self._choices, action)]
        before, legal = game.score, chosen in game.actions
        if legal:
            game.play(chosen)
        observation = self._coding.observe(game.state)
        return observation, float(game.score - before), game.is_over, False, self._info(illegal=not legal)

    def render(self) -> str | None:
        if not self.render_mode:
            return None
        require_reset(self, "game")
        return self._coding.describe(self.game.state)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib's MaskablePPO looks for."""
        require_reset(self, "game")
        return self._coding.mask(self.game.actions).astype(bool)

    def _info(self, illegal: bool) -> Info:
        info: Info = {"action_mask": self._coding.mask(self.game.actions), "illegal": illegal}
        if self.coach:
            info["regret"] = regret = np.full(len(self.actions), np.inf)
            for option in self.coach.options(self.game.state):
                regret[self._coding.numbers[option.action]] = option.loss
        return info


class DeepwailPairEnv(AECEnv):  # type: ignore[misc]
    """Two players, who own a character each and share every reward.

    Whenever the partner could use an ability, they are asked before the active player, and may pass: the
    last action, which is None in `actions`. An action that the mask rules out raises `IllegalMove`.
    """

    metadata: ClassVar[Info] = {"name": "deepwail_pair_v0", "is_parallelizable": False, **_METADATA}

    def __init__(
        self,
        deck: DeckSource = None,
        characters: Sequence[str] | None = None,
        calm_between_rounds: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.render_mode = checked_mode(render_mode, "ansi")
        self._coding = coding = Coding(deck, characters, calm_between_rounds)
        self.actions: tuple[Action | None, ...] = (*coding.actions, None)
        self.features = coding.features
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {agent: coding.observation_space() for agent in self.possible_agents}
        self._rng = seeding.np_random()[0]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Box[np.float32]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        if seed is not None:
            self._rng = seeding.np_random(seed)[0]
        self.game = self._coding.new_game(self._rng)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._ask(partner_passed=False)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        require_reset(self, "game")
        return super().agent_iter(max_iter)

    def last(self, observe: bool = True) -> Any:
        require_reset(self, "game")
        return super().last(observe)

    def observe(self, agent: str) -> Observation:
        """The same for both: nothing is hidden from one player alone."""
        require_reset(self, "game")
        return self._coding.observe(self.game.state)

    def step(self, action: int | None) -> None:
        require_reset(self, "game")
        agent, game = self.agent_selection, self.game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = _number(self.action_space(agent), action)
        if not self.infos[agent]["action_mask"][number]:
            raise IllegalMove(f"The action mask rules out {number} for {agent}.")
        before, chosen = game.score, self.actions[number]
        if chosen:
            game.play(chosen)
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict.fromkeys(self.agents, float(game.score - before))
        self.terminations = dict.fromkeys(self.agents, game.is_over)
        self._accumulate_rewards()
        self._ask(partner_passed=chosen is None)

    def render(self) -> str | None:
        if not self.render_mode:
            return None
        require_reset(self, "game")
        return self._coding.describe(self.game.state)

    def close(self) -> None:
        """There is nothing to release."""

    def _ask(self, partner_passed: bool) -> None:
        game = self.game
        active, partner = game.active, 1 - game.active
        owned = [[action for action in game.actions if game.player(action) == seat] for seat in (0, 1)]
        asked = partner if owned[partner] and not partner_passed else active
        self.agent_selection = self.possible_agents[asked]
        may_pass = asked == partner and bool(owned[active])
        mask = np.append(self._coding.mask(owned[asked]), np.int8(may_pass))
        self.infos = {agent: {"action_mask": mask * (agent == self.agent_selection)} for agent in self.agents}
