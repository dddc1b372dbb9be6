"""What the editor's menus offer, and what they call it. The values are the English words of a deck file."""

from typing import TypedDict

from manors.deepwail import art
from manors.deepwail.decks.checking import READERS
from manors.deepwail.decks.limits import LONGEST_NAME, LONGEST_TEXT, MOST_ENTRIES
from manors.deepwail.effects import (
    ABILITY_WORDS,
    AMOUNTS,
    CARD_WORDS,
    MEANINGS,
    MOST_STEPS,
    NAMES,
    PHRASES,
    Rule,
    Word,
)
from manors.deepwail.faces import CONDITION_NAMES
from manors.deepwail.look import USUAL_COLOURS
from manors.deepwail.ranks import rank_picture
from manors.messages import capitalised, msg, pmsg
from manors.spelling import LONGEST_TIDIED

CLIENT_TYPES = "deepwail/decks/types.js"

COLUMN_LABELS = {
    "kind": pmsg("of a card", "Kind"),
    "name": pmsg("of a card", "Name"),
    "copies": pmsg("of a card", "Copies"),
    "ep": pmsg("unit", "EP"),
    # Translators: what a location gains for each other copy of it that scores.
    "bonus": pmsg("of a card", "Set bonus"),
    "effect": pmsg("of a card", "Effect"),
    "calm": msg("Ability when CALM"),
    "terrified": msg("Ability when TERRIFIED"),
    "text": msg("Flavour text"),
    "art": pmsg("of a card", "Picture"),
    "terrified_art": msg("Picture when TERRIFIED"),
}
_KIND_LABELS = {
    "entrance": pmsg("kind of card", "Entrance"),
    "location": pmsg("kind of card", "Location"),
    "encounter": pmsg("kind of card", "Encounter"),
    "character": pmsg("kind of card", "Character"),
    "rank": pmsg("kind of card", "Rank"),
}
_RULE_LABELS = {
    Rule.NO_PANIC: pmsg("effect word", "No panic"),
    Rule.NO_ABILITIES: pmsg("effect word", "No abilities"),
}
_PICTURE_LABELS = {
    "entrance": pmsg("picture", "Entrance"),
    "long-gallery": pmsg("picture", "Long gallery"),
    "library": pmsg("picture", "Library"),
    "cellar": pmsg("picture", "Cellar"),
    "nursery": pmsg("picture", "Nursery"),
    "crypt": pmsg("picture", "Crypt"),
    "attic": pmsg("picture", "Attic"),
    "ballroom": pmsg("picture", "Ballroom"),
    "conservatory": pmsg("picture", "Conservatory"),
    "kitchen": pmsg("picture", "Kitchen"),
    "tower": pmsg("picture", "Tower"),
    "door": pmsg("picture", "Door"),
    "deep-wail": pmsg("picture", "Deep wail"),
    "grey-governess": pmsg("picture", "Grey governess"),
    "shifting-stairs": pmsg("picture", "Shifting stairs"),
    "snuffed-candle": pmsg("picture", "Snuffed candle"),
    "warm-hearth": pmsg("picture", "Warm hearth"),
    "music-box": pmsg("picture", "Music box"),
    "house-cat": pmsg("picture", "House cat"),
    "armour": pmsg("picture", "Armour"),
    "bats": pmsg("picture", "Bats"),
    "mirror": pmsg("picture", "Mirror"),
    "spider": pmsg("picture", "Spider"),
    "shadow": pmsg("picture", "Shadow"),
    "mabel": pmsg("picture", "Mabel"),
    "otis": pmsg("picture", "Otis"),
    "wren": pmsg("picture", "Wren"),
    "silas": pmsg("picture", "Silas"),
    "juno": pmsg("picture", "Juno"),
    "felix": pmsg("picture", "Felix"),
    "biscuit": pmsg("picture", "Biscuit"),
    "stranger": pmsg("picture", "Stranger"),
    "museum-steps": pmsg("picture", "Museum steps"),
    "butterfly-room": pmsg("picture", "Butterfly room"),
    "dinosaur-hall": pmsg("picture", "Dinosaur hall"),
    "gift-shop": pmsg("picture", "Gift shop"),
    "pharaohs-tomb": pmsg("picture", "Pharaoh’s tomb"),
    "moonstones": pmsg("picture", "Moonstones"),
    "gangplank": pmsg("picture", "Gangplank"),
    "hammocks": pmsg("picture", "Hammocks"),
    "crows-nest": pmsg("picture", "Crow’s nest"),
    "chart-room": pmsg("picture", "Chart room"),
    "captains-cabin": pmsg("picture", "Captain’s cabin"),
    "treasure-hold": pmsg("picture", "Treasure hold"),
    "night-watchman": pmsg("picture", "Night watchman"),
    "mammoth": pmsg("picture", "Mammoth"),
    "dodo": pmsg("picture", "Dodo"),
    "winking-statue": pmsg("picture", "Winking statue"),
    "cocoa-trolley": pmsg("picture", "Cocoa trolley"),
    "kraken": pmsg("picture", "Kraken"),
    "ghost-captain": pmsg("picture", "Ghost captain"),
    "parrot": pmsg("picture", "Parrot"),
    "mermaid": pmsg("picture", "Mermaid"),
    "turtle": pmsg("picture", "Turtle"),
    "priya": pmsg("picture", "Priya"),
    "hugo": pmsg("picture", "Hugo"),
    "mei": pmsg("picture", "Mei"),
    "arlo": pmsg("picture", "Arlo"),
    "nell": pmsg("picture", "Nell"),
    "kofi": pmsg("picture", "Kofi"),
    "ines": pmsg("picture", "Ines"),
    "tam": pmsg("picture", "Tam"),
}


class MenuAmount(TypedDict):
    label: str
    usual: int | None  # None if the word can do without.


class MenuWord(TypedDict):
    label: str
    meaning: str
    symbol: str
    amount: MenuAmount | None


class EntryKind(TypedDict):
    label: str
    columns: list[str]
    words: list[str]
    pictures: list[str]  # Its own come first.
    fallback: str


class EditorLimits(TypedDict):
    steps: int
    name: int
    text: int
    cell: int
    entries: int


class Vocabulary(TypedDict):
    kinds: dict[str, EntryKind]
    columns: dict[str, str]
    words: dict[str, MenuWord]
    conditions: dict[str, str]
    pictures: dict[str, str]
    backs: list[str]
    colours: dict[str, str]  # The usual ones.
    most: EditorLimits


def vocabulary() -> Vocabulary:
    return {
        "kinds": {kind: _kind(kind) for kind in READERS},
        "columns": dict(COLUMN_LABELS),
        "words": {_spelling(word): _word(word) for word in (*Word, *Rule)},
        "conditions": {"": pmsg("condition", "Always")}
        | {when.value: name for when, name in CONDITION_NAMES.items()},
        "pictures": {name: _PICTURE_LABELS[name] for name in art.NAMES},
        "backs": [*art.BACKS, art.ENTRANCE_BACK],
        "colours": USUAL_COLOURS,
        "most": {
            "steps": MOST_STEPS,
            "name": LONGEST_NAME,
            "text": LONGEST_TEXT,
            "cell": LONGEST_TIDIED,
            "entries": MOST_ENTRIES,
        },
    }


def _kind(kind: str) -> EntryKind:
    words: dict[str, tuple[Word | Rule, ...]] = {"entrance": tuple(Rule), "character": ABILITY_WORDS}
    own = {"encounter": art.ENCOUNTERS, "character": art.CHARACTERS}.get(kind, art.LOCATIONS)
    return {
        "label": _KIND_LABELS[kind],
        "columns": list(READERS[kind]),
        "words": list(map(_spelling, words.get(kind, CARD_WORDS))),
        "pictures": [] if kind == "rank" else list(dict.fromkeys(own + art.NAMES)),
        "fallback": rank_picture(0, 1) if kind == "rank" else art.picture(kind, ""),
    }


def _word(word: Word | Rule) -> MenuWord:
    if isinstance(word, Rule):
        return {
            "label": _RULE_LABELS[word],
            "meaning": capitalised(PHRASES[word]),
            "symbol": art.symbol(word),
            "amount": None,
        }
    return {
        "label": NAMES[word],
        "meaning": MEANINGS[word],
        "symbol": art.symbol(word),
        "amount": _amount(word),
    }


def _amount(word: Word) -> MenuAmount | None:
    if word is Word.PEEK:
        return {"label": msg("How many cards"), "usual": None}
    return {"label": msg("How many EP"), "usual": 2} if word in AMOUNTS else None


def _spelling(word: Word | Rule) -> str:
    return word.spelling if isinstance(word, Word) else word.value
