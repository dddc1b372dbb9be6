"""Connections and transactions, and the few things that SQLite and PostgreSQL do differently."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeVar

from sqlalchemy import (
    URL,
    ColumnElement,
    Connection,
    Double,
    Engine,
    Select,
    Table,
    cast,
    create_engine,
    event,
    exc,
    func,
)
from sqlalchemy.dialects import postgresql, sqlite

from manors.storage.errors import Damaged, StorageError, Unavailable

Value = TypeVar("Value")

# The server ends the transaction of a frozen node, which frees its locks before its leases run out.
_POSTGRES_OPTIONS = "-c idle_in_transaction_session_timeout=3s -c statement_timeout=10s"
_SQLITE_CORRUPTION = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRES_CORRUPTION = ("XX001", "XX002")
_MIGRATION_LOCK = 0x4D414E4F


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_shared = url.get_backend_name() == "postgresql"
        # Writers queue on a lock, because SQLite's own waiting is a sleep of up to 100 ms.
        self._writing: AbstractContextManager[Any] = nullcontext() if self.is_shared else threading.Lock()
        self.engine = _postgres_engine(url) if self.is_shared else _sqlite_engine(url)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Statements that all see the database as it was at one moment."""
        with _translated_errors(), self.engine.connect() as connection:
            if self.is_shared:
                connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: on disk when the block ends, or not there at all."""
        with _translated_errors(), self._writing, self.engine.begin() as connection:
            if not self.is_shared:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextmanager
    def migrating(self) -> Iterator[Connection]:
        """One transaction, with no time limit, that may change the schema."""
        try:
            with _translated_errors(), self.engine.begin() as connection:
                self.lift_time_limits(connection)
                if self.is_shared:  # Nodes that start together take turns.
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
                else:  # SQLite alters a table by dropping it for a copy, which would cascade to every game.
                    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        finally:
            self.engine.dispose()  # So that no connection lives on without its foreign keys.

    def value(self, query: Select[Value]) -> Value | None:
        with self.reading() as connection:
            return connection.scalar(query)

    def lift_time_limits(self, connection: Connection) -> None:
        """For a long transaction, such as a migration or an export."""
        if self.is_shared:
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")

    def insert(self, table: Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that knows ON CONFLICT."""
        return postgresql.insert(table) if self.is_shared else sqlite.insert(table)

    def clock(self) -> ColumnElement[float]:
        """Seconds since the epoch by the database's clock, the only one that nodes share."""
        if self.is_shared:
            return cast(func.extract("epoch", func.clock_timestamp()), Double)
        return cast((func.julianday("now") - 2440587.5) * 86400, Double)

    def size(self) -> int:
        """Bytes on disk."""
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        query = "SELECT pg_database_size(current_database())" if self.is_shared else pages
        with self.reading() as connection:
            return int(connection.exec_driver_sql(query).scalar_one())

    def compact(self) -> None:
        """Give the space of deleted rows back to the system. Writers wait meanwhile."""
        postgres = [
            "SET statement_timeout = 0",
            "VACUUM FULL events, blobs, pictures",
            "RESET statement_timeout",
        ]
        with _translated_errors(), self._writing, self.engine.connect() as connection:
            if self.is_shared:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            for statement in postgres if self.is_shared else ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"]:
                connection.exec_driver_sql(statement)

    def close(self) -> None:
        self.engine.dispose()


def _postgres_engine(url: URL) -> Engine:
    options = " ".join([*url.normalized_query.get("options", ()), _POSTGRES_OPTIONS])
    connect = {"connect_timeout": 3, "tcp_user_timeout": 5000, "options": options}
    try:
        engine = create_engine(
            url, pool_size=10, pool_timeout=5, pool_pre_ping=True, connect_args=connect, hide_parameters=True
        )
    except ImportError:
        raise StorageError('PostgreSQL needs the extra "postgres": pip install ".[postgres]"') from None
    # Several rows go in one statement. psycopg would send them as a pipeline, and no time-out ends that.
    engine.dialect.use_insertmanyvalues_wo_returning = True
    return engine


def _sqlite_engine(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
        raise StorageError(
            f"Manors needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}."
        )
    connect = {"timeout": 5, "isolation_level": None}
    engine = create_engine(url, pool_size=10, connect_args=connect, hide_parameters=True)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
    connection.execute("PRAGMA secure_delete = FAST")


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.DataError):
        raise
    except exc.DBAPIError as error:
        raise storage_error(error.orig) from error
    except exc.TimeoutError as error:
        raise Unavailable("the database is too busy") from error


def storage_error(error: BaseException | None) -> StorageError:
    cause = str(error).strip().partition("\n")[0]
    if is_corruption(error):
        return Damaged(f"the database is damaged ({cause}). `manors export` saves what can still be read.")
    return Unavailable(cause)


def is_corruption(error: BaseException | None) -> bool:
    if isinstance(error, sqlite3.Error):
        # The driver's own errors have no code. One of them is for text that is not UTF-8.
        code = getattr(error, "sqlite_errorcode", None)
        return "decode" in str(error) if code is None else code & 0xFF in _SQLITE_CORRUPTION
    return getattr(error, "sqlstate", None) in _POSTGRES_CORRUPTION
