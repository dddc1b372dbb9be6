"""Reading a SQLite file without writing to it, even if it is damaged, read-only or from an older release."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL

from manors.storage.database import Database, is_corruption, storage_error
from manors.storage.errors import StorageError, Unavailable
from manors.storage.migrate import is_current, migrate

Row = tuple[Any, ...]

_MOST_ROWS_SKIPPED = 100_000  # Where a table's end cannot be read either, the search stops after so many.


def _read_only(path: Path) -> Database:
    uri = path.resolve().as_uri()
    return Database(URL.create("sqlite", database=uri, query={"mode": "ro", "uri": "true"}))


@contextmanager
def opened_as_it_is(path: Path) -> Iterator[Database | None]:
    """None if it cannot be read where it stands. Raises `Damaged`."""
    with closing(_read_only(path)) as database:
        try:
            is_usable = is_current(database)
        except Unavailable:
            is_usable = False
        yield database if is_usable else None


@contextmanager
def salvaged(path: Path, scratch: Path) -> Iterator[tuple[Database, Counter[str]]]:
    """A sound and up-to-date copy of every row that can be read, and how many each table has lost."""
    copy, lost = scratch / "salvaged.db", Counter[str]()
    try:
        if path.exists():
            with closing(_connect(path, scratch)) as source, closing(sqlite3.connect(copy)) as target:
                lost = _copy_rows(source, target)
    except sqlite3.Error as error:
        if is_corruption(error):
            raise StorageError(f"{path} is not a database, or is too damaged to read ({error}).") from error
        raise storage_error(error) from error
    except OSError as error:
        raise StorageError(f"cannot copy {path} ({error.strerror}).") from error
    with closing(Database(URL.create("sqlite", database=str(copy)))) as database:
        if not lost["alembic_version"]:
            migrate(database)
        yield database, lost


def _connect(path: Path, scratch: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    try:
        connection.execute("PRAGMA writable_schema = ON")  # Lets a file that is cut short be opened.
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.Error as error:
        connection.close()
        if is_corruption(error) or path.parent == scratch:
            raise
        # Even a reader makes files beside the database, which a read-only folder does not allow.
        shutil.copyfile(path, scratch / "source.db")
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", scratch / "source.db-wal")
        return _connect(scratch / "source.db", scratch)
    return connection


def _copy_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> Counter[str]:
    target.execute("PRAGMA synchronous = OFF")
    lost = Counter[str]()
    parts = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY type DESC"
    for kind, name, definition in source.execute(parts).fetchall():
        target.execute(definition)
        if kind != "table":
            continue
        columns = target.execute("SELECT name, pk FROM pragma_table_info(?)", [name]).fetchall()
        marks = ", ".join("?" * len(columns))
        target.executemany(f'INSERT OR IGNORE INTO "{name}" VALUES ({marks})', _readable_rows(source, name))
        # The index of the primary key stands on other pages, and so still knows the rows that are gone.
        key = ", ".join(f'"{column}"' for column, place in sorted(columns, key=lambda each: each[1]) if place)
        same = " AND ".join(f"{column} = ?" for column in key.split(", "))
        with _until_corruption():
            for values in source.execute(f'SELECT {key} FROM "{name}" ORDER BY {key}') if key else ():
                if not target.execute(f'SELECT 1 FROM "{name}" WHERE {same}', values).fetchone():
                    lost[name] += 1
                    _rebuild(target, name, values)
    target.commit()
    return lost


def _rebuild(target: sqlite3.Connection, table: str, key: Row) -> None:
    """Stand in for a lost row on which readable ones depend."""
    if table == "members":
        target.execute("INSERT INTO members (table_id, player_id, unfinished) VALUES (?, ?, 0)", key)
    elif table == "tables":  # No log has this length, so only the game's scores will be exported.
        columns = "id, game, secret, summary, last_seq, updated_at"
        target.execute(f"INSERT INTO tables ({columns}) VALUES (?, '', x'', '{{}}', -1, 0)", key)


def _readable_rows(source: sqlite3.Connection, table: str) -> Iterator[Row]:
    """In order of rowid. Past a bad page, each next rowid is tried until one lies on a good page."""
    query = f'SELECT rowid, * FROM "{table}" WHERE rowid >= ? ORDER BY rowid LIMIT 1'
    highest, last_read, start = 0, 0, 1
    with _until_corruption():
        highest = source.execute(f'SELECT max(rowid) FROM "{table}"').fetchone()[0] or 0
    while start <= (highest or last_read + _MOST_ROWS_SKIPPED):
        found = []
        with _until_corruption():
            # Asking for more would lose a good row to a bad one after it, as the driver reads ahead.
            if not (found := source.execute(query, [start]).fetchall()):
                return
        for rowid, *row in found:
            start = last_read = max(rowid, start)
            yield tuple(row)
        start += 1


@contextmanager
def _until_corruption() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if not is_corruption(error):
            raise
