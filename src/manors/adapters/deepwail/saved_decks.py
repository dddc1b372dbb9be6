"""The decks that a player can choose: the built-in ones, and their own."""

from dataclasses import dataclass, replace

from manors.adapters.deepwail.own_pictures import keep_pictures, require_pictures
from manors.adapters.designs import DAMAGE, Refusals, SavedDesigns
from manors.deepwail import art
from manors.deepwail.cards import (
    EFFECT_KEYS,
    KINDS,
    Card,
    Deck,
    cards_in,
    effects_of,
    fingerprint_of,
    version_of,
)
from manors.deepwail.decks import BUILT_IN, built_in_deck, deck_words
from manors.deepwail.decks import STARTER as STARTER
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.draft import Draft
from manors.deepwail.effects import BY_HAND, Effect, Word, choices, condition
from manors.messages import msg
from manors.storage import Store
from manors.storage.designs import StoredDesign
from manors.tables.adapter import Json
from manors.tables.limits import Limits

# A deck is stored in the oldest format that holds it, so that an older release still opens what it can.
PLAIN_FORMAT = 1
FORMAT_WITH_RANKS = 2
FORMAT_WITH_LOOK = 3  # And with sets, conditions, and the effect words that came with them.

_LATER_WORDS = {Word.DISCARD, Word.BANK, Word.SHIELD}


@dataclass(frozen=True, slots=True)
class DeckSummary:
    """What a list shows of a deck. A damaged one has only its id and name."""

    id: str
    name: str
    size: int = 0
    characters: int = 0
    by_hand: bool = False
    pictures: tuple[str, ...] = ()
    version: str = ""
    saved_at: float | None = None

    @property
    def is_built_in(self) -> bool:
        return self.id in BUILT_IN

    @property
    def is_damaged(self) -> bool:
        return not self.pictures


class SavedDecks(SavedDesigns[Deck]):
    game = "deepwail"
    built_in_ids = BUILT_IN
    refusals = Refusals(
        damaged=msg("This deck is damaged, or was saved by a newer version of Manors."),
        missing=msg("You have no such deck. It may have been deleted."),
        built_in=msg("A built-in deck cannot be changed. Save a copy of it instead."),
        stale=msg("This deck has been changed in another window since you began."),
        too_many=msg("You have too many decks. Delete one on the Decks page."),
    )

    def built_in(self, design_id: str) -> Deck:
        return built_in_deck(design_id)

    def to_body(self, design: Deck) -> Json:
        version = FORMAT_WITH_RANKS if design.own_ranks else PLAIN_FORMAT
        if design.look.chosen or design.own_pictures or any(map(_needs_third_format, design.cards)):
            version = FORMAT_WITH_LOOK
        return {"version": version, "deck": design.to_dict()}

    def from_body(self, body: Json) -> Deck:
        return check(Draft.of(Deck.from_dict(_cards(body))))

    def content(self, design: Deck) -> Json:
        return design.to_dict()

    def keep_files(self, store: Store, player_id: str, design: Deck, limits: Limits) -> None:
        keep_pictures(store, player_id, design.pictures, limits)

    def require_files(self, store: Store, design: Deck) -> None:
        require_pictures(store, design)


DECKS = SavedDecks()
find_deck = DECKS.find


def list_decks(store: Store, player_id: str) -> list[DeckSummary]:
    """The built-in decks, then the last edited first."""
    built_in = map(_built_in_summary, BUILT_IN)
    return [*built_in, *map(_stored_summary, DECKS.stored(store, player_id))]


def keep_deck_file(store: Store, player_id: str, deck: Deck, limits: Limits) -> str:
    """It takes the place of the file's last version, unless that one has been saved in the editor since."""
    if built_in := next((deck_id for deck_id in BUILT_IN if deck == built_in_deck(deck_id)), None):
        return built_in
    namesakes = [stored for stored in DECKS.stored(store, player_id) if stored.name == deck.name]
    if equal := next((stored.id for stored in namesakes if stored.body.get("deck") == deck.to_dict()), None):
        return equal
    earlier = next((stored.id for stored in namesakes if stored.body.get("from_file")), None)
    if earlier is None:
        DECKS.require_room(store, player_id, limits)
    DECKS.keep_files(store, player_id, deck, limits)
    body = DECKS.to_body(deck) | {"from_file": True}
    return store.designs.save(player_id, DECKS.game, earlier, deck.name, body)


def _built_in_summary(deck_id: str) -> DeckSummary:
    deck = built_in_deck(deck_id)
    return replace(_summary(deck_id, deck.to_dict()), name=deck_words(deck)(deck.name))


def _stored_summary(stored: StoredDesign) -> DeckSummary:
    try:
        deck = _cards(stored.body)
        summary, version = _summary(stored.id, deck), version_of(fingerprint_of(deck))
    except DAMAGE:
        return DeckSummary(stored.id, stored.name)
    return replace(summary, name=stored.name, version=version, saved_at=stored.updated_at)


def _summary(deck_id: str, deck: Json) -> DeckSummary:
    """Straight from the stored form, because parsing a long list of large decks would hold up the races."""
    entrance, locations, encounters, characters = (deck[kind] for kind in KINDS)
    cards = [card for _, card in cards_in(deck)]
    effects = (card.get(column, "") for card in cards for column in EFFECT_KEYS)
    met = ("encounter", encounters[0]) if encounters else ("entrance", entrance)
    shown = (("location", locations[-1]), ("character", characters[0]), met)
    return DeckSummary(
        deck_id,
        deck["name"],
        size=sum(card.get("copies", 1) for card in cards),
        characters=len(characters),
        by_hand=any(effect.startswith(BY_HAND) for effect in effects),
        pictures=tuple(art.picture(kind, card["art"]) for kind, card in shown),
    )


def _cards(body: Json) -> Json:
    if body["version"] not in (PLAIN_FORMAT, FORMAT_WITH_RANKS, FORMAT_WITH_LOOK):
        raise ValueError("Not a format that this version knows.")
    cards: Json = body["deck"]
    return cards


def _needs_third_format(card: Card) -> bool:
    ep = getattr(card, "ep", 0)
    if (
        ep < 0
        or (ep and card.kind == "encounter")
        or getattr(card, "bonus", 0)
        or getattr(card, "terrified_art", "")
    ):
        return True
    later = _LATER_WORDS if card.kind == "character" else _LATER_WORDS | {Word.PEEK, Word.SHUFFLE}
    steps = (step for effect in effects_of(card) if isinstance(effect, Effect) for step in effect.steps)
    return any(condition(step) or amount or word in later for step in steps for word, amount in choices(step))
