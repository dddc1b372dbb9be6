"""The cards of a deck. They are frozen and hashable, so a game or a solution can hold them for good."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

from manors.deepwail.art import is_own, picture
from manors.deepwail.effects import MOST_GAINED, Effect, Standing, Word, choices
from manors.deepwail.look import USUAL_LOOK, Look
from manors.deepwail.ranks import RANKS, Ranks, ending_picture
from manors.spelling import name_key, quoted, suggestion


@dataclass(frozen=True, slots=True)
class Entrance:
    kind: ClassVar[str] = "entrance"
    copies: ClassVar[int] = 1
    name: str = "Entrance"
    ep: int = 0
    effect: Standing = field(default_factory=Standing)
    text: str = ""
    art: str = ""


@dataclass(frozen=True, slots=True)
class Location:
    kind: ClassVar[str] = "location"
    name: str
    copies: int = 1
    ep: int = 0
    effect: Effect = field(default_factory=Effect)
    text: str = ""
    art: str = ""
    bonus: int = 0  # What each scoring copy is worth more, for every other one.

    def worth(self, copies: int) -> int:
        """The EP of so many scoring copies."""
        return copies * (self.ep + (copies - 1) * self.bonus)


@dataclass(frozen=True, slots=True)
class Encounter:
    kind: ClassVar[str] = "encounter"
    name: str
    copies: int = 1
    effect: Effect = field(default_factory=Effect)
    text: str = ""
    art: str = ""
    ep: int = 0

    def worth(self, copies: int) -> int:
        return copies * self.ep


@dataclass(frozen=True, slots=True)
class Character:
    """`calm` and `terrified` are the abilities of the two sides."""

    kind: ClassVar[str] = "character"
    copies: ClassVar[int] = 1
    name: str
    calm: Effect = field(default_factory=Effect)
    terrified: Effect = field(default_factory=Effect)
    text: str = ""
    art: str = ""
    terrified_art: str = ""  # If empty, `art` is on both sides.


@dataclass(frozen=True, slots=True)
class Rank:
    """One of a deck's own ranks. It is no card, but files list it like one. `ep` is its lowest total."""

    kind: ClassVar[str] = "rank"
    name: str
    ep: int


Card = Entrance | Location | Encounter | Character
KINDS: dict[str, type[Card]] = {kind.kind: kind for kind in (Entrance, Location, Encounter, Character)}
EFFECT_KEYS = ("effect", "calm", "terrified")
ART_KEYS = ("art", "terrified_art")


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    entrance: Entrance
    locations: tuple[Location, ...]
    encounters: tuple[Encounter, ...]
    characters: tuple[Character, ...]
    own_ranks: tuple[Rank, ...] = ()  # From low to high.
    look: Look = USUAL_LOOK
    # The files of its own pictures by name, if it was read from a folder or an archive.
    pictures: Mapping[str, bytes] = field(default_factory=dict, compare=False, repr=False)

    @property
    def ranks(self) -> Ranks:
        """The deck's own ranks, or else the rulebook's."""
        return {rank.name: rank.ep for rank in self.own_ranks} or RANKS

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each different card once."""
        return (self.entrance, *self.locations, *self.encounters, *self.characters)

    @property
    def size(self) -> int:
        """Counted as the rulebook does: every copy, the Entrance and the characters."""
        return sum(card.copies for card in self.cards)

    @property
    def ceiling(self) -> int:
        """No round scores more, but for what is done by hand."""
        cards: tuple[Location | Encounter, ...] = (*self.locations, *self.encounters)
        best = sum(max(map(card.worth, range(card.copies + 1))) for card in cards)
        terms = [
            (word, card.copies * (amount or 0))
            for card in self.cards
            for effect in effects_of(card)
            if isinstance(effect, Effect)
            for step in effect.steps
            for word, amount in choices(step)
        ]
        gains = sum(amount for word, amount in terms if word is Word.GAIN)
        if gains and any(word in (Word.SHUFFLE_BACK, Word.UNEXHAUST) for word, _ in terms):
            gains = MOST_GAINED  # A card or an ability can come round again.
        return max(0, self.entrance.ep) + best + min(gains, MOST_GAINED)

    @property
    def by_hand(self) -> tuple[str, ...]:
        """The names of the cards that no program can carry out. With any, there is no coach and no bot."""
        return tuple(card.name for card in self.cards if any(each.by_hand for each in effects_of(card)))

    @property
    def own_pictures(self) -> list[tuple[str, str]]:
        """Each use of a picture that is not built in: the card's name or the deck's, and the picture's."""
        fronts = [(card.name, getattr(card, key, "")) for card in self.cards for key in ART_KEYS]
        backs = [(self.name, back) for back in (self.look.back, self.look.entrance_back)]
        return [(owner, name) for owner, name in fronts + backs if is_own(name)]

    @property
    def fingerprint(self) -> str:
        """Equal for decks that play alike: its name, flavour, art and ranks do not count. Order does."""
        return fingerprint_of(self.to_dict())

    def ending_scene(self, total: int) -> str:
        """The ranks' pictures show the manor, so a deck with another Entrance ends where it began."""
        entrance = picture("entrance", self.entrance.art)
        return ending_picture(total, self.ranks) if entrance == picture("entrance", None) else entrance

    def character(self, name: str) -> Character:
        """The character of this name, however it is typed. Raises `ValueError` with a sentence."""
        for character in self.characters:
            if name_key(character.name) == name_key(name):
                return character
        names = [character.name for character in self.characters]
        hint = suggestion(name, names) or f"It has {', '.join(names)}."
        raise ValueError(f"The deck has no character {quoted(name)}. {hint}")

    def to_dict(self) -> dict[str, Any]:
        """With the keys of a TOML deck, defaults filled in, and effects in their plain spelling."""
        ranks = {"rank": [card_to_dict(rank) for rank in self.own_ranks]} if self.own_ranks else {}
        return {
            "name": self.name,
            **self.look.to_dict(),
            "entrance": card_to_dict(self.entrance),
            "location": [card_to_dict(card) for card in self.locations],
            "encounter": [card_to_dict(card) for card in self.encounters],
            "character": [card_to_dict(card) for card in self.characters],
            **ranks,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The deck that `to_dict` wrote. It checks no limits: people's files go through `load_deck`."""
        return cls(
            data["name"],
            Entrance(**_parsed(data["entrance"], Standing)),
            tuple(Location(**_parsed(card, Effect)) for card in data["location"]),
            tuple(Encounter(**_parsed(card, Effect)) for card in data.get("encounter", ())),
            tuple(Character(**_parsed(card, Effect)) for card in data["character"]),
            tuple(Rank(**rank) for rank in data.get("rank", ())),
            Look.from_dict(data),
        )


def effects_of(card: Card) -> tuple[Effect | Standing, ...]:
    return (card.calm, card.terrified) if isinstance(card, Character) else (card.effect,)


def cards_in(data: Mapping[str, Any]) -> list[tuple[str, Mapping[str, Any]]]:
    """The kind and the values of each card in what `Deck.to_dict` wrote."""
    return [(kind, card) for kind in KINDS for card in ([data[kind]] if kind == "entrance" else data[kind])]


def fingerprint_of(data: Mapping[str, Any]) -> str:
    """The fingerprint of the deck that `Deck.to_dict` wrote, without the cost of parsing its effects."""
    playing = [
        [kind, name_key(card["name"]), card.get("copies", 1), card.get("ep", 0)]
        + [card[key] for key in EFFECT_KEYS if key in card]
        + ([card["bonus"]] if card.get("bonus") else [])
        for kind, card in cards_in(data)
    ]
    return hashlib.sha256(json.dumps(playing).encode()).hexdigest()[:20]


def version_of(fingerprint: str) -> str:
    """Four letters and digits by which players tell two versions of a deck apart."""
    return fingerprint[:4].upper()


def card_to_dict(card: Card | Rank) -> dict[str, str | int]:
    """An empty `bonus`, `terrified_art` or encounter's `ep` is left out: other decks are stored as before."""
    values = {key.name: getattr(card, key.name) for key in fields(card)}
    if values.get(rare := "ep" if isinstance(card, Encounter) else "bonus") == 0:
        del values[rare]
    if values.get("terrified_art") == "":
        del values["terrified_art"]
    return {key: value if isinstance(value, int) else str(value) for key, value in values.items()}


def _parsed(card: Mapping[str, Any], effect: type[Effect | Standing]) -> dict[str, Any]:
    return {key: effect.parse(value) if key in EFFECT_KEYS else value for key, value in card.items()}
