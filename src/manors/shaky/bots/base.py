"""What a bot sees and what it may do: no more than a player."""

import math
import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from manors.shaky.box import TICKS_PER_SECOND, Controls
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import Kind
from manors.shaky.rooms import Poses


class _Seen(NamedTuple):
    tick: int  # Since the card's face showed, so 0 begins a round.
    kinds: tuple[Kind, ...]
    poses: Poses
    tilt: tuple[float, float]
    room: int
    wanted: tuple[Kind, ...]


class Sight(_Seen):
    """A player's view of the race: their own box, and what the cards ask for.

    It unpacks to (tick, kinds, poses, tilt, room, wanted). `manor` is an attribute beside those six.
    """

    manor: Manor = RULEBOOK

    def __new__(
        cls,
        tick: int,
        kinds: tuple[Kind, ...],
        poses: Poses,
        tilt: tuple[float, float],
        room: int,
        wanted: tuple[Kind, ...],
        manor: Manor = RULEBOOK,
    ) -> Self:
        sight = tuple.__new__(cls, (tick, kinds, poses, tilt, room, wanted))
        sight.manor = manor
        return sight

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "manor": self.manor, **changes})

    __replace__ = _replace

    @property
    def complete(self) -> bool:
        """Whether the room holds just what is wanted."""
        inside = self.manor.contents(self.room, self.kinds, self.poses)
        return len(inside) == len(self.wanted) and Counter(inside) == Counter(self.wanted)


class Action(NamedTuple):
    """The controls to hold for one tick, and whether to call "Done!" on what was just seen."""

    x: float = 0.0
    y: float = 0.0
    shake: float = 0.0
    call: bool = False


class Bot(ABC):
    """A player of Shaky Manor. Only `race` has to be written."""

    def __init__(self, rng: random.Random | None = None) -> None:
        if rng:
            self.rng = rng

    @cached_property
    def rng(self) -> random.Random:
        """Made when it is first needed, so that a bot's own `__init__` need not call this class's."""
        return random.Random(0)

    @abstractmethod
    def race(self, sight: Sight) -> Action:
        """Asked on every tick of the race."""

    def mix(self, tick: int) -> Controls:
        """Asked on every tick of mixing."""
        heading = math.tau * tick / (2 * TICKS_PER_SECOND)
        return Controls(math.cos(heading), math.sin(heading), 1.0)

    def hesitation(self) -> float:
        """The seconds that it takes over flipping a card, or over picking an object."""
        return self.rng.uniform(0.8, 1.8)

    def pick(self, aside: Sequence[Kind]) -> Kind:
        """Which of the objects that the round's winner has left aside goes into their box."""
        return self.rng.choice(aside)
