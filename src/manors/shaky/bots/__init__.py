"""The built-in players, and the interface for one's own."""

import random

from manors.shaky.bots.base import Action, Bot, Sight
from manors.shaky.bots.expert import Expert, Submit
from manors.shaky.bots.steering import Easy, Normal

__all__ = ["LEVELS", "Action", "Bot", "Sight", "Submit", "make_bot"]

LEVELS = ("easy", "normal", "expert")


def make_bot(level: str, rng: random.Random | None = None, submit: Submit | None = None) -> Bot:
    """A built-in bot. `expert` plans through `submit`, such as an executor's, or else on the spot."""
    match level:
        case "easy":
            return Easy(rng)
        case "normal":
            return Normal(rng)
        case "expert":
            return Expert(rng, submit)
    raise ValueError(f"There is no bot called {level!r}. Choose from {', '.join(LEVELS)}.")
