"""Bringing a database up to this release, and leaving a newer one alone."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect

from manors.storage.database import Database
from manors.storage.errors import StorageError

SCRIPTS = Path(__file__).with_name("migrations")


def migrate(database: Database, scripts: Path = SCRIPTS) -> None:
    known = _known_revisions(scripts)
    with database.reading() as connection:
        revision = _revision(connection)
    if revision is not None and revision not in known:
        raise StorageError(
            f"it was written by a newer release of Manors (schema {revision}, and this one knows {known[-1]})"
        )
    if revision == known[-1]:
        return
    if not database.is_shared:
        _prepare_sqlite(Path(database.url.database or ""), revision)
    _upgrade(database, scripts)


def is_current(database: Database) -> bool:
    with database.reading() as connection:
        return _revision(connection) == _known_revisions(SCRIPTS)[-1]


def _known_revisions(scripts: Path) -> list[str]:
    """From the file names, so that an ordinary start need not import Alembic."""
    return sorted(path.name.partition("_")[0] for path in (scripts / "versions").glob("[0-9]*.py"))


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _prepare_sqlite(path: Path, revision: str | None) -> None:
    try:
        with closing(sqlite3.connect(path)) as source:
            source.execute("PRAGMA journal_mode = WAL")
            if revision is not None:
                with closing(sqlite3.connect(f"{path}.schema-{revision}.backup")) as backup:
                    source.backup(backup)
    except sqlite3.Error as error:
        raise StorageError(f"it could not be made ready for an upgrade ({error})") from error


def _upgrade(database: Database, scripts: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    with database.migrating() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
