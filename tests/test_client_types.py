"""The client's JSDoc types are those of the server."""

from collections.abc import Sequence
from enum import StrEnum
from types import ModuleType
from typing import Any, Literal, NotRequired, TypedDict

import pytest

from scripts.client_types import HEADER, STATIC, client_types, typed_modules


def test_the_clients_types_are_written_from_todays_views():
    texts = {path.relative_to(STATIC).as_posix(): path.read_text("utf-8") for path in STATIC.rglob("*.js")}
    written = {path: text for path, text in texts.items() if text.startswith(HEADER)}
    assert written == client_types(typed_modules()), "Run scripts/client_types.py."


def module(name, path, *classes):
    made = ModuleType(name)
    made.CLIENT_TYPES = path
    for cls in classes:
        cls.__module__ = name
        setattr(made, cls.__name__, cls)
    return made


def test_each_kind_of_type_has_its_form():
    class Suit(StrEnum):
        RED = "red"
        BLACK = "black"

    class Sentence:
        client_type = "string"

    class Seat(TypedDict):
        name: Sentence

    class Hand(TypedDict):
        phase: Literal["deal", "play"]
        suits: Sequence[Suit | None]
        place: tuple[int, float]
        seats: tuple[Seat, ...]
        notes: NotRequired[dict[str, Any]]

    files = client_types([module("table", "table/types.js", Seat), module("cards", "cards/types.js", Hand)])
    assert " * @property {string} name\n" in files["table/types.js"]
    assert files["cards/types.js"].splitlines()[2:-2] == [
        "/**",
        " * @typedef {object} Hand",
        ' * @property {"deal" | "play"} phase',
        " * @property {(Suit | null)[]} suits",
        " * @property {[number, number]} place",
        ' * @property {import("../table/types.js").Seat[]} seats',
        " * @property {Record<string, any>} [notes]",
        " */",
        "",
        '/** @typedef {"red" | "black"} Suit */',
    ]


def test_a_type_that_json_cannot_hold_is_refused():
    class Hand(TypedDict):
        cards: set[int]

    with pytest.raises(TypeError, match=r"set\[int\] has no form in JSON"):
        client_types([module("cards", "cards/types.js", Hand)])


def test_two_types_of_one_name_cannot_share_a_file():
    class Hand(TypedDict):
        size: int

    first = module("first", "types.js", Hand)

    class Hand(TypedDict):
        suit: str

    with pytest.raises(TypeError, match="share a name"):
        client_types([first, module("second", "types.js", Hand)])
