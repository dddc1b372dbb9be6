"""Finding the files that a draft's `art` names. Nothing outside its folder or archive can be reached."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from manors.deepwail import art
from manors.deepwail.cards import ART_KEYS
from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.limits import MOST_PICTURE_BYTES, MOST_PICTURES
from manors.deepwail.decks.remarks import Remark
from manors.deepwail.look import BACK_KEYS
from manors.messages import msg
from manors.spelling import quoted, tidy

Parts = tuple[str, ...]
Files = Callable[[Parts], bytes | None]  # A file's contents, by its path from the deck file's folder.


def parts_of(path: str) -> Parts:
    """With either kind of slash."""
    return tuple(part for part in path.replace("\\", "/").split("/") if part != ".")


def file_key(name: str) -> str:
    """A deck made on Windows or a Mac may spell a file's name in another case or Unicode form."""
    return tidy(name).casefold()


def read_in_folder(folder: Path, parts: Parts) -> bytes | None:
    """Each part must be listed by the folder before it, which `..`, a drive and a root never are."""
    path = folder
    try:
        for part in parts:
            alike = sorted(each for each in path.iterdir() if file_key(each.name) == file_key(part))
            if not alike:
                return None
            path = next((each for each in alike if each.name == part), alike[0])
        if not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):  # A link may lead out.
            return None
        with path.open("rb") as file:
            return file.read(MOST_PICTURE_BYTES + 1)
    except OSError:
        return None


def attach_pictures(draft: Draft, files: Files) -> None:
    """Put each file's own name in its cell, and the picture in the draft. One that fails leaves a remark."""

    @cache
    def load(written: str) -> str | Remark:
        from manors.deepwail.decks.pictures import BadPicture, encode, name_of

        if load.cache_info().currsize == MOST_PICTURES:
            raise DeckError(msg("A deck has at most {most} pictures of its own.", most=MOST_PICTURES))
        if (data := files(parts_of(written))) is None:
            return Remark("picture_missing", values={"written": quoted(written)})
        try:
            picture = encode(written, data)
        except BadPicture as error:
            return error.remark
        draft.pictures[name_of(picture)] = picture
        return name_of(picture)

    def resolved(cell: str, report: Callable[[Remark], None], row: int | None, column: str) -> str:
        found = load(cell) if cell.casefold().endswith(art.FILE_SUFFIXES) else cell
        if isinstance(found, str):
            return found
        report(replace(found, row=row, column=column))
        return ""

    for index, entry in enumerate(draft.entries):
        cells, doubts = dict(entry.cells), list(entry.doubts)
        for column in (column for column in ART_KEYS if column in cells):
            cells[column] = resolved(cells[column], doubts.append, entry.row_of(column), column)
        draft.entries[index] = replace(entry, cells=cells, doubts=doubts)
    for key in (key for key in BACK_KEYS if key in draft.look):
        draft.look[key] = resolved(draft.look[key], draft.refuse, draft.look_rows.get(key), "")
