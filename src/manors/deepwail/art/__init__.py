"""The built-in pictures, as SVG files beside this module, and the display typeface for print.

Pictures are also drawn into PDFs, so they hold only `g`, `path`, `rect`, `circle` and `ellipse`, with
presentation attributes. Whoever shows one clips it to its `viewBox`.
"""

import re
from pathlib import Path

from manors.deepwail.effects import Rule, Word

FOLDER = Path(__file__).parent
DISPLAY_FONT = FOLDER / "fraunces.ttf"

# What a card's `art` may name. Each is 240 × 180.
LOCATIONS = (
    "entrance",
    "long-gallery",
    "library",
    "cellar",
    "nursery",
    "crypt",
    "attic",
    "ballroom",
    "conservatory",
    "kitchen",
    "tower",
    "door",
    "museum-steps",
    "butterfly-room",
    "dinosaur-hall",
    "gift-shop",
    "pharaohs-tomb",
    "moonstones",
    "gangplank",
    "hammocks",
    "crows-nest",
    "chart-room",
    "captains-cabin",
    "treasure-hold",
)
ENCOUNTERS = (
    "deep-wail",
    "grey-governess",
    "shifting-stairs",
    "snuffed-candle",
    "warm-hearth",
    "music-box",
    "house-cat",
    "armour",
    "bats",
    "mirror",
    "spider",
    "shadow",
    "night-watchman",
    "mammoth",
    "dodo",
    "winking-statue",
    "cocoa-trolley",
    "kraken",
    "ghost-captain",
    "parrot",
    "mermaid",
    "turtle",
)
CHARACTERS = (
    "mabel",
    "otis",
    "wren",
    "silas",
    "juno",
    "felix",
    "biscuit",
    "stranger",
    "priya",
    "hugo",
    "mei",
    "arlo",
    "nell",
    "kofi",
    "ines",
    "tam",
)
NAMES = LOCATIONS + ENCOUNTERS + CHARACTERS

# Each is 252 × 352, the shape of a card.
BACK = "back"
BACKS = (BACK, "back-museum", "back-museum-entrance", "back-ship", "back-ship-entrance")
ENTRANCE_BACK = "back-entrance"

# Each is 48 × 48: one for every effect word and rule, and one for every other answer.
SYMBOLS = (
    *Word,
    *Rule,
    "if terrified",
    "if calm",
    "set",
    "score",
    "by hand",
    "again",
    "reveal",
    "leave",
    "ability",
    "flip",
    "uncover",
    "set aside",
    "fetch",
    "lost",
    "done",
    "undo",
)

FILE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_OWN = re.compile(r"[0-9a-f]{32}\.webp")

_FALLBACKS = {"entrance": "entrance", "location": "door", "encounter": "shadow", "character": "stranger"}


def is_own(name: str) -> bool:
    """Whether this is one of a deck's own pictures, which are named after their content."""
    return bool(_OWN.fullmatch(name))


def picture(kind: str, art: str | None, *, terrified: bool = False) -> str:
    """The name of the picture for a card of this kind. A card that names none gets its kind's own."""
    name = art if art and (art in NAMES or is_own(art)) else _FALLBACKS[kind]
    return f"{name}-terrified" if terrified and name in CHARACTERS else name


def symbol(word: str) -> str:
    """The name of the picture for one of `SYMBOLS`."""
    return f"symbol-{word.replace(' ', '-')}"


def path(name: str) -> Path:
    """The file of a picture."""
    return FOLDER / f"{name}.svg"
