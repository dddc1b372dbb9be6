"""Reading a draft's backs and colours, and writing them as a sheet's rows."""

import re
from collections.abc import Iterator

from manors.deepwail import art
from manors.deepwail.decks import cells
from manors.deepwail.decks.draft import DeckProblem, Draft
from manors.deepwail.look import BACK_KEYS, Look
from manors.messages import msg
from manors.spelling import Unreadable, quoted


def read_look(draft: Draft) -> tuple[Look, list[DeckProblem]]:
    """What has a problem is left as usual."""
    values, problems = {}, []
    for key, cell in draft.look.items():
        try:
            values[key] = (
                cells.picture(cell, (*art.BACKS, art.ENTRANCE_BACK)) if key in BACK_KEYS else _colour(cell)
            )
        except Unreadable as error:
            problems.append(DeckProblem(str(error), draft.look_rows.get(key)))
    return Look(**values), problems


def look_rows(look: Look) -> Iterator[dict[str, str]]:
    for key, value in look.chosen.items():
        if key in BACK_KEYS:
            yield {"kind": "back", "name": "" if key == "back" else "entrance", "art": value}
        else:
            yield {"kind": "colour", "name": key, "text": value}


def _colour(cell: str) -> str:
    # Three digits need their #, since a spreadsheet turns 000123 into 123.
    if re.fullmatch(r"#[0-9a-fA-F]{3}", cell):
        return "#" + "".join(2 * digit for digit in cell[1:].lower())
    if cell and not re.fullmatch(r"#?[0-9a-fA-F]{6}", cell):
        raise Unreadable(msg("{written} is not a colour. Write it like #31508f.", written=quoted(cell)))
    return cell and f"#{cell[-6:].lower()}"
