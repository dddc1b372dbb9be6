import gzip
from contextlib import closing

import pytest
from sqlalchemy import select, text

from manors.storage import StorageError, open_store
from manors.storage.archive import export_all, import_all
from manors.storage.records import LATER_TRY
from manors.storage.schema import metadata
from tests.storage.samples import AWKWARD, commit, new_table, record


def contents(store):
    with store.database.reading() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(select(table))))
            for table in metadata.sorted_tables
        }


@pytest.fixture
def source(tmp_path):
    with closing(open_store(tmp_path / "source")) as source:
        source.head = new_table(
            source, "ann", "ben", records=[record("ann")], blobs={"replay": bytes(range(256))}
        )
        source.deck = source.designs.save("ann", "deepwail", None, AWKWARD, {"name": AWKWARD})
        source.players.remember_name("ann", AWKWARD)
        source.players.follow_link(source.players.new_link("ann", 60), "cookie")
        yield source


@pytest.fixture
def file(source, tmp_path):
    export_all(source.database, tmp_path / "export")
    return tmp_path / "export"


def test_everything_crosses_and_a_second_import_changes_nothing(source, file, store, tmp_path):
    assert import_all(store.database, file) == {"game": 1, "deck": 1, "player": 1, "browser": 1}
    assert contents(store) == contents(source)
    assert import_all(store.database, file) == {"same": 4}
    assert contents(store) == contents(source)
    export_all(store.database, tmp_path / "back")
    assert gzip.decompress((tmp_path / "back").read_bytes()) == gzip.decompress(file.read_bytes())


def test_a_later_export_carries_a_game_on_but_never_rewrites_one(source, file, store, tmp_path):
    import_all(store.database, file)
    source.log.append(source.head, commit("later"))
    source.designs.save("ann", "deepwail", source.deck, "Edited", {})
    export_all(source.database, tmp_path / "later")
    import_all(store.database, tmp_path / "later")
    import_all(store.database, file)
    assert contents(store) == contents(source)

    for each, words in ((source, "there"), (store, "here")):
        each.log.append(each.log.head(source.head.id, "ann"), commit(words))
    export_all(source.database, file)
    before = contents(store)
    assert import_all(store.database, file)["diverged"] == 1
    assert contents(store) == before


def test_an_imported_first_try_that_comes_second_stays_listed(source, store, tmp_path):
    for each, score in ((store, 16), (source, 21)):
        new_table(each, "bo", records=[record("bo", "daily", score, first_try_only=True)])
    export_all(source.database, tmp_path / "export")
    import_all(store.database, tmp_path / "export")
    kept = {(each.category, each.score) for each in store.records.recent("bo", "nim")}
    assert kept == {("daily", 16), (LATER_TRY, None)}


def edited(old, new):
    return lambda data: gzip.compress(gzip.decompress(data).replace(old, new))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a file from"),
        (lambda data: b"PK\x03\x04", "not a whole file"),
        (lambda data: data[:-20], "cut short"),
        (lambda data: data[:-8] + bytes(8), "not a whole file"),
        (lambda data: gzip.compress(gzip.decompress(data).rsplit(b"\n", 2)[0]), "cut short"),
        (edited(b'"version": 4}', b'"version": 5}'), "newer release"),
        (edited(b'"seq":1', b'"seq":2'), "line 5.*events are missing"),
        (edited(b'"seat":1', b'"seat":0'), "contradicts itself"),
    ],
)
def test_a_bad_file_changes_nothing(file, store, spoil, cause):
    before = contents(store)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(StorageError, match=cause):
        import_all(store.database, file)
    assert contents(store) == before


def test_a_damaged_game_is_left_out_of_an_export_and_counted(store, tmp_path):
    new_table(store, "ann")
    with store.database.writing() as connection:
        connection.execute(text("UPDATE events SET body = '{'"))
    new_table(store, "ben")
    done = export_all(store.database, tmp_path / "export")
    assert (done.counts, done.lost) == ({"game": 1}, {"game": 1})


def test_a_game_that_is_damaged_here_does_not_stop_an_import(file, store):
    import_all(store.database, file)
    with store.database.writing() as connection:
        connection.execute(text("UPDATE events SET body = '{'"))
    assert import_all(store.database, file) == {"diverged": 1, "same": 3}
