"""A policy that learns Deepwail from its scores alone: `python examples/deepwail_learner.py [BATCHES]`.

It is REINFORCE on a linear softmax policy, with a linear estimate of the score to come as its baseline.
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import manors.envs  # noqa: F401

Array = NDArray[np.float64]

GAMES_PER_BATCH = 100
LEARNING_RATE = 0.15


def play(env: gymnasium.Env[Any, Any], weights: Array) -> tuple[Array, Array, Array]:
    """For each step of a game: what was seen, the gradient of the action's log chance, and the EP to come."""
    seen, gradients, rewards = [], [], []
    observation, info = env.reset()
    over = False
    while not over:
        features = np.append(observation, 1)
        liking = np.where(info["action_mask"], features @ weights, -np.inf)
        chances = np.exp(liking - liking.max())
        chances /= chances.sum()
        action = int(np.argmax(liking + env.np_random.gumbel(size=len(liking))))  # A draw by those chances.
        observation, reward, over, _, info = env.step(action)
        seen.append(features)
        gradients.append((np.arange(len(chances)) == action) - chances)
        rewards.append(float(reward))
    return np.array(seen), np.array(gradients), np.cumsum(rewards[::-1])[::-1]


def main(batches: int = 80) -> None:
    env = gymnasium.make("manors/Deepwail-v0")
    observation, info = env.reset(seed=0)
    weights = np.zeros((len(observation) + 1, len(info["action_mask"])))
    scale = np.zeros_like(weights)
    scores = []
    for batch in range(batches):
        games = [play(env, weights) for _ in range(GAMES_PER_BATCH)]
        seen, gradients, to_come = (np.concatenate(column) for column in zip(*games, strict=True))
        surprise = to_come - seen @ np.linalg.lstsq(seen, to_come)[0]
        gradient = seen.T @ (gradients * surprise[:, None])
        scale += (gradient**2 - scale) / min(batch + 1, 10)  # RMSProp: rare features learn as fast as any.
        weights += LEARNING_RATE * gradient / (np.sqrt(scale) + 1e-8)
        scores += [game[2][0] for game in games]
        if batch == 0 or (batch + 1) % 10 == 0:
            score, scores = np.mean(scores), []
            print(f"{(batch + 1) * GAMES_PER_BATCH:6} games {score:5.1f} EP {'#' * round(score)}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
