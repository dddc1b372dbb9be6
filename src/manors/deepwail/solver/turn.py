"""Where a turn can lead, worked out once for each lane instead of once for each position.

Between two cards only the player moves, so a position is worth the best of a few *ways*. Each way is a
source of value, and the lane in which the player gets there. Which ways there are depends on the piles
only through a `Scene`.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import assert_never

from manors.deepwail.effects import Word, choices, condition
from manors.deepwail.solver.model import EXHAUSTED, SHIELDED, TERRIFIED, Model, Steps


class Ending(Enum):
    LEAVE = auto()
    ESCAPE = auto()
    LOSE = auto()


class Reveal(Enum):
    UNSEEN = auto()
    PEEKED = auto()


@dataclass(frozen=True, slots=True)
class Rest:
    """What is left of an effect."""

    steps: Steps
    hurried: bool = False
    character: int | None = None  # Whose ability it is. None for a card's effect.
    encounter: int | None = None


@dataclass(frozen=True, slots=True)
class Resolved:
    """The card's effect is over, and the player, who knows no card, decides what to do next."""

    hurried: bool
    encounter: int | None


@dataclass(frozen=True, slots=True)
class Peek:
    rest: Rest
    both_exhausted: bool  # Tells a turn's first peek from its second, so that none leads to itself.


@dataclass(frozen=True, slots=True)
class ShuffleBack:
    rest: Rest


@dataclass(frozen=True, slots=True)
class Rescore:
    """`gain`, `lose` or `bank`, which lead to another pile of a rough space."""

    word: Word
    amount: int
    rest: Rest


Source = Ending | Reveal | Resolved | Peek | ShuffleBack | Rescore
Way = tuple[Source, int]
NO_WAY = frozenset[Way]()


@dataclass(frozen=True, slots=True)
class Scene:
    at_entrance: bool
    has_covered_location: bool
    deck_is_empty: bool


class Turn:
    def __init__(self, model: Model, scene: Scene) -> None:
        self._abilities = model.abilities
        self._scene = scene
        self._sheltered = scene.at_entrance and model.no_panic
        self._has_abilities = not (scene.at_entrance and model.no_abilities)
        self.ways = cache(self._ways)

    def decide(self, lane: int, hurried: bool, peeked: bool = False) -> frozenset[Way]:
        """Reveal, leave, or use an ability and decide again."""
        ways: set[Way] = set()
        if not self._scene.deck_is_empty:
            ways.add((Reveal.PEEKED if peeked else Reveal.UNSEEN, lane))
        if self._scene.deck_is_empty or not hurried:
            ways.add((Ending.LEAVE, lane))
        for character, sides in enumerate(self._abilities):
            steps = sides[bool(lane & TERRIFIED[character])]
            if steps and self._has_abilities and not lane & EXHAUSTED[character]:
                ways |= self.ways(Rest(steps, hurried, character), lane | EXHAUSTED[character], peeked)
        return frozenset(ways)

    def _ways(self, rest: Rest, lane: int, peeked: bool = False) -> frozenset[Way]:
        """Carry out the rest of an effect. A step none of whose words can be carried out does nothing."""
        if not rest.steps:
            if rest.character is None and not peeked:
                return frozenset([(Resolved(rest.hurried, rest.encounter), lane)])
            return self.decide(lane, rest.hurried, peeked)
        later = Rest(rest.steps[1:], rest.hurried, rest.character, rest.encounter)
        if (when := condition(rest.steps[0])) and not when.holds(any(lane & bit for bit in TERRIFIED)):
            return self.ways(later, lane, peeked)
        ways = NO_WAY.union(*(self._carry_out(*each, later, lane, peeked) for each in choices(rest.steps[0])))
        return ways or self.ways(later, lane, peeked)

    def _carry_out(  # noqa: C901 (a case a word)
        self, word: Word, amount: int | None, later: Rest, lane: int, peeked: bool
    ) -> frozenset[Way]:
        """For an estimate, a deeper peek is a plain one, and a discard is a shuffle."""

        def flip(bits: tuple[int, int], that_are_set: bool) -> frozenset[Way]:
            lanes = [lane ^ bit for bit in bits if bool(lane & bit) == that_are_set]
            return NO_WAY.union(*(self.ways(later, other, peeked) for other in lanes))

        def only(source: Source) -> frozenset[Way]:
            return frozenset([(source, lane)])

        match word:
            case Word.PANIC:
                if self._sheltered or lane & SHIELDED:
                    return self.ways(later, lane if self._sheltered else lane ^ SHIELDED, peeked)
                return flip(TERRIFIED, False) or only(Ending.LOSE)
            case Word.CALM:
                return flip(TERRIFIED, True)
            case Word.EXHAUST | Word.UNEXHAUST:
                return flip(EXHAUSTED, word is Word.UNEXHAUST)
            case Word.SHUFFLE_BACK:
                return only(ShuffleBack(later)) if self._scene.has_covered_location else NO_WAY
            case Word.HURRY:
                return self.ways(Rest(later.steps, True, later.character, later.encounter), lane, peeked)
            case Word.ESCAPE:
                return only(Ending.ESCAPE)
            case Word.PEEK:
                peek = Peek(later, all(lane & bit for bit in EXHAUSTED))
                looked = self.ways(later, lane, True) if peeked else only(peek)
                return NO_WAY if self._scene.deck_is_empty else looked
            case Word.SHUFFLE | Word.DISCARD:
                return NO_WAY if self._scene.deck_is_empty else self.ways(later, lane, False)
            case Word.GAIN | Word.LOSE | Word.BANK:
                if self._scene.at_entrance:  # A rough space has only one such pile.
                    return self.ways(later, lane, peeked)
                return only(Rescore(word, amount or 0, later))
            case Word.SHIELD:
                return self.ways(later, lane | SHIELDED, peeked)
            case Word.NOTHING:
                return self.ways(later, lane, peeked)
            case _:
                assert_never(word)
