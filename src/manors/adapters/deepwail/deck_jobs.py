"""Checking decks, reading uploads and printing: the work on decks that runs in a process."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from manors.deepwail.cards import Deck
from manors.deepwail.decks.checking import check, left_out
from manors.deepwail.decks.draft import COLUMNS, DeckError, Draft, DraftEntry
from manors.deepwail.decks.editing import ColumnQuestion, EditorDeck, Proof, column_question, editable, proof
from manors.deepwail.decks.limits import MOST_ENTRIES
from manors.deepwail.decks.reading import read_draft
from manors.deepwail.decks.remarks import SENTENCES, Remark
from manors.deepwail.decks.sheets import Choices
from manors.deepwail.printing.options import PrintFormat, PrintOptions
from manors.spelling import LONGEST_TIDIED, tidy
from manors.tables.protocol import Strict

Cell = Annotated[str, Field(max_length=3 * LONGEST_TIDIED)]  # Normalising can make one letter three.
LookKey = Literal["back", "entrance_back", "entrance", "location", "encounter", "calm", "terrified", "paper"]
RowNumber = Annotated[int | None, Field(ge=1, le=10**7)]


class EditedRemark(Strict):
    code: str
    row: RowNumber = None
    column: Cell = ""
    values: dict[Cell, Cell] = Field(max_length=2)

    @field_validator("code")
    @classmethod
    def _is_known(cls, code: str) -> str:
        if code not in SENTENCES:
            raise ValueError("No remark has this code.")
        return code

    def remark(self) -> Remark:
        return Remark(self.code, self.row, self.column, self.values)


class EditedCard(Strict):
    cells: dict[Cell, Cell] = Field(max_length=len(COLUMNS))
    row: RowNumber = None
    doubts: list[EditedRemark] = Field(default_factory=list)


class EditedDeck(Strict):
    name: Cell
    cards: list[EditedCard] = Field(max_length=MOST_ENTRIES)
    look: dict[LookKey, Cell] = Field(default_factory=dict)
    notes: list[EditedRemark] = Field(default_factory=list)

    def proof(self) -> Proof:
        return proof(self._draft())

    def check(self) -> Deck:
        return check(self._draft())

    def _draft(self) -> Draft:
        draft = Draft(tidy(self.name), warnings=[note.remark() for note in self.notes])
        for key, cell in self.look.items():
            draft.set_look(key, cell, None)
        for card in self.cards:
            draft.add(DraftEntry(card.cells, card.row, [doubt.remark() for doubt in card.doubts]))
        return draft


class DeckUpload(NamedTuple):
    deck: Deck | None  # If it can be saved at once.
    draft: EditorDeck
    question: ColumnQuestion | None  # What must be asked first.
    pictures: dict[str, bytes]


def read_upload(filename: str, data: bytes, choices: Choices) -> DeckUpload:
    """Raises `DeckError` if the file has no cards."""
    draft = read_draft(filename, data, choices)
    question = column_question(draft)
    try:
        deck = check(draft)
    except DeckError:
        if not draft.entries:
            raise
        return DeckUpload(None, editable(draft, draft.notes), question, draft.pictures)
    # As it will be saved, with its cards sorted and added up, or the editor would take it for changed.
    saved = editable(Draft.of(deck), [*draft.notes, *left_out(draft)])
    return DeckUpload(None if question else deck, saved, question, draft.pictures)


# Pillow, ReportLab and PDFium are imported inside these, so that only the worker loads them.


def picture_to_crop(filename: str, data: bytes) -> bytes:
    from manors.deepwail.decks.pictures import for_cropping

    return for_cropping(filename, data)


def cropped_picture(filename: str, data: bytes, crop: tuple[float, float, float, float]) -> tuple[str, bytes]:
    from manors.deepwail.decks.pictures import Crop, encode, name_of

    picture = encode(filename, data, Crop(*crop))
    return name_of(picture), picture


def printed(deck: Deck, form: PrintFormat, options: PrintOptions) -> bytes:
    from manors.deepwail.printing.formats import WRITERS

    return WRITERS[form](deck, options)


def print_warnings(deck: Deck) -> list[str]:
    from manors.deepwail.printing.document import warnings

    return warnings(deck)
