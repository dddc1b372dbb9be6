"""From a text file's bytes to its letters."""

import codecs

from manors.deepwail.decks.draft import DeckError, Problem

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
_END_OF_FILE = "\x1a\0"  # Old programs leave these after the last line.


def decode(data: bytes) -> str:
    """By byte-order mark, then as UTF-8, then as Windows-1252. Detectors misread files this short."""
    encoding = _declared(data) or _wide(data) or _narrow(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        row = data[: error.start].decode(encoding).count("\n") + 1
        raise DeckError(Problem(f"This is not {encoding} text. Save the file as UTF-8.", row)) from error
    return text.lstrip("\ufeff").rstrip(_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")


def _declared(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def _wide(data: bytes) -> str | None:
    """UTF-16 without its mark shows in the zero byte beside every plain letter."""
    start = data[:1000].rstrip(b"\0")
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 4 <= len(start):
        return None
    return "UTF-16-BE" if even > odd else "UTF-16-LE"


def _narrow(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        return "Windows-1252"
    return "UTF-8"
