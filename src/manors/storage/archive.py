"""All that players have stored, as one file: gzipped JSON, an entry a line, between a header and a count."""

import gzip
import json
import os
import shutil
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from pydantic import ValidationError
from sqlalchemy import URL, Connection, Table, exc, exists, select

from manors.storage import schema
from manors.storage.database import Database
from manors.storage.entries import ENTRY, ChallengeEntry, DeckEntry, EndEntry, Entry, GameEntry
from manors.storage.errors import Damaged, StorageError
from manors.storage.pictures import note_challenge, note_deck, note_events
from manors.storage.records import add_record
from manors.storage.salvage import opened_as_it_is, salvaged
from manors.storage.store import open_database
from manors.storage.tries import ENDED_WITHOUT_RESULT, add_try, import_try

FORMAT = "manors-export"
VERSION = 4

_LONGEST_LINE = 200_000_000
_SIMPLE = {
    "player": schema.players,
    "browser": schema.browsers,
    "deck": schema.decks,
    "picture": schema.pictures,
    "preferences": schema.preferences,
    "challenge": schema.challenges,
}
_PARTS = {
    name: schema.metadata.tables[name]
    for name in ("events", "seats", "members", "records", "blobs", "tries", "shares")
}
# What a row of each table is to a host. A lost event or table is counted when its game is read.
_NOUNS = {"players": "player", "browsers": "browser", "decks": "deck", "pictures": "picture"}
_NOUNS |= {"seats": "seat", "records": "score", "blobs": "replay or review"}
_NOUNS |= {
    "challenges": "challenge",
    "tries": "board row",
    "shares": "shared link",
    "preferences": "preference",
}


@dataclass(frozen=True, slots=True)
class Exported:
    counts: Counter[str]  # By kind of entry. "scores" is a game of which nothing else is left.
    lost: Counter[str]  # What is damaged, by its noun.
    earlier: Path | None  # Where the file that stood in the way was put, if it may hold what is lost.


def export_from(url: URL, path: Path) -> Exported:
    """Export all that can be read. A SQLite file is never changed, not even upgraded."""
    if url.get_backend_name() != "sqlite":
        with closing(open_database(url)) as database:
            return export_all(database, path)
    source = Path(url.database or "")
    with suppress(Damaged), opened_as_it_is(source) as sound:
        if sound:
            return export_all(sound, path)
    with _scratch_beside(path) as scratch, salvaged(source, scratch) as (copy, lost_rows):
        return export_all(copy, path, +Counter({noun: lost_rows[name] for name, noun in _NOUNS.items()}))


def export_all(database: Database, path: Path, lost_already: Counter[str] | None = None) -> Exported:
    """Write one moment's contents. An old file is replaced only by a whole one."""
    counts, lost, earlier = Counter[str](), Counter(lost_already), None
    with database.reading() as connection, _scratch_beside(path) as scratch:
        database.lift_time_limits(connection)
        with _new_file(scratch / "export") as file:
            file.write(json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n")
            for entry in _readable_entries(connection, lost):
                file.write(ENTRY.dump_json(entry) + b"\n")
                counts[_kind(entry)] += 1
            file.write(ENTRY.dump_json(EndEntry(kind="end", entries=counts.total())) + b"\n")
        if path.is_file() and path.stat().st_size:
            if not (counts["game"] or counts["scores"] or counts["deck"] or counts["challenge"]):
                raise StorageError(
                    f"there is no game or deck to export, so {path} was kept. Check --data-dir and --db."
                )
            if lost:  # A nightly export must not write over the last one that has everything.
                earlier = path.with_name(f"{path.name}.before-damage")
                if not earlier.exists():
                    path.replace(earlier)
        (scratch / "export").replace(path)
    return Exported(counts, lost, earlier)


def import_all(database: Database, path: Path) -> Counter[str]:
    """Add what is new in a file, in one transaction. Counts by kind, and as "same" and "diverged"."""
    for _ in _read(path):  # Check it all first, so that a bad file never holds the write lock.
        pass
    counts: Counter[str] = Counter()
    try:
        with database.writing() as connection:
            database.lift_time_limits(connection)
            for entry in _read(path):
                counts[_add(database, connection, entry)] += 1
    except (exc.IntegrityError, exc.DataError) as error:
        raise StorageError(f"{path} contradicts itself ({str(error.orig).splitlines()[0]}).") from error
    return counts


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    # Not tempfile, which on Windows tries a locked folder for ever.
    folder = path.parent / f".manors-export-{schema.new_id()}"
    try:
        folder.mkdir(0o700)
        yield folder
    except OSError as error:
        raise StorageError(f"cannot write {path} ({error.strerror}).") from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _new_file(path: Path) -> Iterator[gzip.GzipFile]:
    path.touch(0o600)  # It holds the seeds of unfinished games.
    with path.open("wb") as raw:
        with gzip.GzipFile("", "wb", 6, raw) as file:
            yield file
        raw.flush()
        os.fsync(raw.fileno())


def _kind(entry: Entry) -> str:
    return "scores" if isinstance(entry, GameEntry) and not entry.events else entry.kind


def _rows(connection: Connection, table: Table, **where: Any) -> list[dict[str, Any]]:
    query = select(table).filter_by(**where).order_by(*table.primary_key)
    return [
        {key: value for key, value in row.items() if key != "table_id"}
        for row in connection.execute(query).mappings()
    ]


def _readable_entries(connection: Connection, lost: Counter[str]) -> Iterator[Entry]:
    """Each is read by itself, so that a damaged one fails alone. Those are counted in `lost`."""
    for kind, table in _SIMPLE.items():
        [key] = table.primary_key
        for value in connection.scalars(select(key).order_by(key)).all():
            try:
                [row] = _rows(connection, table, **{key.name: value})
                if table is schema.challenges:
                    del row["code"]  # A code belongs to its server.
                    row["challenge_kind"] = row.pop("kind")
                yield cast(Entry, ENTRY.validate_python({"kind": kind, **row}))
            except ValueError:
                lost[kind] += 1
    for table_id in connection.scalars(select(schema.tables.c.id).order_by(schema.tables.c.id)).all():
        try:
            yield _whole_game(connection, table_id)
        except ValueError:
            lost["game"] += 1
            with suppress(ValueError):
                yield _scores_of_game(connection, table_id)


def _whole_game(connection: Connection, table_id: str) -> GameEntry:
    [row] = _rows(connection, schema.tables, id=table_id)
    parts = {name: _rows(connection, part, table_id=table_id) for name, part in _PARTS.items()}
    del row["code"]  # A code belongs to its server.
    if row.pop("last_seq") != len(parts["events"]):
        raise ValueError("events are missing")
    return GameEntry.model_validate({"kind": "game", **row, **parts})


def _scores_of_game(connection: Connection, table_id: str) -> GameEntry:
    """As if it had been pruned."""
    records, tries = (_rows(connection, part, table_id=table_id) for part in (schema.records, schema.tries))
    tries = [row if row["ended"] else row | ENDED_WITHOUT_RESULT for row in tries]
    if not (scores := records + tries):
        raise ValueError("it has no scores")
    of_try = select(schema.challenges.c.game).join(schema.tries).where(schema.tries.c.table_id == table_id)
    game = records[0]["game"] if records else connection.scalar(of_try)
    players = sorted({score["player_id"] for score in scores})
    return GameEntry.model_validate(
        {"kind": "game", "id": table_id, "game": game, "updated_at": scores[0]["created_at"], "tries": tries}
        | {"secret": b"", "host_id": None, "summary": {}, "events": [], "seats": [], "blobs": []}
        | {"records": records, "members": [{"player_id": player, "unfinished": False} for player in players]}
    )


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
        if not isinstance(entry, EndEntry):
            yield entry
        elif entry.entries == count and not file.read(1):  # Reading to the end checks gzip's own sum.
            return
        else:
            raise StorageError(
                f"{path} is damaged: it does not hold the {entry.entries} entries that it says."
            )
    raise StorageError(f"{path} is cut short.")


def _add(database: Database, connection: Connection, entry: Entry) -> str:
    if isinstance(entry, GameEntry):
        return _add_game(database, connection, entry)
    table = _SIMPLE[entry.kind]
    row = entry.model_dump(exclude={"kind"}, exclude_none=True)
    if isinstance(entry, ChallengeEntry):
        row["kind"] = str(row.pop("challenge_kind"))
    new = database.insert(table).values(row)
    if isinstance(entry, DeckEntry):
        is_later = (table.c.updated_at < entry.updated_at) & (table.c.player_id == entry.player_id)
        new = new.on_conflict_do_update(index_elements=["id"], set_=row, where=is_later)
    else:
        new = new.on_conflict_do_nothing()
    if not connection.execute(new.returning(*table.primary_key)).first():
        return "same"
    if isinstance(entry, DeckEntry):
        note_deck(connection, entry.player_id, entry.id, entry.body)
    elif isinstance(entry, ChallengeEntry):
        note_challenge(connection, entry.id, entry.setup)
    return entry.kind


def _add_game(database: Database, connection: Connection, game: GameEntry) -> str:
    """A game that is here already is replaced only by more of the same history."""
    whole = game.model_dump()
    try:
        here = _rows(connection, schema.events, table_id=game.id)
    except ValueError:  # Damaged, so nothing shows that the file has all of it.
        return "diverged"
    shared = min(len(here), len(game.events))
    if here[:shared] != whole["events"][:shared]:
        return "diverged"
    is_here = connection.scalar(select(exists().where(schema.tables.c.id == game.id)))
    if is_here and len(here) >= len(game.events):
        for row in whole["tries"]:  # It may have been made into a challenge since.
            if row["ended"]:
                add_try(database, connection, {"table_id": game.id, **row})
        return "same"
    row = {key: value for key, value in whole.items() if key in schema.tables.c}
    row["last_seq"] = len(game.events)
    connection.execute(
        database.insert(schema.tables).values(row).on_conflict_do_update(index_elements=["id"], set_=row)
    )
    for name, part in _PARTS.items():
        if is_here and part is not schema.tries:
            connection.execute(part.delete().where(part.c.table_id == game.id))
        rows = [{"table_id": game.id, **each} for each in whole[name]]
        if part is schema.records:
            for row in rows:
                add_record(database, connection, row)
        elif part is schema.tries:
            for row in rows:
                import_try(database, connection, row)
        elif rows:
            connection.execute(part.insert(), rows)
    note_events(database, connection, game.id, [event.body for event in game.events])
    return _kind(game)
