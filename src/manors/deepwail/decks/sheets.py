"""Finding the cards in a sheet's rows. CSV, TSV, XLSX and ODS all come through here."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from manors.deepwail.cards import EFFECT_KEYS
from manors.deepwail.decks.cells import as_number, is_effect
from manors.deepwail.decks.draft import (
    COLUMNS,
    ENTRY_KINDS,
    NUMBER_COLUMNS,
    DeckError,
    DeckProblem,
    Draft,
    DraftEntry,
    SpareColumn,
)
from manors.deepwail.decks.remarks import Remark
from manors.messages import msg
from manors.spelling import name_key, nearest, quoted, tidy

Choices = Mapping[str, str]  # The letter of the column that a player chose for each of ours, or "" for none.

MOST_ROWS_ABOVE_HEADER = 100
MOST_COLUMNS = 1000

NO_HEADER = msg(
    "No row names the columns. A deck is a TOML file, or a CSV, TSV, XLSX or ODS sheet "
    "with one card a row, under the columns {columns}.",
    columns=", ".join(COLUMNS),
)

_FORMULA = re.compile(r"'*[=+\-@]")
_TOTAL = re.compile(r"((grand|sub) ?)?(total(s|e|es)?|totaux|sum(a|me)?|somme|gesamt(summe)?)( cards)?:?")
_MATTER_TO_PLAY = ("kind", "name", "copies", "ep", "effect", "calm", "terrified")
_OTHER_NAMES = {
    "type": "kind",
    "card": "name",
    "cardname": "name",
    "points": "ep",
    **dict.fromkeys(("amount", "copy", "count", "number", "qty", "quantity"), "copies"),
}
_SAMPLES = 3
_LONGEST_QUOTED_ROW = 200


@dataclass(frozen=True, slots=True)
class Row:
    """`merged` and `not_text` hold places among the cells. `misquoted` is a line with a stray quote mark."""

    number: int
    cells: Sequence[str]
    misquoted: str = ""
    merged: Collection[int] = ()
    not_text: Collection[int] = ()

    def written(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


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
    return 0 if row.misquoted else len(set(_titles(row)).intersection(COLUMNS))


def read_sheet(name: str, header: Row, rows: Iterable[Row], choices: Choices, *, is_text: bool) -> Draft:
    """In a text file, unlike a workbook, a row may have been split in the wrong place."""
    draft = Draft(name)
    columns = _Columns(header, choices, draft)
    for row in rows:
        if row.number <= header.number:
            continue
        cells = {column: tidy(row.written(place)) for column, place in columns.places.items()}
        if not row.misquoted and _holds_no_card(cells):
            continue
        if _holds_totals(cells, draft):
            draft.warn(Remark("totals", row.number))
            continue
        doubts = [*(_split_doubts(row, header, columns.places) if is_text else ()), *columns.doubts(row)]
        draft.add_row(
            DraftEntry({column: _unguard(cell) for column, cell in cells.items()}, row.number, doubts)
        )
        columns.note(row, draft)
    draft.spare_columns = [column for column in columns.spare.values() if column.title or column.samples]
    return draft


def _holds_no_card(cells: Mapping[str, str]) -> bool:
    """An empty row, formulas filled down below the cards, a comment, or the header over again."""
    is_blank = all(not cell or as_number(cell) == 0 for cell in cells.values())
    return is_blank or cells["kind"].startswith("#") or name_key(cells["kind"]) == "kind"


def _holds_totals(cells: Mapping[str, str], draft: Draft) -> bool:
    """No kind of card and no effect, but a label such as "Total", or the sum of a column."""
    if name_key(cells["kind"]) in ENTRY_KINDS or any(is_effect(cells.get(key, "")) for key in EFFECT_KEYS):
        return False
    labels = [cell for cell in (cells["kind"], cells["name"]) if cell and as_number(cell) is None]
    if any(_TOTAL.fullmatch(label.casefold()) for label in labels):
        return True
    for column in NUMBER_COLUMNS if len(labels) < 2 else ():
        above = [number for entry in draft.entries if (number := as_number(entry.cells.get(column, "")))]
        if len(above) > 1 and as_number(cells.get(column, "")) == sum(above):
            return True
    return False


def _split_doubts(row: Row, header: Row, places: Mapping[str, int]) -> Iterator[Remark]:
    """Signs that quotes are wrong or missing."""
    if row.misquoted:
        yield Remark("bad_quotes", row.number, values={"written": _excerpt(row.misquoted)})
        return
    if left_over := [cell for cell in map(tidy, row.cells[len(header.cells) :]) if cell]:
        yield Remark("extra_cells", row.number, values={"written": _excerpt(", ".join(left_over))})
        return
    effects = {places[column]: column for column in EFFECT_KEYS if column in places}
    for place, column in effects.items():
        cell, after = row.written(place), row.written(place + 1)
        # As in `panic, hurry`. In the next effect's own column, only a row that is too long gives it away.
        is_misplaced = place + 1 not in effects or len(row.cells) > len(header.cells)
        if is_misplaced and after[:1] == " " != cell[:1] and is_effect(cell) and is_effect(after):
            yield Remark("split_effect", row.number, column, {"written": quoted(tidy(after))})


def _excerpt(text: str) -> str:
    return quoted(text.replace("\t", " "), _LONGEST_QUOTED_ROW)[1:-1]


class _Columns:
    """Where a header puts each of our columns, and which others it has."""

    def __init__(self, header: Row, choices: Choices, draft: Draft) -> None:
        titles = list(_titles(header))
        self.places = {column: titles.index(column) for column in COLUMNS if column in titles}
        self.spare: dict[int, SpareColumn] = {}
        self._repeated: dict[int, str] = {}
        chosen = {letter: column for column, letter in choices.items() if column in self._absent()}
        for place, title in enumerate(titles):
            letter, cell = _letters(place), tidy(header.cells[place])
            if title in COLUMNS and self.places[title] != place:
                self._repeated[place] = title
                draft.refuse(Remark("column_twice", header.number, letter, {"written": quoted(cell)}))
            elif title not in COLUMNS and letter in chosen:
                self.places[chosen[letter]] = place
            elif title not in COLUMNS:
                meant = _meant(cell, title, [column for column in self._absent() if column not in choices])
                self.spare[place] = SpareColumn(letter, cell, meant)
                if meant:  # Passing over it would quietly give every card the default.
                    self.places[meant] = place
                    values = {"written": quoted(cell), "meant": quoted(meant)}
                    draft.refuse(Remark("misspelled_column", header.number, letter, values))
        draft.absent_columns = [column for column in self._absent() if column not in choices]
        if missing := [column for column in ("kind", "name") if column not in self.places]:
            reasons = (msg("The header has no column {column}.", column=quoted(each)) for each in missing)
            lacking = (DeckProblem(reason, header.number) for reason in reasons)
            raise DeckError(*map(DeckProblem.of, draft.problems), *lacking)

    def doubts(self, row: Row) -> Iterator[Remark]:
        for column, place in self.places.items():
            if place in row.merged:
                yield Remark("merged", row.number, column)
        for place, column in self._repeated.items():
            if (cell := tidy(row.written(place))) not in ("", tidy(row.written(self.places[column]))):
                yield Remark("second_cell", row.number, column, {"written": quoted(cell)})

    def note(self, row: Row, draft: Draft) -> None:
        """Keep samples of a card's spare cells, and warn of words that the spreadsheet took for a value."""
        for place, spare in self.spare.items():
            if len(spare.samples) < _SAMPLES and (cell := tidy(row.written(place))):
                spare.samples.append(cell)
        for place in (self.places[column] for column in ("name", "text") if column in self.places):
            if place in row.not_text:
                values = {"cell": f"{_letters(place)}{row.number}", "written": quoted(row.cells[place])}
                draft.warn(Remark("not_text", row.number, values=values))

    def _absent(self) -> list[str]:
        return [column for column in _MATTER_TO_PLAY if column not in self.places]


def _titles(row: Row) -> Iterator[str]:
    titles = (name_key(cell).strip("#:*") for cell in row.cells[:MOST_COLUMNS])
    return ("terrified_art" if title == "terrifiedart" else title for title in titles)


def _meant(cell: str, title: str, absent: list[str]) -> str:
    """The absent column that a title is another name for, or has among its words, or misspells."""
    words = re.findall(r"[^\W_]+", cell.casefold())
    among_words = next((word for word in words if word in absent), None)
    meant = _OTHER_NAMES.get(title) or among_words or nearest(title, absent, likeness=0.7)
    return meant if meant and meant in absent else ""


def _letters(place: int) -> str:
    """A column as a spreadsheet labels it: A, B, … Z, AA."""
    more, letter = divmod(place, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + letter)
