"""Players' names and tables' join codes."""

import re
import secrets
import unicodedata
import zlib
from collections import Counter
from collections.abc import Collection, Sequence

from manors.messages import joined, msg, pmsg
from manors.tables.adapter import Json, Refused

LONGEST_NAME = 24
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels: no words, and no O or I to mistake for a digit.

# Whole names, since an adjective must agree with its noun. No two share a word, so each is known at a glance.
READY_MADE = {
    # Translators: a playful name for a player, of at most 16 letters. No two of these should share a word.
    "badger": pmsg("ready-made name", "Bold Badger"),
    "bat": pmsg("ready-made name", "Brave Bat"),
    "beetle": pmsg("ready-made name", "Busy Beetle"),
    "cat": pmsg("ready-made name", "Cosy Cat"),
    "crow": pmsg("ready-made name", "Clever Crow"),
    "duck": pmsg("ready-made name", "Dizzy Duck"),
    "fox": pmsg("ready-made name", "Sly Fox"),
    "frog": pmsg("ready-made name", "Funny Frog"),
    "hare": pmsg("ready-made name", "Swift Hare"),
    "hedgehog": pmsg("ready-made name", "Happy Hedgehog"),
    "lynx": pmsg("ready-made name", "Lucky Lynx"),
    "mole": pmsg("ready-made name", "Shy Mole"),
    "moth": pmsg("ready-made name", "Misty Moth"),
    "mouse": pmsg("ready-made name", "Merry Mouse"),
    "newt": pmsg("ready-made name", "Nosy Newt"),
    "otter": pmsg("ready-made name", "Keen Otter"),
    "owl": pmsg("ready-made name", "Wise Owl"),
    "snail": pmsg("ready-made name", "Sleepy Snail"),
    "toad": pmsg("ready-made name", "Jolly Toad"),
    "wolf": pmsg("ready-made name", "Wild Wolf"),
}

_DIRECTION_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# What draws nothing, besides format characters: Unicode's other default ignorables, and the Braille blank.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)


def label_of(stored_name: str | Json) -> str:
    """A name to show, from `Seat.stored_name`."""
    if isinstance(stored_name, str):
        return stored_name
    name = READY_MADE[stored_name["ready_made"]]
    return joined([name, stored_name["number"]]) if "number" in stored_name else name


def ready_made_for(stored_names: Sequence[str | Json]) -> list[Json]:
    """Ready-made names to show for typed ones. They differ, and a later name changes no earlier one."""
    uses = Counter(name["ready_made"] for name in stored_names if not isinstance(name, str))

    def stand_in(typed: str) -> Json:
        key = min(ready_made_keys(typed), key=uses.__getitem__)
        uses[key] += 1
        return {"ready_made": key} | ({"number": uses[key]} if uses[key] > 1 else {})

    return [stand_in(name) if isinstance(name, str) else name for name in stored_names]


def ready_made_keys(player_id: str | None) -> list[str]:
    """In the order that they are offered: for a player always the same, and for a bot by chance."""
    keys = list(READY_MADE)
    first = secrets.randbelow(len(keys)) if player_id is None else zlib.crc32(player_id.encode()) % len(keys)
    return keys[first:] + keys[:first]


def clean_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", _DIRECTION_OVERRIDES.sub("", typed)).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused("malformed", msg("A name cannot hold control characters."))
    if all(unicodedata.category(letter)[0] in "MZ" for letter in appearance(name)):
        raise Refused("malformed", msg("A name cannot be empty."))
    if len(name) > LONGEST_NAME:
        reason = msg("A name has at most {most} letters, and this one has {count}.")
        raise Refused("malformed", reason.format(most=LONGEST_NAME, count=len(name)))
    return name


def appearance(name: str) -> str:
    """What a reader sees of a name. The name itself keeps its joiners, which emoji and some scripts need."""
    visible = "".join(letter for letter in _INVISIBLE.sub("", name) if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).split())


def distinct(name: str, taken: Collection[str]) -> str:
    """The name, numbered if it looks like one that is taken."""
    seen = {appearance(other) for other in taken}
    numbered = (f"{name[: LONGEST_NAME - 3]} {number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if appearance(choice) not in seen)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(4))


def clean_code(typed: str) -> str:
    """The code in what was typed or pasted, which may be a whole link, with spaces or punctuation."""
    code = re.sub(r"[\W_]", "", appearance(typed).rpartition("/j/")[2]).upper()
    if not re.fullmatch("[A-Z]{4}", code):
        raise Refused("wrong_code", msg("A join code is four letters, such as {example}.", example="BXKT"))
    return code
