"""A game as plain data: where it stands, what a player can do, and what happened.

A card is an index into `Rules.cards` (the deck's locations, then its encounters), and a character is 0 or 1.
"""

from enum import StrEnum
from typing import Any, NamedTuple

from manors.deepwail.effects import Step, Word

Pair = tuple[bool, bool]


class Act(StrEnum):
    """What a player can do between effects."""

    REVEAL = "reveal"
    LEAVE = "leave"
    ABILITY = "ability"


class FreeMove(StrEnum):
    """What a player can do to carry out an effect that is written `by hand`."""

    BEGIN = "begin"  # Only for the Entrance, whose rule no reveal sets off.
    FLIP = "flip"
    TURN = "turn"
    UNCOVER = "uncover"
    RETURN = "return"
    SET_ASIDE = "set aside"
    FETCH = "fetch"
    ADJUST = "adjust"
    LOSE = "lose"
    DONE = "done"


class Action(NamedTuple):
    """`target` is the character or the card that is chosen, the change in EP, or the cards to peek at."""

    kind: Act | Word | FreeMove
    target: int | None = None


class Draw(StrEnum):
    """Why the game waits for the top card of the deck."""

    REVEAL = "reveal"
    PEEK = "peek"
    DISCARD = "discard"


class Setup(NamedTuple):
    characters: tuple[str, str]
    calm_between_rounds: bool


class State(NamedTuple):
    """All that the players know. The deck is counts of cards: it has no order until one is drawn."""

    deck: tuple[int, ...]  # The copies of each card in the deck, a peeked one included.
    piles: tuple[int, ...]  # The copies of each card in its discard pile.
    scores: tuple[int, ...] = ()  # Of the rounds that are over.
    current: int | None = None  # The current location. None is the Entrance.
    terrified: Pair = (False, False)
    exhausted: Pair = (False, False)
    started: bool = False  # This round has had a reveal.
    hurried: bool = False
    peeked: int | None = None  # The top card of the deck, if it is known.
    drawing: Draw | None = None  # Chance moves next.
    steps: tuple[Step, ...] = ()  # What is left of an effect. Unless drawing, the first is a pending choice.
    acting: int | None = None  # The character whose ability those steps are.
    by_hand: str = ""  # The words that the player is carrying out with free moves.
    adjustment: int = 0  # The EP that free moves have added to this round.
    setup: Setup | None = None  # So that a coach can tell that it is asked about another game.
    peeked_below: tuple[int, ...] = ()  # The known cards under `peeked`, from the top down.
    peeking: tuple[int, ...] = ()  # The depths in the deck that a peek has yet to show. The top is 0.
    discards: tuple[int, ...] = ()  # The cards that have left this round unrevealed, sorted.
    gained: int = 0  # By `gain` and `lose`, in this round.
    banked: int = 0
    shield: bool = False

    @property
    def known(self) -> tuple[int, ...]:
        """The top cards of the deck that the players have seen, from the top down."""
        return () if self.peeked is None else (self.peeked, *self.peeked_below)

    def knowing(self, cards: tuple[int, ...]) -> "State":
        return self._replace(peeked=cards[0] if cards else None, peeked_below=cards[1:])


_PLACES = {name: place for place, name in enumerate(State._fields)}


def _replace(state: State, /, **changes: Any) -> State:
    """The standard method visits every field, and the coach's search calls it hundreds of times."""
    values = list(state)
    for name, value in changes.items():
        values[_PLACES[name]] = value
    return tuple.__new__(State, values)


State._replace = _replace  # type: ignore[method-assign, assignment]  # A NamedTuple's body may not define it.


class Happened(StrEnum):
    REVEALED = "revealed"
    REPEATED = "repeated"  # The revealed location was in the pile already.
    USED = "used"
    TERRIFIED = "terrified"
    CALMED = "calmed"
    EXHAUSTED = "exhausted"
    UNEXHAUSTED = "unexhausted"
    SHUFFLED_BACK = "shuffled back"
    HURRIED = "hurried"
    PEEKED = "peeked"
    SHUFFLED = "shuffled"
    SHELTERED = "sheltered"  # The Entrance stopped a PANIC.
    DECLINED = "declined"
    SKIPPED = "skipped"  # No word of a step could be carried out.
    LEFT = "left"
    ESCAPED = "escaped"
    LOST = "lost"
    UNCOVERED = "uncovered"
    SET_ASIDE = "set aside"
    FETCHED = "fetched"
    ADJUSTED = "adjusted"
    UNMET = "unmet"  # A step's condition did not hold.
    DISCARDED = "discarded"
    GAINED = "gained"  # Less than 0 for `lose`.
    BANKED = "banked"
    SHIELDED = "shielded"
    SHIELD_SPENT = "shield spent"  # It stopped a PANIC.


class Event(NamedTuple):
    """`target` is a card, a character, or EP: the change, what is banked, or what the round scored."""

    kind: Happened
    target: int | None = None
    step: Step = ()  # The step that was skipped.
    final: State | None = None  # How the round stood when it ended.


class Move(NamedTuple):
    """One step of a game: a player's `action`, or else the `card` that chance drew."""

    before: State
    action: Action | None
    card: int | None
    after: State
    events: tuple[Event, ...]


class IllegalMove(ValueError):
    """An action or a card that the rules do not allow just now."""


def with_character(pair: Pair, character: int, value: bool) -> Pair:
    return (pair[0], value) if character else (value, pair[1])


def with_copies(counts: tuple[int, ...], card: int, change: int) -> tuple[int, ...]:
    return (*counts[:card], counts[card] + change, *counts[card + 1 :])
