"""Manor files: reading them as people save and type them, and writing them."""

import json
import re
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from manors.messages import joined, msg
from manors.shaky.built_in import BUILT_IN, built_in_manor
from manors.shaky.checking import ManorError
from manors.shaky.manor import RULEBOOK, Manor
from manors.spelling import suggestion
from manors.text_files import UnreadableFile, decode, opened, parse_toml, printable

MOST_FILE_BYTES = 100_000

ManorSource = Manor | str | PathLike[str] | None

# Word processors and phones curl the quotes around a value. One inside it, such as an apostrophe, is meant.
_CURLY_QUOTES = re.compile(
    r"""(?<=[=\[,])(\s*+)[“”„«‘’‚"]([^\n"]{0,200}?)[“”»‘’"](?=[^\S\n]*+(?:[,\]#]|$))""", re.MULTILINE
)


class ManorFile(NamedTuple):
    document: dict[str, Any]  # Not yet checked.
    warnings: list[str]  # Of what may not have been read as the file's maker meant.


def load_manor(source: str | PathLike[str] | None = None) -> Manor:
    """The manor in a file, or a built-in one by its id, or else the rulebook's. Raises `ManorError`."""
    return RULEBOOK if source is None else inspect_file(Path(source))[0]


def as_manor(source: ManorSource) -> Manor:
    return source if isinstance(source, Manor) else load_manor(source)


def inspect_file(path: Path) -> tuple[Manor, list[str]]:
    """The manor, and warnings. A file comes before a built-in manor."""
    if (manor_id := str(path).lower()) in BUILT_IN and not path.is_file():
        return built_in_manor(manor_id), []
    try:
        document, warnings = read_file(_contents(path))
        return Manor.from_json(document), warnings
    except ManorError as error:
        error.source = printable(path)
        raise


def read_file(data: bytes) -> ManorFile:
    """Raises `ManorError` only if the bytes are not TOML at all."""
    if len(data) > MOST_FILE_BYTES:
        raise ManorError(
            msg("A manor file may be {size} kB, and this is larger.", size=MOST_FILE_BYTES // 1000)
        )
    try:
        text, code_page = decode(data)
        document = _parse(text)
    except UnreadableFile as error:
        raise ManorError(error.reason) from error
    guessed = msg("The file was read as {encoding}. If any letters look wrong, save it as UTF-8.")
    return ManorFile(document, [guessed.format(encoding=code_page)] if code_page else [])


def manor_toml(manor: Manor) -> bytes:
    """A file that reads back as the same manor, with each row of rooms on a line of its own."""
    lines = []
    for key, value in manor.to_json().items():
        # A manor holds only printable text, which JSON and TOML write alike.
        line = f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        if value:
            lines.append(line.replace("], [", "],\n         [") if key == "rooms" else line)
    return "".join(lines).encode()


def _parse(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except UnreadableFile:
        return parse_toml(_CURLY_QUOTES.sub(r'\1"\2"', text))


def _contents(path: Path) -> bytes:
    try:
        with opened(path) as file:
            return file.read(MOST_FILE_BYTES + 1)
    except UnreadableFile as error:
        hint = "" if path.suffix else suggestion(str(path), BUILT_IN) or f"Built in: {', '.join(BUILT_IN)}."
        raise ManorError(joined(filter(None, [error.reason, hint]))) from error
