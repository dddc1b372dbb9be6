import json

import pytest

from manors.adapters.decks import add_deck, find_deck, list_decks
from manors.tables.game import Refused
from manors.tables.limits import Limits
from tests.deepwail.strategies import SAMPLES, sample_deck

STORED = json.loads((SAMPLES / "stored-v1.json").read_text(encoding="utf-8"))


def test_a_deck_stored_in_version_1_opens(store):
    player = store.players.local()
    assert find_deck(store, player, store.decks.save(player, None, "old", STORED)) == sample_deck("long")


@pytest.mark.parametrize(
    "body",
    [
        {},
        STORED | {"version": 2},
        STORED | {"deck": 7},
        STORED | {"deck": STORED["deck"] | {"character": []}},
    ],
)
def test_a_damaged_deck_fails_alone(store, body):
    player = store.players.local()
    damaged = store.decks.save(player, None, "damaged", body)
    sound = add_deck(store, player, sample_deck("small"), Limits())
    assert [deck_id for deck_id, _ in list_decks(store, player)] == ["starter", sound]
    with pytest.raises(Refused, match="damaged"):
        find_deck(store, player, damaged)


def test_the_limit_on_decks_is_named(store):
    player, limits = store.players.local(), Limits(decks_per_player=1)
    add_deck(store, player, sample_deck("small"), limits)
    with pytest.raises(Refused, match="decks-per-player = 1"):
        add_deck(store, player, sample_deck("loop"), limits)
