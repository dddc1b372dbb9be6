import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from manors.adapters.deepwail.saved_decks import (
    DECKS,
    find_deck,
    keep_deck_file,
    list_decks,
)
from manors.deepwail.cards import Rank
from manors.deepwail.decks import BUILT_IN
from manors.deepwail.effects import Standing
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from tests.deepwail.strategies import SAMPLES, decks, sample_deck

STORED = json.loads((SAMPLES / "stored-v1.json").read_text(encoding="utf-8"))


def test_a_deck_stored_in_version_1_opens(store):
    player = store.players.local()
    assert find_deck(
        store, player, store.designs.save(player, "deepwail", None, "old", STORED)
    ) == sample_deck("long")


def test_a_deck_stored_in_version_2_opens_with_its_ranks(store):
    player = store.players.local()
    stored = json.loads((SAMPLES / "stored-v2.json").read_text(encoding="utf-8"))
    ranked = replace(sample_deck("small"), own_ranks=(Rank("Mouse", 1), Rank("Łoś", 120)))
    assert find_deck(store, player, store.designs.save(player, "deepwail", None, "old", stored)) == ranked
    assert store.designs.get(player, "deepwail", DECKS.add(store, player, ranked, Limits())).body == stored


def test_a_deck_without_ranks_is_still_stored_in_version_1(store):
    player = store.players.local()
    assert (
        store.designs.get(player, "deepwail", DECKS.add(store, player, sample_deck("long"), Limits())).body
        == STORED
    )


@pytest.mark.parametrize(
    "body",
    [
        {},
        STORED | {"version": 4},
        STORED | {"deck": 7},
        STORED | {"deck": STORED["deck"] | {"character": []}},
    ],
)
def test_a_damaged_deck_fails_alone(store, body):
    player = store.players.local()
    damaged = store.designs.save(player, "deepwail", None, "damaged", body)
    sound = DECKS.add(store, player, sample_deck("small"), Limits())
    assert [cover.id for cover in list_decks(store, player) if not cover.is_damaged] == [*BUILT_IN, sound]
    with pytest.raises(Refused, match="damaged"):
        find_deck(store, player, damaged)


@given(decks(), st.booleans())
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow], max_examples=20)
def test_a_cover_agrees_with_its_deck(store, deck, by_hand):
    player = store.players.local()
    if by_hand:
        deck = replace(deck, entrance=replace(deck.entrance, effect=Standing(by_hand="Knock.")))
    deck_id = DECKS.add(store, player, deck, Limits())
    [cover] = [cover for cover in list_decks(store, player) if cover.id == deck_id]
    assert (cover.size, cover.characters, cover.by_hand) == (deck.size, len(deck.characters), by_hand)
    DECKS.delete(store, player, deck_id)


def test_the_limit_on_decks_is_named(store):
    player, limits = store.players.local(), Limits(decks_per_player=1)
    DECKS.add(store, player, sample_deck("small"), limits)
    with pytest.raises(Refused, match="decks-per-player = 1"):
        DECKS.add(store, player, sample_deck("loop"), limits)


def test_a_files_deck_replaces_its_last_version_but_never_one_saved_in_the_editor(store):
    player, limits = store.players.local(), Limits(decks_per_player=2)
    small = sample_deck("small")
    versions = [replace(small, entrance=replace(small.entrance, ep=ep)) for ep in range(5)]
    [kept] = {keep_deck_file(store, player, deck, limits) for deck in versions[:3]}
    assert find_deck(store, player, kept) == versions[2]
    DECKS.replace(store, player, kept, versions[3])
    assert keep_deck_file(store, player, versions[3], limits) == kept
    assert keep_deck_file(store, player, versions[4], limits) != kept
    assert find_deck(store, player, kept) == versions[3]
