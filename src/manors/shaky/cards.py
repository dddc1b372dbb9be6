"""The 48 Challenge Cards, and what they ask for."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import FULL_SET, Kind

Objects = tuple[Kind, ...]  # Always in the order of `FULL_SET`, so that equal collections compare equal.


class Variant(StrEnum):
    """The rulebook's Game 1, Game 2 and Game 2 Variation."""

    ONE = "1"
    TWO = "2"
    VARIATION = "variation"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(f"There is no game {value!r}. Choose from {', '.join(map(repr, map(str, cls)))}.")


def in_order(objects: Iterable[Kind]) -> Objects:
    return tuple(sorted(objects, key=FULL_SET.index))


def without(objects: Iterable[Kind], taken: Iterable[Kind]) -> Objects:
    """What is left of `objects` once one has gone for each of `taken`."""
    return in_order((Counter(objects) - Counter(taken)).elements())


@dataclass(frozen=True, slots=True)
class Card:
    """A room on one side, and objects on the other."""

    room: int
    objects: Objects


@dataclass(frozen=True, slots=True)
class Challenge:
    """Get `wanted`, and nothing else, into `room`."""

    room: int
    wanted: Objects

    def faults(self, inside: Objects, *, ignore_strays: bool = False) -> tuple[Objects, Objects]:
        """What is missing from the room, and what has strayed into it, given what is wholly inside."""
        return without(self.wanted, inside), () if ignore_strays else without(inside, self.wanted)


GAME_ONE_WANTED = (Kind.MEEPLE, Kind.CHEST, Kind.CHEST, Kind.CHEST)
GAME_ONE_BOX = in_order((*GAME_ONE_WANTED, Kind.GHOST))

# Each number counts the meeple, ghosts, eyes, spiders, snakes and chests on one card.
_SIDES = """
    100002 110100 011001 101010 020001 002100 000021 010110 001101 100110
    110002 101101 021010 010201 100021 012001 000112 111010 001120 020101
    111101 100112 021002 012110 110021 001211 120101 002012 010103 101120
    111111 120012 022101 101202 011121 110013 002211 121110 010212
    111112 122002 021121 102211 110221 012013 120103 011212 101023
"""
OBJECT_SIDES: tuple[Objects, ...] = tuple(
    tuple(kind for kind, count in zip(Kind, side, strict=True) for _ in range(int(count)))
    for side in _SIDES.split()
)


def shuffled_pile(rng: random.Random, manor: Manor = RULEBOOK) -> tuple[Card, ...]:
    """All the cards, top first. The sides are paired afresh, so that one never betrays the other."""
    numbers = range(len(manor.rooms))
    each, left_over = divmod(len(OBJECT_SIDES), len(numbers))
    rooms = [*numbers] * each + rng.sample(numbers, left_over)
    rng.shuffle(rooms)
    return tuple(map(Card, rooms, rng.sample(OBJECT_SIDES, len(OBJECT_SIDES))))


def starting_objects(game: Variant) -> Objects:
    return GAME_ONE_BOX if game is Variant.ONE else FULL_SET


def challenge_of(game: Variant, flipped: Card, beneath: Card) -> Challenge:
    """What a card asks for once it is flipped, with `beneath` left on top of the pile."""
    match game:
        case Variant.ONE:
            return Challenge(flipped.room, GAME_ONE_WANTED)
        case Variant.TWO:
            return Challenge(beneath.room, flipped.objects)
        case Variant.VARIATION:
            return Challenge(beneath.room, without(FULL_SET, flipped.objects))
