"""Telling a file's format, and reading it."""

from functools import cache
from os import PathLike
from pathlib import Path, PurePath

from manors.deepwail.cards import Deck
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.decoding import decode
from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.limits import LONGEST_NAME, MOST_FILE_BYTES
from manors.deepwail.decks.toml import looks_like_toml, read_toml
from manors.deepwail.spelling import tidy

STARTER = "starter"
LITTLE = "little"
BUILT_IN = (STARTER, LITTLE)  # Each is the TOML file of that name beside this module.

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def load_deck(path: str | PathLike[str] | None = None) -> Deck:
    """The deck in a TOML, CSV, TSV, XLSX or ODS file, or a built-in one by its id. Raises `DeckError`."""
    return starter_deck() if path is None else inspect_file(Path(path))[0]


@cache
def built_in_deck(deck_id: str) -> Deck:
    return load_deck(_built_in_file(deck_id))


def starter_deck() -> Deck:
    return built_in_deck(STARTER)


def inspect_file(path: Path) -> tuple[Deck, Draft]:
    """The deck, and the draft that says what was passed over. A file comes before a built-in deck."""
    if str(path) in BUILT_IN and not path.is_file():
        path = _built_in_file(str(path))
    try:
        draft = read_draft(path.name, _contents(path))
        return check(draft), draft
    except DeckError as error:
        error.source = "".join(letter if letter.isprintable() else "?" for letter in str(path))
        raise


def read_draft(filename: str, data: bytes) -> Draft:
    """What a file says, by its content where that and its name disagree. Other formats load on demand."""
    if len(data) > MOST_FILE_BYTES:
        raise DeckError(f"A deck file may be {MOST_FILE_BYTES // 10**6} MB, and this is larger.")
    if data.startswith(_OLD_OFFICE):
        raise DeckError("This is an old XLS file, or has a password. Save it as XLSX, without one.")
    name = _named_after(filename)
    if data.startswith(_ZIP):
        from manors.deepwail.decks.workbook import read_workbook

        return read_workbook(name, data)
    text = decode(data)
    if not text.strip():
        raise DeckError("The file is empty.")
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".toml" or (suffix not in (".csv", ".tsv") and looks_like_toml(text)):
        return read_toml(name, text)
    from manors.deepwail.decks.delimited import read_delimited

    return read_delimited(name, text)


def _built_in_file(deck_id: str) -> Path:
    return Path(__file__).with_name(f"{deck_id}.toml")


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DeckError(f"The file cannot be read: {getattr(error, 'strerror', error)}.") from error


def _named_after(filename: str) -> str:
    legible = "".join(letter for letter in tidy(PurePath(filename).stem) if letter.isprintable())
    return tidy(legible.replace("\ufffd", "")[:LONGEST_NAME]) or "My deck"
