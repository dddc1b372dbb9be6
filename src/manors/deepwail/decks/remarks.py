"""What a reader says about a file's layout.

The editor keeps these with a draft, so each is a code with its values, and becomes a sentence when shown.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from manors.messages import msg

SENTENCES = {
    # Part of a card may have been lost.
    "bad_quotes": msg(
        'A quote mark is not closed, or a cell is far too long. Within quotes, write " as "". '
        "The row reads: {written}"
    ),
    "extra_cells": msg(
        "The row has more cells than the header. Put quotes around a cell with a comma. Left over: {written}"
    ),
    "split_effect": msg(
        "{written} seems to belong to the effect before it. Put quotes around a cell with a comma."
    ),
    "merged": msg("This cell is merged with another. Unmerge them, and fill in each."),
    "second_cell": msg("A second column of this name holds {written}."),
    "unknown_key": msg("{written} is not a key of a card. Use {known}."),
    "misspelled_key": msg("{written} is not a key of a card. Did you mean {meant}?"),
    "key_twice": msg("The card has this key twice."),
    "not_a_number": msg("This must be a small whole number."),
    "not_quoted": msg("This must be text in quotes."),
    "not_a_table": msg("Write each card as a table, under a heading in brackets."),
    "misspelled_part": msg("{written} is not part of a deck. Did you mean {meant}?"),
    "picture_missing": msg("The picture {written} is not in the deck’s folder or ZIP file."),
    "picture_unreadable": msg("{written} is not a whole PNG, JPEG or WebP picture."),
    "picture_bytes": msg("A picture may be {most} MB, and {written} is larger."),
    "picture_pixels": msg("A picture may have {most} megapixels, and {written} has more."),
    # The file is wrong, but its cards are whole.
    "unknown_part": msg("{written} is not part of a deck. Use {known}."),
    "two_names": msg("The deck has two names."),
    "look_twice": msg("The deck has two values for {written}."),
    "name_not_quoted": msg("The deck's name must be text in quotes."),
    "column_twice": msg("There are two columns named {written}. Rename or remove one."),
    "misspelled_column": msg("{written} is not a column of a deck. Did you mean {meant}?"),
    # The file can be used, but may not have been read as its maker meant.
    "code_page": msg("The file was read as {encoding}. If any letters look wrong, save it as UTF-8."),
    "totals": msg("This row was passed over, because it holds totals."),
    "not_text": msg(
        "Cell {cell} holds a number, a date or a time, and was read as {written}. "
        "To keep what the spreadsheet shows, format the cell as text and type it again."
    ),
    "spare_column": msg("The column {written} was passed over."),
    "untitled_column": msg("Column {letter} has no title, and was passed over."),
    "no_copies": msg("{name} has 0 copies, and was left out."),
}


@dataclass(frozen=True, slots=True)
class Remark:
    """`row` is a row of a sheet or a line of TOML."""

    code: str
    row: int | None = None
    column: str = ""
    values: Mapping[str, str] = field(default_factory=dict)

    @property
    def reason(self) -> str:
        return SENTENCES[self.code].format(**self.values)

    def __str__(self) -> str:
        return placed(self.reason, self.row, self.column)


def placed(reason: str, row: int | None, column: str) -> str:
    """A sentence about a file, after the place that it speaks of."""
    if row is not None and column:
        return msg("row {row}, column {column}: {reason}", row=row, column=column, reason=reason)
    if row is not None:
        return msg("row {row}: {reason}", row=row, reason=reason)
    return msg("column {column}: {reason}", column=column, reason=reason) if column else reason
