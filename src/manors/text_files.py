"""Text files as people save them: reading the bytes, telling their encoding, and parsing TOML."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any, NamedTuple

from manors.messages import msg

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ENCODINGS = (*_UNICODE, *(f"windows-{page}" for page in range(1250, 1259)))
_NO_EVIDENCE = 0.01  # Below this, a code page was chosen only because it has a letter for every byte.
_END_OF_FILE = "\x1a\0"  # Old programs leave these after the last line.

_KEY_PART = r"""(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.)"""
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"^[ \t\[]*+{_KEY_PART}{{20}}|[{{,]{_KEY_PART}{{160}}", re.MULTILINE)


class UnreadableFile(ValueError):
    """Why a file gives no text or no TOML, and the line at fault if that is known."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


class Decoded(NamedTuple):
    text: str  # With plain line ends.
    code_page: str | None  # The one that was guessed, if the file is not Unicode and the guess matters.


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    try:
        with path.open("rb") as file:
            yield file
    except (OSError, ValueError) as error:
        raise UnreadableFile(f"The file cannot be read: {getattr(error, 'strerror', error)}.") from error


def printable(path: Path) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in str(path))


def decode(data: bytes) -> Decoded:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=max(len(data), 1))
    encoding = (found["encoding"] if found["confidence"] > _NO_EVIDENCE else None) or "Windows-1252"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        reason = msg("This is not {encoding} text. Save the file as UTF-8.", encoding=encoding)
        raise UnreadableFile(reason, line) from error
    text = text.lstrip("\ufeff").rstrip(_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise UnreadableFile(msg("The file is empty."))
    return Decoded(text, None if encoding.lower() in _UNICODE or text.isascii() else encoding)


def parse_toml(text: str) -> dict[str, Any]:
    """Any kind of space counts as a plain one, since pasted text brings others along."""
    too_deep = msg("This TOML is nested far more deeply than it should be.")
    if _DEEP_KEY.search(text):
        raise UnreadableFile(too_deep)
    try:
        return tomllib.loads(re.sub(r"[^\S\n]", " ", text))
    except tomllib.TOMLDecodeError as error:
        raise UnreadableFile(msg("This is not valid TOML: {cause}.", cause=str(error)[-200:])) from error
    except RecursionError as error:
        raise UnreadableFile(too_deep) from error
    except ValueError as error:
        raise UnreadableFile(msg("A number in this file is far too long.")) from error
