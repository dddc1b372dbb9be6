"""Keeping the pictures of a player's decks, and fetching them for a print or a download."""

from collections.abc import Mapping
from dataclasses import replace

from manors.deepwail.cards import Deck
from manors.messages import msg
from manors.spelling import quoted
from manors.storage import Store
from manors.tables.adapter import Refused
from manors.tables.limits import Limits


def keep_pictures(store: Store, player_id: str, files: Mapping[str, bytes], limits: Limits) -> None:
    if files and not store.pictures.add(player_id, files, limits.picture_bytes_per_player):
        reason = msg("You have no room for more pictures. Delete a deck that has some.")
        raise limits.refusal("picture_bytes_per_player", reason)


def require_pictures(store: Store, deck: Deck) -> None:
    """A file from another server, or a draft that has outlived a pruning, may name some that are not here."""
    if deck.own_pictures and (missing := store.pictures.missing([name for _, name in deck.own_pictures])):
        owner = next(owner for owner, name in deck.own_pictures if name in missing)
        reason = msg(
            "The picture of {name} is not on this server. Choose it again, or upload the deck’s ZIP file."
        )
        raise Refused("illegal", reason.format(name=quoted(owner)))


def with_pictures(store: Store, deck: Deck) -> Deck:
    return replace(deck, pictures=store.pictures.read([name for _, name in deck.own_pictures]))
