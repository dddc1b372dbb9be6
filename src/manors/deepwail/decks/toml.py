"""TOML decks."""

import re
import tomllib
from collections import defaultdict
from typing import Any

from manors.deepwail.decks.draft import COLUMNS, ENTRY_KINDS, DeckError, Draft, Problem
from manors.deepwail.spelling import name_key, quoted, suggestion, tidy

_TABLE = re.compile(r"""\s*+\[\[?\s*+["']?([\w-]++)["']?\s*+\]""")
_KEY = re.compile(r"""\s*+["']?([\w-]++)["']?\s*+=""")
_KEY_PART = r"""(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.)"""
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"^[ \t\[]*+{_KEY_PART}{{20}}|[{{,]{_KEY_PART}{{160}}", re.MULTILINE)

Lines = dict[str, int]  # Where each key of one table is. The key "" is the table's own heading.


def looks_like_toml(text: str) -> bool:
    return any(name_key(match[1]) in ENTRY_KINDS for match in map(_TABLE.match, text.split("\n")) if match)


def read_toml(name: str, text: str) -> Draft:
    document = _parse(text)
    lines = _find_lines(text)
    draft = Draft(name)
    if len(names := [key for key in document if name_key(key) == "name"]) > 1:
        draft.note(Problem("The deck has two names.", lines[""][0].get(names[1])))
    for key, value in document.items():
        row = lines[""][0].get(key) or next((table[""] for table in lines[key] if "" in table), None)
        tables = value if isinstance(value, list) else [value]
        if key in names and isinstance(value, str):
            draft.name = tidy(value) or name
        elif key in names:
            draft.note(Problem("The deck's name must be text in quotes.", row))
        elif name_key(key) not in ENTRY_KINDS:
            hint = suggestion(key, ["name", *ENTRY_KINDS]) or f"Use name, {', '.join(ENTRY_KINDS)}."
            draft.note(Problem(f"{quoted(key)} is not part of a deck. {hint}", row))
        elif all(isinstance(table, dict) for table in tables):
            for index, table in enumerate(tables):
                _add_card(draft, key, table, lines[key][index] if index < len(lines[key]) else {})
        else:
            draft.note(Problem(f"Write each {name_key(key)} as a table, under a heading in brackets.", row))
    return draft


def _parse(text: str) -> dict[str, Any]:
    too_deep = "This TOML is nested far more deeply than a deck."
    if _DEEP_KEY.search(text):
        raise DeckError(too_deep)
    try:
        return tomllib.loads(_with_plain_spaces(text))
    except tomllib.TOMLDecodeError as error:
        raise DeckError(f"This is not valid TOML: {str(error)[-200:]}.") from error
    except RecursionError as error:
        raise DeckError(too_deep) from error
    except ValueError as error:
        raise DeckError("A number in this file is far too long.") from error


def _with_plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]", " ", text)


def _find_lines(text: str) -> defaultdict[str, list[Lines]]:
    """The tables under each heading, in order: tomllib does not say where it found them."""
    table: Lines = {}
    found: defaultdict[str, list[Lines]] = defaultdict(list, {"": [table]})
    for number, line in enumerate(text.split("\n"), 1):
        if heading := _TABLE.match(line):
            table = {"": number}
            found[heading[1]].append(table)
        elif key := _KEY.match(line):
            table.setdefault(key[1], number)
    return found


def _add_card(draft: Draft, kind: str, table: dict[str, Any], lines: Lines) -> None:
    cells = {"kind": name_key(kind)}
    for key, value in table.items():
        column = name_key(key)
        if column not in COLUMNS[1:]:
            hint = suggestion(key, COLUMNS[1:]) or f"Use {', '.join(COLUMNS[1:])}."
            draft.note(Problem(f"{quoted(key)} is not a key of a card. {hint}", lines.get(key)))
        elif column in cells:
            draft.note(Problem("The card has this key twice.", lines.get(key), column))
        elif isinstance(value, str) or (column in ("copies", "ep") and _is_number(value)):
            cells[column] = str(value)
        else:
            wanted = "a small whole number" if column in ("copies", "ep") else "text in quotes"
            draft.note(Problem(f"This must be {wanted}.", lines.get(key), column))
    draft.add(cells, lines.get(""), {name_key(key): line for key, line in lines.items()})


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e30
