"""Exporting from a SQLite file that is damaged, read-only or old."""

import gzip
import os
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from manors.storage import Damaged, Pruned, Unavailable, open_store
from manors.storage.archive import export_from, import_all
from manors.storage.store import database_url
from tests.storage.samples import commit, new_table, record

GAMES, PAGE = 60, 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a database in which most tables have several pages."""
    folder = tmp_path_factory.mktemp("sound")
    with closing(open_store(folder)) as store:
        for score in range(GAMES):
            head = new_table(store, "ann", records=[record("ann", score=score)])
            store.log.append(head, commit(*["a move"] * 9, blobs={"replay": bytes(5000 * (score < 3))}))
        store.designs.save("ann", "deepwail", None, "Deck", {})
    return (folder / "manors.db").read_bytes()


def home_with(folder, data):
    folder.mkdir()
    (folder / "manors.db").write_bytes(data)
    return folder


def zeroed(data, page):
    return data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :]


def without_a_page_of_events(data):
    leaves = [start for start in range(0, len(data), PAGE) if b"a move" in data[start : start + PAGE]]
    start = leaves[len(leaves) // 2]
    assert data[start] == 13  # A leaf of a table.
    return zeroed(data, start // PAGE + 1)


def test_one_bad_page_of_events_costs_only_its_games_and_none_of_the_scores(sound, tmp_path, run_cli):
    data, file = without_a_page_of_events(sound), tmp_path / "games.manors"
    run_cli("export", file, "--data-dir", home_with(tmp_path / "before", sound))
    whole, home = file.read_bytes(), home_with(tmp_path / "home", data)
    for _night in range(2):
        code, said, _ = run_cli("export", file, "--data-dir", home)
    assert (home / "manors.db").read_bytes() == data
    assert (tmp_path / "games.manors.before-damage").read_bytes() == whole

    with closing(open_store(home)) as store, closing(open_store(tmp_path / "new")) as copy:
        import_all(copy.database, file)
        scores, damaged = store.records.recent("ann", "nim"), 0
        assert len(copy.records.recent("ann", "nim")) == len(scores) == GAMES
        for table_id in (each.table_id for each in scores):
            try:
                log = store.log.read(table_id)
            except Damaged:
                damaged += 1
                with pytest.raises(Pruned):
                    copy.log.read(table_id)
            else:
                assert copy.log.read(table_id) == log
        assert 0 < damaged < 8
        assert code == 0
        assert f"Exported {GAMES - damaged} games and 1 deck" in said
        assert f"damaged: {damaged} games." in said
        restored = import_all(copy.database, tmp_path / "games.manors.before-damage")
        assert restored["game"] == damaged


def test_whichever_page_is_bad_each_game_is_exported_or_counted(sound, tmp_path, monkeypatch):
    monkeypatch.setattr("manors.storage.salvage._MOST_ROWS_SKIPPED", 1000)
    last = len(sound) // PAGE
    with closing(sqlite3.connect(":memory:")) as memory:
        memory.deserialize(sound[:18] + b"\1\1" + sound[20:])
        roots = dict(memory.execute("SELECT name, rootpage FROM sqlite_master"))
    names = ["tables", "members", "records", "decks", "alembic_version", "sqlite_autoindex_events_1"]
    files = {name: zeroed(sound, roots[name]) for name in names}
    files |= {str(page): zeroed(sound, page) for page in range(last, last - 30, -4)}
    files["cut short"] = sound[: -2 * PAGE]
    for name, data in files.items():
        done = export_from(database_url(home_with(tmp_path / name, data), None), tmp_path / name / "export")
        assert done.counts["game"] + done.lost["game"] == GAMES, name
        assert done.counts["deck"] + done.lost["deck"] == 1, name
        assert (done.lost["score"] == GAMES) == (name == "records"), name
        if name == "tables":
            assert done.counts["scores"] == GAMES
        elif name in names:
            assert done.counts["game"] == GAMES, name
        else:
            assert done.counts["game"] > GAMES / 2, name


def test_a_file_that_is_no_database_is_named(tmp_path, run_cli):
    home = home_with(tmp_path / "home", b"Not a database. " * 500)
    code, _, error = run_cli("export", tmp_path / "export", "--data-dir", home)
    assert code == 2
    assert "manors.db is not a database" in error
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_an_outage_is_not_called_damage(tmp_path):
    with closing(open_store(tmp_path)) as store, pytest.raises(Unavailable, match="full"):  # noqa: PT012
        with store.database.reading() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        new_table(store, "ann", blobs={"replay": bytes(100_000)})


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes someone else meanwhile."""
    user = os.geteuid()
    for path in [*folder.iterdir(), folder]:
        path.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@pytest.mark.parametrize("state", ["closed", "killed", "released"])
def test_a_read_only_folder_is_exported(state, sound, tmp_path, run_cli):
    if os.name == "nt":
        pytest.skip("Windows has no read-only folders of this kind")
    released = Path(__file__).parents[1] / "fixtures" / "storage" / "0.1.0" / "manors.db.gz"
    data = gzip.decompress(released.read_bytes()) if state == "released" else sound
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        home = home_with(Path(name, "50% ö?"), data)
        if state == "killed":  # The last game is only in the write-ahead log.
            with closing(open_store(home_with(tmp_path / "live", data))) as store:
                new_table(store, "ann")
                (home / "manors.db-wal").write_bytes((tmp_path / "live" / "manors.db-wal").read_bytes())
        run_cli("export", tmp_path / "export", "--data-dir", tmp_path)  # Imports all that it needs.
        with read_only(home):
            code, said, error = run_cli("export", Path(name, "export"), "--data-dir", home)
    assert code == 0, error
    assert f"Exported {({'closed': GAMES, 'killed': GAMES + 1, 'released': 2})[state]} games" in said
