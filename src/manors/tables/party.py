"""What a table keeps from one game to the next: badges, the tally, a cup and the host's rules."""

import hmac
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Literal, Self, TypedDict, TypeVar, get_args

from manors.tables.adapter import Json, Outcome

# The log relies on their order, since a new seat gets the first that is free from its own number on.
Character = Literal[
    "pumpkin", "moon", "mushroom", "hat", "star", "teapot", "candle", "cloud", "acorn", "skull"
]
Colour = Literal["blue", "pink", "green", "yellow", "purple", "orange", "teal", "red", "white", "brown"]
CHARACTERS: Sequence[Character] = get_args(Character)
COLOURS: Sequence[Colour] = get_args(Colour)

_Choice = TypeVar("_Choice")
_MOST_ABSENT = 32  # Who are remembered, in case they sit down again.


class CupGame(TypedDict):
    """How one player did in one game of a cup."""

    won: bool
    points: int
    feats: Json


@dataclass(frozen=True, slots=True)
class Guest:
    """Whoever has a seat, a person or a bot, as the evening knows them."""

    character: Character
    colour: Colour
    wins: int = 0
    cup: Sequence[CupGame] = ()


@dataclass(frozen=True, slots=True)
class Party:
    guests: tuple[Guest, ...] = ()  # One for each seat.
    absent: tuple[tuple[str, Guest], ...] = ()  # Those who have left a seat, each with their `mark`.
    key: str | None = None  # The secret of the evening's first table, unless this is it.
    games_played: int = 0
    cup_game: int | None = None  # Which game of a cup this is, from 0.
    locked: bool = False
    ready_made_names: bool = False
    kept_out: Sequence[str] = ()  # Marks.

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        guests = tuple(Guest(**guest) for guest in stored["guests"])
        absent = tuple((mark, Guest(**guest)) for mark, guest in stored["absent"])
        return replace(cls(**stored), guests=guests, absent=absent)

    def to_json(self) -> Json:
        return asdict(self)

    def mark(self, secret: bytes, player_id: str) -> str:
        """Lets an evening's tables know a player again, though their logs name nobody."""
        key = secret if self.key is None else bytes.fromhex(self.key)
        return hmac.digest(key, f"left {player_id}".encode(), "sha256").hex()[:16]

    def remembers(self, mark: str) -> bool:
        return any(known == mark for known, _ in self.absent)

    def with_guest(self, seat: int, mark: str | None = None) -> Self:
        """Someone sits down. One who had left gets their wins back, and as much of their badge as is free."""
        absent = list(self.absent)
        known = next((index for index, (left, _) in enumerate(absent) if left == mark), None)
        if known is None:
            guest = Guest(CHARACTERS[seat % len(CHARACTERS)], COLOURS[seat % len(COLOURS)])
        else:
            guest = absent.pop(known)[1]
        character = _first_free(guest.character, CHARACTERS, {other.character for other in self.guests})
        colour = _first_free(guest.colour, COLOURS, {other.colour for other in self.guests})
        guest = replace(guest, character=character, colour=colour)
        return replace(self, guests=(*self.guests[:seat], guest, *self.guests[seat:]), absent=tuple(absent))

    def without_guest(self, seat: int, mark: str | None) -> Self:
        absent = self.absent if mark is None else (*self.absent, (mark, self.guests[seat]))[-_MOST_ABSENT:]
        return replace(self, guests=(*self.guests[:seat], *self.guests[seat + 1 :]), absent=absent)

    def with_badge(self, seat: int, changes: Json) -> Self:
        """Whoever had that character or colour gets the seat's former one."""
        guests = list(self.guests)
        for part, wanted in changes.items():
            former = getattr(guests[seat], part)
            guests = [replace(g, **{part: former}) if getattr(g, part) == wanted else g for g in guests]
            guests[seat] = replace(guests[seat], **{part: wanted})
        return replace(self, guests=tuple(guests))

    def with_cup(self, on: bool) -> Self:
        """A new cup, or none. Either way, the games of an earlier one no longer count."""
        guests = tuple(replace(guest, cup=()) for guest in self.guests)
        absent = tuple((mark, replace(guest, cup=())) for mark, guest in self.absent)
        return replace(self, guests=guests, absent=absent, cup_game=0 if on else None)

    def after_game(self, outcome: Outcome | None) -> Self:
        if outcome is None:
            return self
        guests = []
        for seat, guest in enumerate(self.guests):
            won = seat in outcome.winners
            played = CupGame(won=won, points=outcome.points[seat], feats=outcome.feats[seat])
            cup = () if self.cup_game is None else (*guest.cup, played)
            guests.append(replace(guest, wins=guest.wins + won, cup=cup))
        return replace(self, guests=tuple(guests), games_played=self.games_played + 1)


def _first_free(wish: _Choice, choices: Sequence[_Choice], taken: Collection[_Choice]) -> _Choice:
    """The wish, or the next choice that is free. With more seats than choices, some must share."""
    first = choices.index(wish)
    return next((each for each in (*choices[first:], *choices[:first]) if each not in taken), wish)
