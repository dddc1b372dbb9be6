"""Telling a file's format, and reading it."""

from functools import cache, partial
from os import PathLike
from pathlib import Path, PurePath

from manors.deepwail.cards import Deck
from manors.deepwail.decks.archive import Archive, is_archive
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.delimited import read_delimited
from manors.deepwail.decks.draft import DeckError, DeckProblem, Draft
from manors.deepwail.decks.limits import LONGEST_NAME, MOST_ARCHIVE_BYTES, MOST_FILE_BYTES
from manors.deepwail.decks.picture_files import attach_pictures, read_in_folder
from manors.deepwail.decks.remarks import Remark
from manors.deepwail.decks.sheets import Choices
from manors.deepwail.decks.toml import looks_like_toml, read_toml
from manors.messages import msg
from manors.spelling import tidy
from manors.text_files import UnreadableFile, decode, opened, printable

STARTER = "starter"
LITTLE = "little"
MUSEUM = "museum"
SHIP = "ship"
BUILT_IN = (STARTER, LITTLE, MUSEUM, SHIP)  # Each is the TOML file of that name beside this module.

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def load_deck(path: str | PathLike[str] | None = None) -> Deck:
    """The deck in a TOML, CSV, TSV, XLSX, ODS or ZIP file, or a built-in one by id. Raises `DeckError`."""
    return starter_deck() if path is None else inspect_file(Path(path))[0]


@cache
def built_in_deck(deck_id: str) -> Deck:
    return check(read_toml(deck_id, _built_in_file(deck_id).read_text(encoding="utf-8")))


def starter_deck() -> Deck:
    return built_in_deck(STARTER)


def inspect_file(path: Path) -> tuple[Deck, Draft]:
    """The deck, and the draft that says what was passed over. A file comes before a built-in deck."""
    if str(path) in BUILT_IN and not path.is_file():
        path = _built_in_file(str(path))
    try:
        draft = read_draft(path.name, _contents(path), folder=path.parent)
        return check(draft), draft
    except DeckError as error:
        error.source = printable(path)
        raise


def read_draft(
    filename: str, data: bytes, choices: Choices | None = None, folder: Path | None = None
) -> Draft:
    """A deck with the pictures in its archive, or else with those in `folder`."""
    if is_archive(filename, data):
        archive = Archive(data)
        draft = _read_cards(*archive.deck_file(), choices)
        attach_pictures(draft, archive.picture_file)
        return draft
    draft = _read_cards(filename, data, choices)
    if folder is not None:
        attach_pictures(draft, partial(read_in_folder, folder))
    return draft


def _read_cards(filename: str, data: bytes, choices: Choices | None) -> Draft:
    """What a file says, by its content where that and its name disagree."""
    if len(data) > MOST_FILE_BYTES:
        raise DeckError(
            msg("A deck file may be {size} MB, and this is larger.", size=MOST_FILE_BYTES // 10**6)
        )
    if data.startswith(_OLD_OFFICE):
        raise DeckError(msg("This is an old XLS file, or has a password. Save it as XLSX, without one."))
    name = _named_after(filename)
    if data.startswith(_ZIP):
        from manors.deepwail.decks.workbook import read_workbook

        return read_workbook(name, data, choices or {})
    try:
        text, code_page = decode(data)
    except UnreadableFile as error:
        raise DeckError(DeckProblem(error.reason, error.line)) from error
    suffix = PurePath(filename).suffix.lower()
    is_toml = suffix == ".toml" or (suffix not in (".csv", ".tsv") and looks_like_toml(text))
    draft = read_toml(name, text) if is_toml else read_delimited(name, text, choices or {})
    if code_page:
        draft.warn(Remark("code_page", values={"encoding": code_page}))
    return draft


def _built_in_file(deck_id: str) -> Path:
    return Path(__file__).with_name(f"{deck_id}.toml")


def _contents(path: Path) -> bytes:
    try:
        with opened(path) as file:
            start = file.read(len(_ZIP))
            return start + file.read(MOST_ARCHIVE_BYTES if start == _ZIP else MOST_FILE_BYTES)
    except UnreadableFile as error:
        raise DeckError(error.reason) from error


def _named_after(filename: str) -> str:
    legible = "".join(letter for letter in tidy(PurePath(filename).stem) if letter.isprintable())
    return tidy(legible.replace("\ufffd", "")[:LONGEST_NAME]) or "My deck"
