"""What the browser's editor is told. It holds each cell as text, and knows none of the rules."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from manors.deepwail.cards import Deck, Rank
from manors.deepwail.decks.checking import ParsedEntry, check, parse_entries
from manors.deepwail.decks.draft import DeckError, Draft, DraftEntry
from manors.deepwail.decks.looks import read_look
from manors.deepwail.decks.remarks import Remark
from manors.deepwail.decks.vocabulary import COLUMN_LABELS
from manors.deepwail.decks.wording import built_in_id, deck_words
from manors.deepwail.faces import Face, face
from manors.deepwail.look import Look
from manors.deepwail.ranks import rank_picture
from manors.messages import translate

CLIENT_TYPES = "deepwail/decks/types.js"


class KeptRemark(TypedDict):
    code: str
    row: int | None
    column: str
    values: dict[str, str]


class EditorCard(TypedDict):
    cells: dict[str, str]
    row: int | None  # Where an upload had it.
    doubts: NotRequired[list[KeptRemark]]  # They block saving until the editor takes them away.


class EditorDeck(TypedDict):
    name: str
    cards: list[EditorCard]
    look: NotRequired[dict[str, str]]
    notes: NotRequired[list[KeptRemark]]  # About the file that it came from.


class ShownProblem(TypedDict):
    reason: str
    row: int | None
    column: str
    entry: int | None
    is_doubt: bool


class ShownRank(TypedDict):
    entry: int
    name: str
    ep: int
    picture: str


class Proof(TypedDict):
    problems: list[ShownProblem]
    notes: list[str]
    faces: list[list[Face]]  # The sides of each entry, as far as they can be drawn.
    ranks: list[ShownRank]  # From low to high.
    left_out: list[int]
    size: int


class SpareChoice(TypedDict):
    letter: str
    title: str
    samples: list[str]


class WantedColumn(TypedDict):
    column: str
    label: str
    guess: str  # A letter, or "".


class ColumnQuestion(TypedDict):
    """Which of a sheet's spare columns holds each of those that it seems to lack?"""

    wanted: list[WantedColumn]
    spare: list[SpareChoice]


def editable(draft: Draft, notes: Iterable[Remark] = ()) -> EditorDeck:
    """Cells that can be read are in their plain spelling, and the others as they were written."""
    return {
        "name": draft.name,
        "cards": list(map(_card, parse_entries(draft))),
        "look": {key: cell for key, cell in draft.look.items() if cell} | read_look(draft)[0].chosen,
        "notes": list(map(_kept, notes)),
    }


def copy_of(deck: Deck, name: str, language: str) -> Draft:
    """A copy of a built-in deck starts in the player's language, and its words are their own from then on."""
    entries = Draft.of(deck).entries
    if built_in_id(deck.name, deck.fingerprint):
        words = deck_words(deck)
        for index, entry in enumerate(entries):
            own = {column: words(entry.cells[column]) for column in ("name", "text") if column in entry.cells}
            entries[index] = DraftEntry({**entry.cells, **translate(own, language)})
    return Draft(name, entries, look=deck.look.chosen)


def proof(draft: Draft) -> Proof:
    entries = parse_entries(draft)
    kept = [parsed for parsed in entries if not parsed.is_left_out]
    look = read_look(draft)[0]
    return {
        "problems": _problems(draft),
        "notes": list(map(str, draft.warnings)),
        "faces": [_sides(parsed, look) for parsed in entries],
        "ranks": _ranks([parsed for parsed in kept if parsed.kind == Rank.kind]),
        "left_out": [parsed.index for parsed in entries if parsed.is_left_out],
        "size": sum(parsed.values.get("copies", 1) for parsed in kept if parsed.kind != Rank.kind),
    }


def column_question(draft: Draft) -> ColumnQuestion | None:
    """Asked where a guess was made, or where a column is absent that a spare one may be."""
    guesses = {spare.read_as: spare.letter for spare in draft.spare_columns if spare.read_as}
    spares = [spare for spare in draft.spare_columns if spare.samples or spare.read_as]
    wanted = [column for column in COLUMN_LABELS if column in guesses or column in draft.absent_columns]
    if not (wanted and spares):
        return None
    return {
        "wanted": [
            {"column": each, "label": COLUMN_LABELS[each], "guess": guesses.get(each, "")} for each in wanted
        ],
        "spare": [{"letter": each.letter, "title": each.title, "samples": each.samples} for each in spares],
    }


def _kept(remark: Remark) -> KeptRemark:
    return {"code": remark.code, "row": remark.row, "column": remark.column, "values": dict(remark.values)}


def _card(parsed: ParsedEntry) -> EditorCard:
    cells = dict(parsed.entry.cells)
    if parsed.kind:
        as_written = {problem.column for problem in parsed.problems} | (
            {"copies"} if parsed.is_left_out else set()
        )
        plain = {column: str(value) for column, value in parsed.values.items()}
        cells = (
            {"kind": parsed.kind}
            | plain
            | {column: cells[column] for column in cells if column in as_written}
        )
    return {"cells": cells, "row": parsed.entry.row, "doubts": list(map(_kept, parsed.entry.doubts))}


def _problems(draft: Draft) -> list[ShownProblem]:
    try:
        check(draft)
    except DeckError as error:
        return [
            {
                "reason": each.reason,
                "row": each.row,
                "column": each.column,
                "entry": each.entry,
                "is_doubt": each.is_doubt,
            }
            for each in error.problems
        ]
    return []


def _sides(parsed: ParsedEntry, look: Look) -> list[Face]:
    sides = {"": (), Rank.kind: (), "character": (False, True)}.get(parsed.kind, (False,))
    return [face(parsed.card, terrified, look=look) for terrified in sides]


def _ranks(entries: list[ParsedEntry]) -> list[ShownRank]:
    ordered = sorted(
        (parsed for parsed in entries if "ep" in parsed.values), key=lambda parsed: parsed.values["ep"]
    )
    return [
        {
            "entry": parsed.index,
            "name": parsed.values.get("name", ""),
            "ep": parsed.values["ep"],
            "picture": rank_picture(position, len(ordered)),
        }
        for position, parsed in enumerate(ordered)
    ]
