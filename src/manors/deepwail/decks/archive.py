"""A deck and its pictures as one ZIP file. It is read in memory, so no name in it is ever used as a path."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from manors.deepwail.cards import Deck
from manors.deepwail.decks.draft import DeckError
from manors.deepwail.decks.limits import MOST_ARCHIVE_BYTES, MOST_FILE_BYTES, MOST_PICTURE_BYTES
from manors.deepwail.decks.picture_files import Parts, file_key, parts_of
from manors.deepwail.decks.writing import to_toml
from manors.messages import msg

_DECK_SUFFIXES = (".toml", ".csv", ".tsv", ".xlsx", ".ods")
_WORKBOOK_PARTS = (b"[Content_Types].xml", b"META-INF/manifest.xml")
_MOST_MEMBERS = 5000
_UTF8_NAME = 0x800


class Archive:
    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_ARCHIVE_BYTES:
            raise DeckError(
                msg("A ZIP file may be {size} MB, and this is larger.", size=MOST_ARCHIVE_BYTES // 10**6)
            )
        with _as_deck_error():
            if data.count(b"PK\x01\x02") > _MOST_MEMBERS:  # Counted first, as listing them takes memory.
                raise zipfile.LargeZipFile
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = {parts_of(_name(member)): member for member in self._zip.infolist()}
        self._members = {parts: each for parts, each in members.items() if parts and not _is_litter(parts)}
        decks = [parts for parts in self._members if parts[-1].casefold().endswith(_DECK_SUFFIXES)]
        if len(decks) != 1:
            reason = msg("A ZIP file must hold one deck file, beside its pictures. This has {count}.")
            raise DeckError(reason.format(count=len(decks)))
        [self._deck] = decks

    def deck_file(self) -> tuple[str, bytes]:
        return self._deck[-1], self._read(self._deck, MOST_FILE_BYTES)

    def picture_file(self, parts: Parts) -> bytes | None:
        wanted = (*self._deck[:-1], *parts)
        key = list(map(file_key, wanted))
        alike = (each for each in self._members if list(map(file_key, each)) == key)
        found = wanted if wanted in self._members else next(alike, None)
        return None if found is None else self._read(found, MOST_PICTURE_BYTES)

    def _read(self, parts: Parts, most: int) -> bytes:
        """One byte more than `most` if there is more, whatever size the archive declares."""
        member = self._members[parts]
        with _as_deck_error():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise NotImplementedError  # Python unpacks the others without a bound.
            with self._zip.open(member) as file:
                return file.read(most + 1)


def is_archive(filename: str, data: bytes) -> bool:
    """XLSX and ODS files are ZIP files too."""
    if not data.startswith(b"PK"):
        return False
    if filename.casefold().endswith((".zip", ".xlsx", ".ods")):
        return filename.casefold().endswith(".zip")
    return zipfile.is_zipfile(io.BytesIO(data)) and not any(part in data for part in _WORKBOOK_PARTS)


def to_zip(deck: Deck) -> bytes:
    """Each picture is named after the first card that shows it."""
    paths: dict[str, str] = {}
    for owner, name in deck.own_pictures:
        if name in deck.pictures:
            paths.setdefault(name, f"pictures/{len(paths) + 1:02}-{file_stem(owner)}.webp")
    cards = to_toml(deck, paths)
    return zipped([("deck.toml", cards), *((path, deck.pictures[name]) for name, path in paths.items())])


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """The same files always give the same bytes. Pictures are compressed already."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, data in files:
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data)
    return output.getvalue()


def file_stem(name: str) -> str:
    """What every system takes as a file's name."""
    return "-".join(re.findall(r"\w+", name.lower()))[:40] or "card"


def _name(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _is_litter(parts: Parts) -> bool:
    """What systems and office programs leave beside a person's files, and what would lie outside."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


@contextmanager
def _as_deck_error() -> Iterator[None]:
    try:
        yield
    except zipfile.LargeZipFile:
        raise DeckError(
            msg("A ZIP file may hold {most} files, and this has more.", most=_MOST_MEMBERS)
        ) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError) as error:
        raise DeckError(
            msg("This ZIP file is damaged, has a password, or is packed in an unusual way.")
        ) from error
