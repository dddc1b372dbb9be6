"""A deck and a pair of characters, reduced to what decides the score."""

import hashlib
import math
from collections import Counter
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, Self

from manors.deepwail.effects import Step, Word
from manors.deepwail.game import Rules
from manors.deepwail.state import State

Steps = tuple[Step, ...]

# The 16 states of two characters lie side by side in memory. A lane's number has a bit for each of these.
LANES = 16
TERRIFIED = (1, 2)
EXHAUSTED = (4, 8)
MOODS = 4  # The lanes in which nobody is exhausted: the ways that a round can begin.


def lane_of(state: State) -> int:
    return sum(compress(TERRIFIED + EXHAUSTED, state.terrified + state.exhausted))


class Kind(NamedTuple):
    """Cards that play alike."""

    copies: int
    ep: int
    steps: Steps


@dataclass(frozen=True, slots=True)
class Problem:
    locations: tuple[Kind, ...]
    encounters: tuple[Kind, ...]  # Those with the same effect are one kind, whatever their names.
    kind_of_card: tuple[int, ...]  # For each of the rules' cards, its place among all these kinds.
    abilities: tuple[tuple[Steps, Steps], ...]  # By character, then CALM or TERRIFIED.
    entrance_ep: int
    no_panic: bool
    no_abilities: bool
    calm_between_rounds: bool

    @classmethod
    def of(cls, rules: Rules) -> Self:
        deck = rules.deck
        copies = Counter[Steps]()
        for card in deck.encounters:
            copies[card.effect.steps] += card.copies
        kinds = [list(copies).index(card.effect.steps) for card in deck.encounters]
        return cls(
            tuple(Kind(card.copies, card.ep, card.effect.steps) for card in deck.locations),
            tuple(Kind(count, 0, steps) for steps, count in copies.items()),
            (*rules.locations, *(len(deck.locations) + kind for kind in kinds)),
            tuple((card.calm.steps, card.terrified.steps) for card in rules.characters),
            deck.entrance.ep,
            deck.entrance.effect.no_panic,
            deck.entrance.effect.no_abilities,
            rules.calm_between_rounds,
        )

    @property
    def key(self) -> str:
        """Equal for games that play alike, whatever their cards are called."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:32]

    @property
    def positions(self) -> int:
        """In one round: piles, each with any of its locations on top, encounters drawn, character states."""
        piles = math.prod(kind.copies + 1 for kind in self.locations)
        topped = 1 + sum(piles // (kind.copies + 1) * kind.copies for kind in self.locations)
        return topped * math.prod(kind.copies + 1 for kind in self.encounters) * LANES

    @property
    def can_loop(self) -> bool:
        """Whether a round could go on for ever: a location brings back cards, or an ability that does."""
        words = [Word.SHUFFLE_BACK]
        if any(says(steps, Word.SHUFFLE_BACK) for sides in self.abilities for steps in sides):
            words.append(Word.UNEXHAUST)
        return any(says(kind.steps, word) for kind in self.locations for word in words)


def says(steps: Steps, word: Word) -> bool:
    return any(word in step for step in steps)
