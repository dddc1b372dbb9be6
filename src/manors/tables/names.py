"""Players' names and tables' join codes."""

import re
import secrets
import unicodedata
from collections.abc import Collection

from manors.tables.adapter import Refused

LONGEST_NAME = 24
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels: no words, and no O or I to mistake for a digit.

_MOODS = ["Bold", "Brave", "Dizzy", "Keen", "Jolly", "Lucky", "Merry", "Misty", "Nosy", "Shy", "Sly", "Swift"]
_CREATURES = ["Badger", "Bat", "Cat", "Crow", "Fox", "Hare", "Mole", "Moth", "Mouse", "Newt", "Owl", "Toad"]
_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def ready_made_name(taken: Collection[str] = ()) -> str:
    """One that shares no word with a name that is taken, where that can be, so it is known at a glance."""
    used = {word for name in taken for word in name.split()}
    mood, creature = (
        secrets.choice([word for word in words if word not in used] or words)
        for words in (_MOODS, _CREATURES)
    )
    return distinct(f"{mood} {creature}", taken)


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", _DIRECTION_OVERRIDES.sub("", typed)).split())
    categories = {unicodedata.category(letter) for letter in name}
    if categories & {"Cc", "Cs"}:
        raise Refused("malformed", "A name cannot hold control characters.")
    if categories <= {"Cf", "Zs"}:
        raise Refused("malformed", "A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Refused(
            "malformed", f"A name has at most {LONGEST_NAME} letters, and this one has {len(name)}."
        )
    return name


def distinct(name: str, taken: Collection[str]) -> str:
    """The name, numbered if someone at the table has it already."""
    numbered = (f"{name[: LONGEST_NAME - 3]} {number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if choice not in taken)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(4))


def clean_code(typed: str) -> str:
    code = "".join(typed.split()).upper()
    if not re.fullmatch("[A-Z]{4}", code):
        raise Refused("wrong_code", "A join code is four letters, such as BXKT.")
    return code
