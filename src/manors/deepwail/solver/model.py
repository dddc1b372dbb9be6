"""A deck and a pair of characters, reduced to what decides the score."""

import hashlib
import math
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Self

from manors.deepwail.cards import Character, Deck, Encounter, Entrance, Location
from manors.deepwail.effects import Counted, Effect, Standing, Step, Word, choices
from manors.deepwail.game import Rules
from manors.deepwail.state import State

FORMAT = 2  # Raise it when the rules, the estimates or the files change: stored numbers are then passed over.

Steps = tuple[Step, ...]

# The 16 states of two characters lie side by side in memory. A lane's number has a bit for each of these.
LANES = 16
TERRIFIED = (1, 2)
EXHAUSTED = (4, 8)
SHIELDED = 16  # A game with a shield has twice the lanes.
MOODS = 4  # The first lanes, in which nobody is exhausted: the ways that a round can begin.


DECK_WORDS = (Word.PEEK, Word.SHUFFLE, Word.DISCARD)  # They need a card in the deck.
SCORE_WORDS = (Word.GAIN, Word.LOSE, Word.BANK)


class Detail(IntEnum):
    """How much of the game is solved. Each gives way to the next where it would take too much."""

    EXACT = 0
    ROUGH = 1  # Forgets which cards are out.
    COARSE = 2  # Also passes over the words that touch the deck or the score.


class TooLarge(Exception):
    """In this detail, the game would pass a bound on work or memory."""


class CardKind(NamedTuple):
    """Cards that play alike."""

    copies: int
    ep: int
    steps: Steps
    bonus: int = 0


@dataclass(frozen=True)
class Model:
    locations: tuple[CardKind, ...]
    encounters: tuple[CardKind, ...]  # Those with the same effect and EP are one kind, whatever their names.
    abilities: tuple[tuple[Steps, ...], ...]  # By character, then CALM or TERRIFIED.
    entrance_ep: int
    no_panic: bool
    no_abilities: bool
    calm_between_rounds: bool
    ceiling: int  # No round scores more.

    @cached_property
    def key(self) -> str:
        """Equal for games that play alike, whatever their cards are called."""
        return hashlib.sha256(f"{FORMAT} {self!r}".encode()).hexdigest()[:32]

    @cached_property
    def terms(self) -> list[tuple[Word, int | None]]:
        """The words of all its effects, with their numbers, once for each copy of a card."""
        effects = [kind.steps * kind.copies for kind in (*self.locations, *self.encounters)]
        effects += [steps for sides in self.abilities for steps in sides]
        return [term for steps in effects for step in steps for term in choices(step)]

    @cached_property
    def lanes(self) -> int:
        return 2 * LANES if (Word.SHIELD, None) in self.terms else LANES

    @property
    def remembers_more(self) -> bool:
        """Whether a position is more than its piles and its lane, so that a kernel can only estimate."""
        return any(word in (Word.BANK, Word.DISCARD) or amount for word, amount in self.terms)

    @property
    def positions(self) -> int:
        """In one round: piles, each with any of its locations on top, encounters drawn, character states."""
        piles = subsets(self.locations)
        topped = 1 + sum(piles // (kind.copies + 1) * kind.copies for kind in self.locations)
        return topped * subsets(self.encounters) * self.lanes

    @cached_property
    def can_loop(self) -> bool:
        """Whether a round could go on for ever: a location brings back cards, or an ability that does."""
        words = [Word.SHUFFLE_BACK]
        if any(says(steps, Word.SHUFFLE_BACK) for sides in self.abilities for steps in sides):
            words.append(Word.UNEXHAUST)
        return any(says(kind.steps, word) for kind in self.locations for word in words)

    def rules(self) -> Rules:
        """With a card for each kind."""
        deck = Deck(
            "",
            Entrance(ep=self.entrance_ep, effect=Standing(self.no_panic, self.no_abilities)),
            tuple(Location("", k.copies, k.ep, Effect(k.steps), bonus=k.bonus) for k in self.locations),
            tuple(Encounter("", k.copies, Effect(k.steps), ep=k.ep) for k in self.encounters),
            tuple(
                Character(str(n), Effect(calm), Effect(other))
                for n, (calm, other) in enumerate(self.abilities)
            ),
        )
        return Rules(deck, None, self.calm_between_rounds)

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
        copies = Counter[tuple[int, Steps]]()
        for card in deck.encounters:
            copies[card.ep, card.effect.steps] += card.copies
        effects = sorted(copies, key=copies.__getitem__)  # A sweep then needs the fewest layers at a time.
        self.encounter_kinds = [effects.index((card.ep, card.effect.steps)) for card in deck.encounters]
        self.kind_of_card = [*rules.locations, *(len(deck.locations) + kind for kind in self.encounter_kinds)]
        abilities = [(card.calm.steps, card.terrified.steps) for card in rules.characters]
        spelled = [[[list(map(str, step)) for step in steps] for steps in sides] for sides in abilities]
        self._order = order = 1 if spelled == sorted(spelled) else -1
        self._lane_bits = (*TERRIFIED[::order], *EXHAUSTED[::order], SHIELDED)
        self.model = Model(
            tuple(CardKind(card.copies, card.ep, card.effect.steps, card.bonus) for card in deck.locations),
            tuple(CardKind(copies[each], *each) for each in effects),
            tuple(abilities[::order]),
            deck.entrance.ep,
            deck.entrance.effect.no_panic,
            deck.entrance.effect.no_abilities,
            rules.calm_between_rounds,
            deck.ceiling,
        )

    def lane(self, state: State) -> int:
        return sum(compress(self._lane_bits, (*state.terrified, *state.exhausted, state.shield)))

    def in_model(self, state: State, rules: Rules) -> State:
        """The same state in a first round of `rules`, which are the model's. Discards make no difference."""

        def by_kind(counts: tuple[int, ...]) -> tuple[int, ...]:
            merged = [0] * len(rules.cards)
            for kind, count in zip(self.kind_of_card, counts, strict=True):
                merged[kind] += count
            return tuple(merged)

        first, second = (0, 1)[:: self._order]
        return state.knowing(tuple(self.kind_of_card[card] for card in state.known))._replace(
            deck=by_kind(state.deck),
            piles=by_kind(state.piles),
            terrified=(state.terrified[first], state.terrified[second]),
            exhausted=(state.exhausted[first], state.exhausted[second]),
            acting=None if state.acting is None else (first, second)[state.acting],
            scores=(),
            discards=(),
            setup=rules.setup,
        )


def subsets(kinds: tuple[CardKind, ...]) -> int:
    """The number of ways to have drawn some of these cards."""
    return math.prod(kind.copies + 1 for kind in kinds)


def says(steps: Steps, *words: Word) -> bool:
    return any(word in words for step in steps for word, _ in choices(step))


def coarse(steps: Steps) -> Steps:
    """An effect that changes only the lane and the hurry, or ends the round."""
    passed_over = (Word.SHUFFLE_BACK, *DECK_WORDS, *SCORE_WORDS)
    return tuple(
        tuple(Word.NOTHING if isinstance(term, Counted) or term in passed_over else term for term in step)
        for step in steps
    )
