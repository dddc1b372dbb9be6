"""Checking decks, reading uploads and printing, in processes and behind short queues."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Annotated, Any, TypeVar

from pydantic import Field, field_validator

from manors.deepwail.cards import Deck
from manors.deepwail.decks.checking import check, left_out
from manors.deepwail.decks.draft import COLUMNS, DeckError, Draft, DraftEntry
from manors.deepwail.decks.editing import ColumnQuestion, EditorDeck, Proof, column_question, editable, proof
from manors.deepwail.decks.limits import MOST_ENTRIES
from manors.deepwail.decks.reading import read_draft
from manors.deepwail.decks.remarks import SENTENCES, Remark
from manors.deepwail.decks.sheets import Choices
from manors.deepwail.printing.options import PrintOptions
from manors.deepwail.spelling import LONGEST_TIDIED, tidy
from manors.messages import msg
from manors.tables.adapter import Refused
from manors.tables.limits import Limits
from manors.tables.protocol import Strict
from manors.workers import Workers

Result = TypeVar("Result")
Cell = Annotated[str, Field(max_length=3 * LONGEST_TIDIED)]  # Normalising can make one letter three.
RowNumber = Annotated[int | None, Field(ge=1, le=10**7)]


class DeckJobs:
    """One process, and a queue for it. `limit` names its length, and has a twin that ends `_per_address`."""

    def __init__(self, limits: Limits, limit: str) -> None:
        self._limits, self._limit = limits, limit
        self._workers = Workers()
        self._waiting: Counter[str] = Counter()

    async def run(self, address: str, job: Callable[..., Result], *arguments: Any) -> Result:
        for limit, waiting, reason in (
            (
                f"{self._limit}_per_address",
                self._waiting[address],
                msg("Wait for your other work on decks to finish."),
            ),
            (self._limit, self._waiting.total(), msg("The server is busy with decks. Try again shortly.")),
        ):
            if waiting >= getattr(self._limits, limit):
                raise self._limits.refusal(limit, reason)
        self._waiting[address] += 1
        try:
            return await self._workers.run(job, *arguments)
        except DeckError as error:
            raise Refused("malformed", str(error)) from error
        except BrokenProcessPool as error:
            raise Refused("unavailable", msg("The work on that deck was cut short. Try again.")) from error
        finally:
            self._waiting -= Counter([address])

    def close(self) -> None:
        self._workers.close()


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
    notes: list[EditedRemark] = Field(default_factory=list)

    def proof(self) -> Proof:
        return proof(self._draft())

    def check(self) -> Deck:
        return check(self._draft())

    def _draft(self) -> Draft:
        draft = Draft(tidy(self.name), warnings=[note.remark() for note in self.notes])
        for card in self.cards:
            draft.add(DraftEntry(card.cells, card.row, [doubt.remark() for doubt in card.doubts]))
        return draft


def read_upload(
    filename: str, data: bytes, choices: Choices
) -> tuple[Deck | None, EditorDeck, ColumnQuestion | None]:
    """The deck if it can be saved at once, what the editor opens, and what must be asked first.

    Raises `DeckError` if the file has no cards.
    """
    draft = read_draft(filename, data, choices)
    question = column_question(draft)
    try:
        deck = check(draft)
    except DeckError:
        if not draft.entries:
            raise
        return None, editable(draft, draft.notes), question
    # As it will be saved, with its cards sorted and added up, or the editor would take it for changed.
    return None if question else deck, editable(Draft.of(deck), [*draft.notes, *left_out(draft)]), question


# ReportLab is imported inside these two, so that only the worker loads it.


def pdf(deck: Deck, options: PrintOptions) -> bytes:
    from manors.deepwail.printing.document import make_pdf

    return make_pdf(deck, options)


def print_warnings(deck: Deck) -> list[str]:
    from manors.deepwail.printing.document import warnings

    return warnings(deck)
