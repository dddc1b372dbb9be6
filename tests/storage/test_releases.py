"""What real play has stored opens whole: in the other database, and in every later release."""

import gzip
import json
from contextlib import closing
from pathlib import Path

import pytest

from manors.storage import open_store
from manors.storage.archive import import_all
from tests.storage.furnished import findings, furnish
from tests.support.server import running_server

each_release = pytest.mark.parametrize(
    "samples",
    sorted((Path(__file__).parents[1] / "fixtures" / "storage").iterdir()),
    ids=lambda path: path.name,
)


def test_real_games_records_decks_and_replays_go_from_sqlite_to_postgresql(tmp_path, postgres, run_cli):
    home, file, url = tmp_path / "home", tmp_path / "games.manors", postgres.new_database()
    with running_server(home) as server:
        furnish(server)
        assert "2 games and 1 deck" in run_cli("export", file, "--data-dir", home)[1]
    assert "2 games and 1 deck" in run_cli("import", file, "--data-dir", tmp_path, "--db", url)[1]
    with closing(open_store(home)) as source, closing(open_store(tmp_path, url)) as copy:
        assert findings(copy, tmp_path) == findings(source, home)


@each_release
def test_a_releases_database_opens_whole(samples, tmp_path):
    (tmp_path / "manors.db").write_bytes(gzip.decompress((samples / "manors.db.gz").read_bytes()))
    with closing(open_store(tmp_path)) as store:
        assert findings(store, tmp_path) == json.loads((samples / "findings.json").read_bytes())


@each_release
def test_a_releases_export_opens_whole(samples, store, tmp_path):
    import_all(store.database, samples / "games.manors")
    assert findings(store, tmp_path) == json.loads((samples / "findings.json").read_bytes())
