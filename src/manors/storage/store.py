"""One database, and the parts that read and write it."""

import secrets
from pathlib import Path

from sqlalchemy import URL, exc, make_url, select

from manors.storage.challenges import Challenges
from manors.storage.database import Database
from manors.storage.designs import Designs
from manors.storage.errors import StorageError
from manors.storage.leases import Leases
from manors.storage.log import Log
from manors.storage.migrate import migrate
from manors.storage.pictures import Pictures
from manors.storage.players import Players
from manors.storage.records import Records
from manors.storage.schema import installation, new_id
from manors.storage.shares import Shares


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.log = Log(database)
        self.records = Records(database)
        self.challenges = Challenges(database)
        self.shares = Shares(database)
        self.designs = Designs(database)
        self.pictures = Pictures(database)
        self.players = Players(database)
        self.leases = Leases(database)
        self._secret: bytes | None = None

    def secret(self) -> bytes:
        """Random bytes that every node of this installation shares, and no player sees."""
        if self._secret is None:
            new = self.database.insert(installation).values(key="secret", value=secrets.token_bytes(32))
            with self.database.writing() as connection:
                connection.execute(new.on_conflict_do_nothing())
                stored = select(installation.c.value).where(installation.c.key == "secret")
                secret = connection.execute(stored).scalar_one()
            self._secret = bytes(secret)
        return self._secret

    def check(self) -> None:
        """Raise `Unavailable` unless the database answers."""
        with self.database.reading() as connection:
            connection.execute(select(installation.c.key).limit(1))

    def close(self) -> None:
        self.database.close()


def open_store(data_dir: Path, url: str | None = None) -> Store:
    """Open the database, making or upgrading it if need be. Raises `StorageError`."""
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not tempfile, which on Windows tries a locked folder for ever.
        probe = data_dir / f".probe-{new_id()}"
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise StorageError(
            f"cannot write to the data folder {data_dir} ({error.strerror}). Choose another with --data-dir."
        ) from error
    return Store(open_database(database_url(data_dir, url)))


def open_database(url: URL) -> Database:
    database = Database(url)
    try:
        migrate(database)
    except StorageError as error:
        database.close()
        name = database.url.set(query={}).render_as_string() if database.is_shared else database.url.database
        raise StorageError(f"cannot open the database {name}: {error}") from error
    return database


def database_url(data_dir: Path, text: str | None) -> URL:
    if not text:
        return URL.create("sqlite", database=str(data_dir / "manors.db"))
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database and url.database != ":memory:":
        return url
    raise StorageError("--db must look like postgresql://user:password@host/name or sqlite:///file.db")
