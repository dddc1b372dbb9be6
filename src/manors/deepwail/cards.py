"""The cards of a deck. They are frozen and hashable, so a game or a solution can hold them for good."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

from manors.deepwail.effects import Effect, Standing
from manors.deepwail.spelling import name_key, quoted, suggestion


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


@dataclass(frozen=True, slots=True)
class Encounter:
    kind: ClassVar[str] = "encounter"
    name: str
    copies: int = 1
    effect: Effect = field(default_factory=Effect)
    text: str = ""
    art: str = ""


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


Card = Entrance | Location | Encounter | Character
KINDS: dict[str, type[Card]] = {kind.kind: kind for kind in (Entrance, Location, Encounter, Character)}
EFFECT_KEYS = ("effect", "calm", "terrified")


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    entrance: Entrance
    locations: tuple[Location, ...]
    encounters: tuple[Encounter, ...]
    characters: tuple[Character, ...]

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each different card once."""
        return (self.entrance, *self.locations, *self.encounters, *self.characters)

    @property
    def size(self) -> int:
        """Counted as the rulebook does: every copy, the Entrance and the characters."""
        return sum(card.copies for card in self.cards)

    @property
    def by_hand(self) -> tuple[str, ...]:
        """The names of the cards that no program can carry out. With any, there is no coach and no bot."""
        return tuple(card.name for card in self.cards if any(each.by_hand for each in effects_of(card)))

    @property
    def fingerprint(self) -> str:
        """Equal for decks that play alike: the deck's name, flavour and art do not count. Order does."""
        playing = [
            [card.kind, name_key(card.name), card.copies, getattr(card, "ep", 0), *map(str, effects_of(card))]
            for card in self.cards
        ]
        return hashlib.sha256(json.dumps(playing).encode()).hexdigest()[:20]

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
        return {
            "name": self.name,
            "entrance": card_to_dict(self.entrance),
            "location": [card_to_dict(card) for card in self.locations],
            "encounter": [card_to_dict(card) for card in self.encounters],
            "character": [card_to_dict(card) for card in self.characters],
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
        )


def effects_of(card: Card) -> tuple[Effect | Standing, ...]:
    return (card.calm, card.terrified) if isinstance(card, Character) else (card.effect,)


def card_to_dict(card: Card) -> dict[str, str | int]:
    values = {key.name: getattr(card, key.name) for key in fields(card)}
    return {key: value if isinstance(value, int) else str(value) for key, value in values.items()}


def _parsed(card: Mapping[str, Any], effect: type[Effect | Standing]) -> dict[str, Any]:
    return {key: effect.parse(value) if key in EFFECT_KEYS else value for key, value in card.items()}
