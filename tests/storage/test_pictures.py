import gzip
from contextlib import closing
from pathlib import Path

import pytest

from manors.adapters.deepwail.own_pictures import with_pictures
from manors.adapters.deepwail.saved_decks import find_deck
from manors.deepwail.decks.pictures import name_of
from manors.storage import StorageError, open_store
from manors.storage.archive import export_all, import_all
from manors.storage.pruning import free_pictures, plan_pruning, prune
from tests.storage.samples import commit, new_table
from tests.support.pictures import QUARTERS, opened, quarters

FILES = {name_of(data): data for data in (b"in a deck", b"in a game", b"in a draft")}
IN_DECK, IN_GAME, IN_DRAFT = FILES


def furnish(store):
    assert store.pictures.add("ann", FILES, 100)
    deck = store.designs.save("ann", "deepwail", None, "Deck", {"cards": [IN_DECK, IN_GAME]})
    store.log.append(new_table(store, "ann", "ben"), commit(IN_GAME))
    return store.designs.save("ann", "deepwail", deck, "Deck", {"cards": [IN_DECK]})


def kept(store):
    return set(store.pictures.read(FILES))


def after_pruning(store, days):
    plan = plan_pruning(store.database, days, lambda game, category: None)
    prune(store.database, plan)
    free_pictures(store.database, plan)
    return kept(store)


def test_pruning_frees_what_no_deck_game_or_recent_draft_uses(store):
    deck = furnish(store)
    assert after_pruning(store, 1) == set(FILES)
    assert after_pruning(store, -1) == {IN_DECK}
    store.designs.delete("ann", "deepwail", deck)
    assert after_pruning(store, 1) == set()


def test_deleting_a_player_frees_what_nobody_else_uses(store):
    furnish(store)
    store.pictures.add("cy", {IN_DRAFT: FILES[IN_DRAFT]}, 100)
    store.players.follow_link(store.players.new_link("cy", 60), "cookie")
    for player, left in (("ann", {IN_GAME, IN_DRAFT}), ("ben", {IN_DRAFT}), ("cy", set())):
        store.players.delete(player)
        assert kept(store) == left


def test_uploads_follow_a_browser_that_joins_another_player(store):
    for player in ("ann", store.players.identify("cookie")):
        store.pictures.add(player, FILES, 100)
    store.players.follow_link(store.players.new_link("ann", 60), "cookie")
    store.players.delete("ann")
    assert kept(store) == set()


def test_a_players_total_counts_each_picture_once_and_a_deleted_deck_makes_room(store):
    deck, new = furnish(store), {name_of(b"ten bytes."): b"ten bytes."}
    assert store.pictures.add("ann", {IN_DECK: FILES[IN_DECK]}, 0)
    store.designs.save("ann", "deepwail", deck, "Deck", {"cards": [IN_DECK]})
    assert not store.pictures.add("ann", new, 28)
    assert store.pictures.missing([*new, IN_DECK, "\0"]) == {*new, "\0"}
    store.designs.delete("ann", "deepwail", deck)
    assert store.pictures.add("ann", new, 20)


def test_pictures_and_their_uses_cross_in_an_export(store, tmp_path):
    file = tmp_path / "export"
    with closing(open_store(tmp_path / "source")) as source:
        furnish(source)
        export_all(source.database, file)
    assert import_all(store.database, file)["picture"] == 3
    assert store.pictures.read(FILES) == FILES
    assert after_pruning(store, 1) == {IN_DECK, IN_GAME}
    file.write_bytes(gzip.compress(gzip.decompress(file.read_bytes()).replace(b"aW4gYSBkZWNr", b"AAAA")))
    with pytest.raises(StorageError, match="not the one that its name says"):
        import_all(store.database, file)


def test_the_third_version_of_the_export_and_of_a_deck_opens(store):
    import_all(store.database, Path(__file__).parents[1] / "fixtures" / "exports" / "version-3.manors")
    [stored] = store.designs.list("local", "deepwail")
    deck = with_pictures(store, find_deck(store, "local", stored.id))
    assert (stored.body["version"], stored.body["deck"]) == (3, deck.to_dict())
    assert (deck.look.location, deck.locations[0].bonus, len(deck.pictures)) == ("#ffee00", 3, 3)
    assert quarters(opened(deck.pictures[deck.locations[0].art])) == QUARTERS
