"""What the browser's editor is told. It holds each cell as text, and knows none of the rules."""

from dataclasses import asdict
from typing import Any

from manors.deepwail import art
from manors.deepwail.cards import KINDS
from manors.deepwail.decks.checking import READERS, Reading, check, read_entry
from manors.deepwail.decks.draft import DeckError, Draft
from manors.deepwail.decks.limits import LONGEST_NAME, LONGEST_TEXT, MOST_CARDS
from manors.deepwail.effects import ABILITY_WORDS, CARD_WORDS, MEANINGS, MOST_STEPS, PHRASES, Rule
from manors.deepwail.faces import face
from manors.deepwail.spelling import LONGEST_TIDIED


def vocabulary() -> dict[str, Any]:
    """What the menus offer for each kind of card."""
    words = {"entrance": tuple(Rule), "character": ABILITY_WORDS}
    pictures = {"encounter": art.ENCOUNTERS, "character": art.CHARACTERS}
    return {
        "kinds": {
            kind: {
                "columns": list(READERS[kind]),
                "words": words.get(kind, CARD_WORDS),
                "pictures": list(dict.fromkeys(pictures.get(kind, art.LOCATIONS) + art.NAMES)),
                "fallback": art.picture(kind, ""),
            }
            for kind in KINDS
        },
        "meanings": PHRASES | MEANINGS,
        "most": {
            "steps": MOST_STEPS,
            "name": LONGEST_NAME,
            "text": LONGEST_TEXT,
            "cell": LONGEST_TIDIED,
            "cards": MOST_CARDS,
        },
    }


def editable(draft: Draft) -> dict[str, Any]:
    """Cells that can be read are in their plain spelling, and the others as they were written."""
    return {"name": draft.name, "cards": [_cells(reading) for reading in _readings(draft)]}


def proof(draft: Draft) -> dict[str, Any]:
    """Every problem, and the sides of each card as far as they can be drawn."""
    readings = _readings(draft)
    problems = []
    try:
        check(draft)
    except DeckError as error:
        problems = [asdict(problem) for problem in error.problems]
    return {
        "problems": problems,
        "faces": [_sides(reading) for reading in readings],
        "size": sum(reading.values.get("copies", 1) for reading in readings if reading.kind != "rank"),
    }


def _readings(draft: Draft) -> list[Reading]:
    return [read_entry(entry, index) for index, entry in enumerate(draft.entries)]


def _cells(reading: Reading) -> dict[str, Any]:
    faulty = {problem.column for problem in reading.problems}
    cells = {column: cell for column, cell in reading.entry.cells.items() if column in faulty}
    if not reading.kind:
        return {"cells": dict(reading.entry.cells), "row": reading.entry.row}
    plain = {column: str(value) for column, value in reading.values.items()}
    return {"cells": {"kind": reading.kind} | plain | cells, "row": reading.entry.row}


def _sides(reading: Reading) -> list[dict[str, Any]]:
    sides = {"": (), "rank": (), "character": (False, True)}.get(reading.kind, (False,))
    return [face(reading.card, terrified) for terrified in sides]
