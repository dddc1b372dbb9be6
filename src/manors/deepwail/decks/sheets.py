"""Finding the cards in a sheet's rows. CSV, TSV, XLSX and ODS all come through here."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from manors.deepwail.decks.draft import COLUMNS, DeckError, Draft, Problem
from manors.deepwail.spelling import name_key, nearest, quoted, tidy

MOST_ROWS_ABOVE_HEADER = 100
MOST_COLUMNS = 1000

NO_HEADER = (
    "No row names the columns. A deck is a TOML file, or a CSV, TSV, XLSX or ODS sheet "
    f"with one card a row, under the columns {', '.join(COLUMNS)}."
)

_FORMULA = re.compile(r"'*[=+\-@]")
_MATTER_TO_PLAY = ("kind", "name", "copies", "ep", "effect", "calm", "terrified")
_OTHER_NAMES = {
    "type": "kind",
    "card": "name",
    "cardname": "name",
    "points": "ep",
    **dict.fromkeys(("amount", "copy", "count", "number", "qty", "quantity"), "copies"),
}


@dataclass(frozen=True, slots=True)
class Row:
    """`fault` says why the row could not be split into cells. `merged` has the places that another covers."""

    number: int
    cells: Sequence[str]
    fault: str = ""
    merged: Collection[int] = ()


def guard(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula. Reading takes it off again."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def find_header(rows: Iterable[Row]) -> Row | None:
    """The first row that names the most columns, if it names two."""
    header = max(islice(rows, MOST_ROWS_ABOVE_HEADER), key=columns_named, default=None)
    return header if header and columns_named(header) >= 2 else None


def columns_named(row: Row) -> int:
    return len(set(_titles(row)).intersection(COLUMNS))


def read_sheet(name: str, header: Row, rows: Iterable[Row], *, ragged: bool) -> Draft:
    """`ragged` is for text files, where a row wider than the header has been split in the wrong place."""
    draft = Draft(name)
    places = _place_columns(header, draft)
    untitled = [place for place, title in enumerate(header.cells[:MOST_COLUMNS]) if not tidy(title)]
    filled: set[int] = set()
    for row in rows:
        if row.number <= header.number:
            continue
        cells = {column: tidy(row.cells[place]) for column, place in places.items() if place < len(row.cells)}
        if row.fault:
            draft.note(Problem(row.fault, row.number))
        elif any(cells.values()) and not _is_aside(cells):
            if ragged and any(map(tidy, row.cells[len(header.cells) :])):
                reason = "The row has more cells than the header. Put quotes around a cell with a comma."
                draft.note(Problem(reason, row.number, entry=len(draft.entries)))
            for column in (column for column, place in places.items() if place in row.merged):
                reason = "This cell is merged with another. Unmerge them, and fill in each."
                draft.note(Problem(reason, row.number, column, len(draft.entries)))
            filled.update(place for place in untitled if place < len(row.cells) and tidy(row.cells[place]))
            draft.add({column: _unguard(cell) for column, cell in cells.items()}, row.number)
    draft.ignored_columns += [f"{_letters(place)} (no title)" for place in sorted(filled)]
    draft.absent_columns = _absent(places)
    return draft


def _is_aside(cells: dict[str, str]) -> bool:
    """A comment, or the header over again."""
    return cells.get("kind", "").startswith("#") or (name_key(cells.get("kind", "")) == "kind")


def _titles(row: Row) -> Iterator[str]:
    return (name_key(cell).strip("#:*") for cell in row.cells[:MOST_COLUMNS])


def _place_columns(header: Row, draft: Draft) -> dict[str, int]:
    titles = list(_titles(header))
    places = {column: titles.index(column) for column in COLUMNS if column in titles}
    for place, title in enumerate(titles):
        cell = tidy(header.cells[place])
        written = quoted(cell)
        if title in places and places[title] != place:
            reason = f"There are two columns named {written}. Rename or remove one."
            draft.note(Problem(reason, header.number, _letters(place)))
        elif title not in places and (meant := _meant(cell, title, _absent(places))):
            # Passing over it would quietly give every card the default.
            reason = f'{written} is not a column of a deck. Did you mean "{meant}"?'
            draft.note(Problem(reason, header.number, _letters(place)))
            places[meant] = place
        elif cell and title not in places:
            draft.ignored_columns.append(written)
    if missing := [column for column in ("kind", "name") if column not in places]:
        lacking = (Problem(f'The header has no column "{column}".', header.number) for column in missing)
        raise DeckError(*draft.problems, *lacking)
    return places


def _absent(places: dict[str, int]) -> list[str]:
    return [column for column in _MATTER_TO_PLAY if column not in places]


def _meant(cell: str, title: str, absent: list[str]) -> str | None:
    """The absent column that a title is another name for, or has among its words, or misspells."""
    words = re.findall(r"[^\W_]+", cell.casefold())
    among_words = next((word for word in words if word in absent), None)
    meant = _OTHER_NAMES.get(title) or among_words or nearest(title, absent, likeness=0.7)
    return meant if meant in absent else None


def _letters(place: int) -> str:
    """A column as a spreadsheet labels it: A, B, … Z, AA."""
    more, letter = divmod(place, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + letter)
