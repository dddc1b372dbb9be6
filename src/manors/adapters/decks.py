"""The decks that a player can choose: the built-in one, and their own."""

from manors.deepwail.cards import Deck
from manors.deepwail.decks import starter_deck
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.draft import Draft
from manors.storage import Store
from manors.storage.decks import StoredDeck
from manors.tables.game import Json, Refused
from manors.tables.limits import Limits

STARTER = "starter"
FORMAT_VERSION = 1


def find_deck(store: Store, player_id: str, deck_id: str) -> Deck:
    """Another player's deck is as missing as one that never was."""
    if deck_id == STARTER:
        return starter_deck()
    deck = restore(_own(store, player_id, deck_id))
    if deck is None:
        raise Refused("illegal", "This deck is damaged, or was saved by a newer version of Manors.")
    return deck


def list_decks(store: Store, player_id: str) -> list[tuple[str, Deck]]:
    """Ids and decks: the built-in one, then the last edited first. A damaged one is left out."""
    own = [(stored.id, deck) for stored in store.decks.list(player_id) if (deck := restore(stored))]
    return [(STARTER, starter_deck()), *own]


def add_deck(store: Store, player_id: str, deck: Deck, limits: Limits) -> str:
    if len(store.decks.list(player_id)) >= limits.decks_per_player:
        raise limits.refusal("decks_per_player", "You have too many decks. Delete one to make room")
    return store.decks.save(player_id, None, deck.name, _body(deck))


def replace_deck(store: Store, player_id: str, deck_id: str, deck: Deck) -> str:
    """Games hold copies of their decks, so none of them changes."""
    return store.decks.save(player_id, _own(store, player_id, deck_id).id, deck.name, _body(deck))


def delete_deck(store: Store, player_id: str, deck_id: str) -> None:
    store.decks.delete(player_id, _own(store, player_id, deck_id).id)


def restore(stored: StoredDeck) -> Deck | None:
    """Checked again, because an imported archive can hold anything."""
    try:
        if stored.body["version"] == FORMAT_VERSION:
            return check(Draft.of(Deck.from_dict(stored.body["deck"])))
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    return None


def _body(deck: Deck) -> Json:
    return {"version": FORMAT_VERSION, "deck": deck.to_dict()}


def _own(store: Store, player_id: str, deck_id: str) -> StoredDeck:
    if deck_id == STARTER:
        raise Refused("forbidden", "The built-in deck cannot be changed. Save a copy of it instead.")
    stored = store.decks.get(player_id, deck_id)
    if stored is None:
        raise Refused("missing", "You have no such deck. It may have been deleted.")
    return stored
