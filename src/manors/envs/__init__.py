"""Gymnasium and PettingZoo environments for both games. Importing this registers the Gymnasium ones."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"manors.envs needs {error.name}. Install Manors with its extra: manors[rl].", name=error.name
    ) from error

from manors.envs.deepwail import DeepwailEnv, DeepwailPairEnv
from manors.envs.shaky import ShakyEnv, ShakyRaceEnv

__all__ = ["DeepwailEnv", "DeepwailPairEnv", "ShakyEnv", "ShakyRaceEnv"]

# The step limit is for a policy that never picks a legal action: a real game takes about fifty steps.
gymnasium.register("manors/Deepwail-v0", "manors.envs:DeepwailEnv", max_episode_steps=10_000)
gymnasium.register("manors/ShakyManor-v0", "manors.envs:ShakyEnv")
