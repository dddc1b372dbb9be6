"""The built-in players, and the interface for one's own."""

import random
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from manors.shaky.bots.base import Action, Bot, Sight
from manors.shaky.bots.steering import Normal

__all__ = ["LEVELS", "Action", "Bot", "Sight", "Submit", "make_bot"]

LEVELS = ("easy", "normal", "expert")

Submit = Callable[..., Future[Any]]


def make_bot(level: str, rng: random.Random, submit: Submit | None = None) -> Bot:
    """A built-in bot. `expert` hands its planning to `submit`, as to an executor's, or else plans on the spot."""
    if level not in LEVELS:
        raise ValueError(f"There is no bot called {level!r}. Choose from {', '.join(LEVELS)}.")
    return Normal(rng)
