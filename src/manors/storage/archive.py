"""All that players have stored, as one file: gzipped JSON, an entry a line, between a header and a count."""

import gzip
import json
import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, Table, exc, select

from manors.storage import schema
from manors.storage.database import Database
from manors.storage.entries import ENTRY, Deck, End, Entry, Game
from manors.storage.errors import StorageError
from manors.storage.records import add_record

FORMAT = "manors-export"
VERSION = 1

_LONGEST_LINE = 200_000_000
_SIMPLE = {"player": schema.players, "browser": schema.browsers, "deck": schema.decks}
_PARTS = {name: schema.metadata.tables[name] for name in ("events", "seats", "members", "records", "blobs")}


def export_all(database: Database, path: Path) -> Counter[str]:
    """Write one moment's contents, and count them by kind. An old file is replaced only by a whole one."""
    counts: Counter[str] = Counter()
    with database.reading() as connection, _replacing(path) as file:
        database.take_your_time(connection)
        file.write(json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n")
        for kind, read in _entries(connection):
            try:
                line = ENTRY.dump_json(ENTRY.validate_python(read()))
            except ValueError:
                counts["damaged"] += 1
                continue
            file.write(line + b"\n")
            counts[kind] += 1
        if path.is_file() and path.stat().st_size and not (counts["game"] or counts["deck"]):
            raise StorageError(
                f"there is no game or deck to export, so {path} was kept. Check --data-dir and --db."
            )
        file.write(ENTRY.dump_json(End(kind="end", entries=counts.total() - counts["damaged"])) + b"\n")
    return counts


def import_all(database: Database, path: Path) -> Counter[str]:
    """Add what is new in a file, in one transaction. Counts by kind, and as "same" and "diverged"."""
    for _ in _read(path):  # Check it all first, so that a bad file never holds the write lock.
        pass
    counts: Counter[str] = Counter()
    try:
        with database.writing() as connection:
            database.take_your_time(connection)
            for entry in _read(path):
                counts[_add(database, connection, entry)] += 1
    except (exc.IntegrityError, exc.DataError) as error:
        raise StorageError(f"{path} contradicts itself ({str(error.orig).splitlines()[0]}).") from error
    return counts


@contextmanager
def _replacing(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        draft = path.parent / f".manors-export-{schema.new_id()}"
        draft.touch(0o600, exist_ok=False)  # It holds the seeds of unfinished games.
        try:
            with draft.open("wb") as raw:
                with gzip.GzipFile("", "wb", 6, raw) as file:
                    yield file
                raw.flush()
                os.fsync(raw.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"cannot write {path} ({error.strerror}).") from error


def _rows(connection: Connection, table: Table, **where: Any) -> list[dict[str, Any]]:
    query = select(table).filter_by(**where).order_by(*table.primary_key)
    return [
        {key: value for key, value in row.items() if key != "table_id"}
        for row in connection.execute(query).mappings()
    ]


def _entries(connection: Connection) -> Iterator[tuple[str, Callable[[], dict[str, Any]]]]:
    """Each entry is read when it is asked for, so that a damaged one fails alone."""
    for kind, table in {**_SIMPLE, "game": schema.tables}.items():
        [key] = table.primary_key
        for value in connection.scalars(select(key).order_by(key)).all():
            yield kind, partial(_entry, connection, kind, table, {key.name: value})


def _entry(connection: Connection, kind: str, table: Table, key: dict[str, str]) -> dict[str, Any]:
    [entry] = _rows(connection, table, **key)
    if kind == "game":
        del entry["code"], entry["last_seq"]  # A code belongs to its server.
        entry |= {name: _rows(connection, part, table_id=entry["id"]) for name, part in _PARTS.items()}
    return {"kind": kind, **entry}


def _read(path: Path) -> Iterator[Entry]:
    try:
        with gzip.open(path) as file:
            _check_header(file.readline(200), path)
            yield from _read_entries(file, path)
    except gzip.BadGzipFile as error:
        raise StorageError(f"{path} is not a whole file from `manors export`.") from error
    except (EOFError, zlib.error) as error:
        raise StorageError(f"{path} is cut short or damaged.") from error
    except OSError as error:
        raise StorageError(f"cannot read {path} ({error.strerror}).") from error


def _check_header(line: bytes, path: Path) -> None:
    try:
        header = json.loads(line)
        is_ours, is_newer = header["format"] == FORMAT, header["version"] > VERSION
    except (ValueError, KeyError, TypeError):
        is_ours = is_newer = False
    if not is_ours:
        raise StorageError(f"{path} is not a file from `manors export`.")
    if is_newer:
        raise StorageError(f"{path} was written by a newer release of Manors.")


def _read_entries(file: gzip.GzipFile, path: Path) -> Iterator[Entry]:
    for count, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b"")):
        try:
            entry = ENTRY.validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            place = "".join(f"{part}: " for part in first["loc"])
            raise StorageError(
                f"{path} is damaged at line {count + 2} ({place}{first['msg'][:200]})."
            ) from None
        if not isinstance(entry, End):
            yield entry
        elif entry.entries == count and not file.read(1):  # Reading to the end checks gzip's own sum.
            return
        else:
            raise StorageError(
                f"{path} is damaged: it does not hold the {entry.entries} entries that it says."
            )
    raise StorageError(f"{path} is cut short.")


def _add(database: Database, connection: Connection, entry: Entry) -> str:
    if isinstance(entry, Game):
        return _add_game(database, connection, entry)
    table = _SIMPLE[entry.kind]
    row = entry.model_dump(exclude={"kind"})
    new = database.insert(table).values(row)
    if isinstance(entry, Deck):
        is_later = (table.c.updated_at < entry.updated_at) & (table.c.player_id == entry.player_id)
        new = new.on_conflict_do_update(index_elements=["id"], set_=row, where=is_later)
    else:
        new = new.on_conflict_do_nothing()
    return entry.kind if connection.execute(new.returning(*table.primary_key)).first() else "same"


def _add_game(database: Database, connection: Connection, game: Game) -> str:
    """A game that is here already is replaced only by a longer telling of the same history."""
    whole = game.model_dump()
    try:
        here = _rows(connection, schema.events, table_id=game.id)
    except ValueError:  # Damaged, so nothing shows that the file has all of it.
        return "diverged"
    shared = min(len(here), len(game.events))
    if here[:shared] != whole["events"][:shared]:
        return "diverged"
    if len(here) >= len(game.events):
        return "same"
    row = {key: value for key, value in whole.items() if key in schema.tables.c}
    row["last_seq"] = len(game.events)
    connection.execute(
        database.insert(schema.tables).values(row).on_conflict_do_update(index_elements=["id"], set_=row)
    )
    for name, part in _PARTS.items():
        if here:
            connection.execute(part.delete().where(part.c.table_id == game.id))
        rows = [{"table_id": game.id, **each} for each in whole[name]]
        if part is schema.records:
            for row in rows:
                add_record(database, connection, row)
        elif rows:
            connection.execute(part.insert(), rows)
    return "game"
