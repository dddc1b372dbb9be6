"""TOML decks."""

import re
from collections import defaultdict
from typing import Any

from manors.deepwail.decks.draft import COLUMNS, ENTRY_KINDS, NUMBER_COLUMNS, DeckError, Draft, DraftEntry
from manors.deepwail.decks.remarks import Remark
from manors.deepwail.look import BACK_KEYS
from manors.spelling import name_key, nearest, quoted, tidy
from manors.text_files import UnreadableFile, parse_toml

_TABLE = re.compile(r"""\s*+\[\[?\s*+["']?([\w-]++)["']?\s*+\]""")
_KEY = re.compile(r"""\s*+["']?([\w-]++)["']?\s*+=""")
_MOST_DOUBTS = 20  # For one card.

Lines = dict[str, int]  # Where each key of one table is. The key "" is the table's own heading.


def looks_like_toml(text: str) -> bool:
    return any(name_key(match[1]) in ENTRY_KINDS for match in map(_TABLE.match, text.split("\n")) if match)


def read_toml(name: str, text: str) -> Draft:
    try:
        document = parse_toml(text)
    except UnreadableFile as error:
        raise DeckError(error.reason) from error
    lines = _find_lines(text)
    draft = Draft(name)
    if len(names := [key for key in document if name_key(key) == "name"]) > 1:
        draft.refuse(Remark("two_names", lines[""][0].get(names[1])))
    for key, value in document.items():
        row = lines[""][0].get(key) or next((table[""] for table in lines[key] if "" in table), None)
        if name_key(key) in BACK_KEYS and isinstance(value, str):
            draft.set_look(name_key(key), value, row)
        elif name_key(key) in ("colours", "colors") and isinstance(value, dict):
            places = next(iter(lines[key]), {})
            for part, colour in value.items():
                draft.set_colour(part, colour if isinstance(colour, str) else "?", places.get(part, row))
        elif key not in names:
            _add_part(draft, key, value if isinstance(value, list) else [value], row, lines[key])
        elif isinstance(value, str):
            draft.name = tidy(value) or name
        else:
            draft.refuse(Remark("name_not_quoted", row))
    return draft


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


def _add_part(draft: Draft, key: str, tables: list[Any], row: int | None, lines: list[Lines]) -> None:
    """Tables under a wrong heading are kept as cards, so that the editor can mend them."""
    kind = name_key(key)
    if kind not in ENTRY_KINDS and not any(isinstance(table, dict) for table in tables):
        draft.refuse(_unknown(key, row, ("name", *ENTRY_KINDS), "misspelled_part", "unknown_part"))
        return
    meant = nearest(kind, ENTRY_KINDS) or key
    for index, table in enumerate(tables):
        places = {"": row} if row else {}
        places |= lines[index] if index < len(lines) else {}
        doubts = []
        if meant != kind:
            doubts.append(_unknown(key, places.get(""), ENTRY_KINDS, "misspelled_part", "unknown_part"))
        if not isinstance(table, dict):
            doubts.append(Remark("not_a_table", row))
        draft.add(_entry(meant, table if isinstance(table, dict) else {"name": table}, places, doubts))


def _entry(kind: str, table: dict[str, Any], lines: Lines, doubts: list[Remark]) -> DraftEntry:
    cells = {"kind": kind}
    for key, value in table.items():
        column, row = name_key(key), lines.get(key, lines.get(""))
        if len(doubts) == _MOST_DOUBTS:
            break
        if column not in COLUMNS[1:]:
            doubts.append(_unknown(key, row, COLUMNS[1:], "misspelled_key", "unknown_key"))
        elif column in cells:
            doubts.append(Remark("key_twice", row, column))
        elif isinstance(value, str) or (column in NUMBER_COLUMNS and _is_number(value)):
            cells[column] = str(value)
        else:
            doubts.append(Remark("not_a_number" if column in NUMBER_COLUMNS else "not_quoted", row, column))
    return DraftEntry(cells, lines.get(""), doubts, {name_key(key): line for key, line in lines.items()})


def _unknown(key: str, row: int | None, known: tuple[str, ...], if_near: str, if_far: str) -> Remark:
    if meant := nearest(key, known):
        return Remark(if_near, row, values={"written": quoted(key), "meant": quoted(meant)})
    return Remark(if_far, row, values={"written": quoted(key), "known": ", ".join(known)})


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e30
