"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count

from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.sheets import NO_HEADER, Row, columns_named, find_header, read_sheet

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_BAD_QUOTES = 'A quote mark is not closed, or a cell is far too long. Within quotes, write " as "".'


def read_delimited(name: str, text: str) -> Draft:
    """The separator is the one that makes a header: counting them goes wrong, as effects hold commas."""
    declared = _SEPARATOR_LINE.match(text)
    separators = (declared[1] if declared else "") + _SEPARATORS
    headers = {each: header for each in separators if (header := find_header(_rows(text, each)))}
    if not headers:
        raise DeckError(NO_HEADER)
    separator = max(headers, key=lambda each: columns_named(headers[each]))
    return read_sheet(name, headers[separator], _rows(text, separator), ragged=True)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not empty, numbered as a spreadsheet shows them."""
    text = _without_stray_spaces(text, separator)
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
    for number in count(1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield Row(number, (), _BAD_QUOTES)
        else:
            if any(cells):
                yield Row(number, cells)


def _without_stray_spaces(text: str, separator: str) -> str:
    """Spaces around a quoted cell would hide its quotes from the reader."""
    edge = re.escape(separator)
    space = rf"[^\S\n{edge}]*+"
    cell = rf'(?<![^\n{edge}]){space}("(?:[^"]++|"")*+"){space}(?![^\n{edge}])'
    return re.sub(cell, r"\1", text)
