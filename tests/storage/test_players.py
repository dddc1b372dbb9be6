import pytest
from sqlalchemy import select

from manors.storage import Conflict
from manors.storage.records import LATER_TRY
from manors.storage.schema import metadata
from tests.storage.samples import AWKWARD, commit, new_table, record


def everything(store):
    with store.database.reading() as connection:
        return str([connection.execute(select(table)).all() for table in metadata.sorted_tables])


def test_a_link_works_once_and_brings_the_browsers_own_games_along(store):
    ann, newcomer = store.players.identify("old cookie"), store.players.identify("new cookie")
    new_table(store, ann, records=[record(ann, "daily", 5, first_try_only=True)])
    new_table(store, newcomer, records=[record(newcomer, "daily", 6, first_try_only=True), record(newcomer)])
    new_table(store, ann, newcomer)
    token = store.players.new_link(ann, 60)
    assert token not in everything(store)
    assert store.players.follow_link(token, "new cookie")
    assert store.players.identify("new cookie") == ann
    assert "new cookie" not in everything(store)
    assert [best.score for best in store.records.bests(ann, "nim")] == [5, 1]
    assert len(store.log.unfinished(ann)) == 3
    assert not store.players.follow_link(token, "third cookie")


@pytest.mark.parametrize("cookies", [("old", "new"), ("new", "old")])
def test_of_two_first_tries_the_earlier_stands_and_the_other_stays_listed(store, cookies):
    for player, score in zip(map(store.players.identify, cookies), (16, 21), strict=True):
        new_table(store, player, records=[record(player, "daily", score, first_try_only=True)])
    ann = store.players.identify("old")
    store.players.follow_link(store.players.new_link(ann, 60), "new")
    kept = [(each.category, each.score) for each in store.records.recent(ann, "nim")]
    assert kept == [(LATER_TRY, None), ("daily", 16)]


def test_a_link_expires(store):
    assert not store.players.follow_link(store.players.new_link("ann", -1), "cookie")


def test_deleting_a_player_leaves_no_trace_but_keeps_shared_games(store):
    alone = new_table(store, "zelda", records=[record("zelda")], blobs={"replay": b"x"})
    shared = new_table(store, "zelda", "ben", records=[record("zelda"), record("ben")])
    store.designs.save("zelda", "deepwail", None, "Mine", {})
    store.players.remember_name("zelda", "Z")
    store.players.follow_link(store.players.new_link("zelda", 60), "cookie")
    store.players.delete("zelda")
    assert "zelda" not in everything(store)
    assert alone.id not in everything(store)
    assert store.log.head(shared.id, "ben").players == {1: "ben"}
    assert store.records.best("ben", "nim", "wins")


def test_no_one_reads_or_edits_anothers_deck(store):
    deck = store.designs.save("ann", "deepwail", None, AWKWARD, {"cards": 1})
    assert store.designs.get("eve", "deepwail", deck) is None
    assert store.designs.save("eve", "deepwail", deck, "Mine now", {}) != deck
    assert not store.designs.delete("eve", "deepwail", deck)
    assert [(each.name, each.body) for each in store.designs.list("ann", "deepwail")] == [
        (AWKWARD, {"cards": 1})
    ]


def test_when_two_players_are_joined_all_their_browsers_stay_with_their_games(store):
    store.players.follow_link(store.players.new_link(store.players.identify("laptop"), 60), "phone")
    store.players.follow_link(store.players.new_link("ann", 60), "phone")
    assert store.players.identify("laptop") == store.players.identify("phone") == "ann"


def test_a_table_that_has_not_heard_of_a_deletion_cannot_bring_the_player_back(store):
    head = new_table(store, "ben", "zelda")
    store.players.delete("zelda")
    for late in (commit("won", records=[record("zelda")]), commit("sat", players=head.players)):
        with pytest.raises(Conflict):
            store.log.append(head, late)
    assert "zelda" not in everything(store)
