"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import count

from manors.deepwail.decks.draft import ENTRY_KINDS, DeckError, Draft
from manors.deepwail.decks.sheets import NO_HEADER, Choices, Row, columns_named, find_header, read_sheet

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_MOST_LINES_IN_A_ROW = 1000


def read_delimited(name: str, text: str, choices: Choices) -> Draft:
    """The separator is the one that makes a header: counting them goes wrong, as effects hold commas."""
    declared = _SEPARATOR_LINE.match(text)
    separators = (declared[1] if declared else "") + _SEPARATORS
    headers = {each: header for each in separators if (header := find_header(_rows(text, each)))}
    if not headers:
        raise DeckError(NO_HEADER)
    separator = max(headers, key=lambda each: columns_named(headers[each]))
    return read_sheet(name, headers[separator], _rows(text, separator), choices, is_text=True)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet shows them."""
    lines = _without_stray_spaces(text, separator).split("\n")
    start = 0
    for number in count(1):
        if start == len(lines):
            return
        line = lines[start]
        cells, used = _record(lines, start, separator) if '"' in line else (line.split(separator), 1)
        start += used
        if cells is None:
            alone = line[: csv.field_size_limit()].rstrip(f"{separator} ")
            yield Row(number, next(csv.reader([alone], delimiter=separator), []), misquoted=line)
        elif any(cells):
            yield Row(number, cells)


def _record(lines: Sequence[str], start: int, separator: str) -> tuple[list[str] | None, int]:
    """A row's cells and how many lines it takes. A quote that is left open spoils only its own line."""
    following = range(start, min(start + _MOST_LINES_IN_A_ROW, len(lines)))
    reader = csv.reader((f"{lines[index]}\n" for index in following), delimiter=separator, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None, 1
    if any(_looks_like_a_card(line, separator) for line in lines[start + 1 : start + reader.line_num]):
        return None, 1
    return cells, reader.line_num


def _looks_like_a_card(line: str, separator: str) -> bool:
    cells = line.casefold().split(separator)
    return len(cells) > 3 and any(cell.strip() in ENTRY_KINDS for cell in cells)


def _without_stray_spaces(text: str, separator: str) -> str:
    """Spaces around a quoted cell would hide its quotes from the reader."""
    edge = re.escape(separator)
    space = rf"[^\S\n{edge}]*+"
    cell = rf'(?<![^\n{edge}]){space}("(?:[^"]++|"")*+"){space}(?![^\n{edge}])'
    return re.sub(cell, r"\1", text)
