"""A deck and a pair of characters, reduced to what decides the score."""

import hashlib
import math
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

from manors.deepwail.effects import Step, Word
from manors.deepwail.game import Rules
from manors.deepwail.state import State

FORMAT = 2  # Raise it when the rules, the estimates or the files change: stored numbers are then passed over.

Steps = tuple[Step, ...]

# The 16 states of two characters lie side by side in memory. A lane's number has a bit for each of these.
LANES = 16
TERRIFIED = (1, 2)
EXHAUSTED = (4, 8)
MOODS = 4  # The lanes in which nobody is exhausted: the ways that a round can begin.


class Detail(IntEnum):
    """How much of the game is solved. Each gives way to the next where it would take too much."""

    EXACT = 0
    ROUGH = 1  # Forgets which cards are out.
    COARSE = 2  # Also passes over the words that look at or reorder the deck.


class TooLarge(Exception):
    """In this detail, the game would pass a bound on work or memory."""


class Kind(NamedTuple):
    """Cards that play alike."""

    copies: int
    ep: int
    steps: Steps


@dataclass(frozen=True)
class Model:
    locations: tuple[Kind, ...]
    encounters: tuple[Kind, ...]  # Those with the same effect are one kind, whatever their names.
    abilities: tuple[tuple[Steps, ...], ...]  # By character, then CALM or TERRIFIED.
    entrance_ep: int
    no_panic: bool
    no_abilities: bool
    calm_between_rounds: bool

    @cached_property
    def key(self) -> str:
        """Equal for games that play alike, whatever their cards are called."""
        return hashlib.sha256(f"{FORMAT} {self!r}".encode()).hexdigest()[:32]

    @cached_property
    def ceiling(self) -> int:
        """No round scores more."""
        return self.entrance_ep + sum(kind.ep * kind.copies for kind in self.locations)

    @property
    def positions(self) -> int:
        """In one round: piles, each with any of its locations on top, encounters drawn, character states."""
        piles = subsets(self.locations)
        topped = 1 + sum(piles // (kind.copies + 1) * kind.copies for kind in self.locations)
        return topped * subsets(self.encounters) * LANES

    @cached_property
    def can_loop(self) -> bool:
        """Whether a round could go on for ever: a location brings back cards, or an ability that does."""
        words = [Word.SHUFFLE_BACK]
        if any(says(steps, Word.SHUFFLE_BACK) for sides in self.abilities for steps in sides):
            words.append(Word.UNEXHAUST)
        return any(says(kind.steps, word) for kind in self.locations for word in words)

    def coarse(self) -> Self:
        return replace(
            self,
            locations=tuple(kind._replace(steps=coarse(kind.steps)) for kind in self.locations),
            encounters=tuple(kind._replace(steps=coarse(kind.steps)) for kind in self.encounters),
            abilities=tuple(tuple(map(coarse, sides)) for sides in self.abilities),
        )


class Encoding:
    """The model of some rules, and where their states lie in it. Both orders of a pair have one model."""

    def __init__(self, rules: Rules) -> None:
        deck = rules.deck
        copies = Counter[Steps]()
        for card in deck.encounters:
            copies[card.effect.steps] += card.copies
        effects = sorted(copies, key=copies.__getitem__)  # A sweep then needs the fewest layers at a time.
        self.encounter_kinds = [effects.index(card.effect.steps) for card in deck.encounters]
        self.kind_of_card = [*rules.locations, *(len(deck.locations) + kind for kind in self.encounter_kinds)]
        abilities = [(card.calm.steps, card.terrified.steps) for card in rules.characters]
        order = 1 if abilities == sorted(abilities) else -1
        self._lane_bits = TERRIFIED[::order] + EXHAUSTED[::order]
        self.model = Model(
            tuple(Kind(card.copies, card.ep, card.effect.steps) for card in deck.locations),
            tuple(Kind(copies[steps], 0, steps) for steps in effects),
            tuple(abilities[::order]),
            deck.entrance.ep,
            deck.entrance.effect.no_panic,
            deck.entrance.effect.no_abilities,
            rules.calm_between_rounds,
        )

    def lane(self, state: State) -> int:
        return sum(compress(self._lane_bits, state.terrified + state.exhausted))


def subsets(kinds: tuple[Kind, ...]) -> int:
    """The number of ways to have drawn some of these cards."""
    return math.prod(kind.copies + 1 for kind in kinds)


def says(steps: Steps, word: Word) -> bool:
    return any(word in step for step in steps)


def coarse(steps: Steps) -> Steps:
    """An effect that changes only the characters and the hurry, or ends the round."""
    passed_over = (Word.SHUFFLE_BACK, Word.PEEK, Word.SHUFFLE)
    return tuple(tuple(Word.NOTHING if word in passed_over else word for word in step) for step in steps)
