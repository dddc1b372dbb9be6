import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from manors.storage import StorageError, open_store
from manors.storage.migrate import SCRIPTS, migrate
from manors.storage.schema import metadata
from tests.storage.samples import new_table

NEXT = """
from alembic import op
revision, down_revision = "9999", "{last}"
def upgrade():
    op.execute("CREATE TABLE later (id INTEGER)")
    {statement}
"""


def next_release(tmp_path, statement):
    scripts = shutil.copytree(SCRIPTS, tmp_path / "100% later")
    last = max(path.name[:4] for path in (scripts / "versions").glob("*.py"))
    (scripts / "versions" / "9999_later.py").write_text(NEXT.format(last=last, statement=statement))
    return scripts


def test_the_migrations_make_todays_schema(store):
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_from_a_newer_release_is_refused_untouched(store, tmp_path, database_url):
    migrate(store.database, next_release(tmp_path, "pass"))
    store.close()
    files = {path: path.read_bytes() for path in tmp_path.glob("*.db*")}
    with pytest.raises(StorageError, match="newer release"):
        open_store(tmp_path, database_url)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.db*")} == files


def test_a_migration_that_fails_changes_nothing(store, tmp_path):
    with pytest.raises(StorageError):
        migrate(store.database, next_release(tmp_path, "op.execute('SELECT nothing FROM nowhere')"))
    with store.database.reading() as connection:
        assert not inspect(connection).has_table("later")


def test_sqlite_is_backed_up_before_a_migration(tmp_path):
    with closing(open_store(tmp_path)) as store:
        head = new_table(store, "ann")
        migrate(store.database, next_release(tmp_path, "op.execute('DELETE FROM tables')"))
    [backup] = tmp_path.glob("*.backup")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT id FROM tables").fetchall() == [(head.id,)]


def test_a_migration_that_rebuilds_a_table_keeps_the_rows_that_refer_to_it(tmp_path):
    rebuild = "with op.batch_alter_table('tables', recreate='always'): pass"
    with closing(open_store(tmp_path)) as store:
        head = new_table(store, "ann")
        migrate(store.database, next_release(tmp_path, rebuild))
        assert len(store.log.read(head.id)[1]) == 1
        with store.database.reading() as connection:
            assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1


def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"SQLite 3\.35"):
        open_store(tmp_path)
