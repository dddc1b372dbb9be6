"""Checking decks, reading uploads and printing, in processes and behind short queues."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Annotated, Any, TypeVar

from pydantic import Field

from manors.deepwail.cards import Deck
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.draft import COLUMNS, DeckError, Draft
from manors.deepwail.decks.editing import editable, proof
from manors.deepwail.decks.limits import MOST_CARDS
from manors.deepwail.decks.reading import read_draft
from manors.deepwail.printing.options import PrintOptions
from manors.deepwail.spelling import LONGEST_TIDIED, tidy
from manors.tables.adapter import Json, Refused
from manors.tables.limits import Limits
from manors.tables.protocol import Strict
from manors.workers import Workers

Result = TypeVar("Result")
Cell = Annotated[str, Field(max_length=3 * LONGEST_TIDIED)]  # Normalising can make one letter three.


class DeckJobs:
    """One process, and a queue for it. `limit` names its length, and has a twin that ends `_per_address`."""

    def __init__(self, limits: Limits, limit: str, work: str) -> None:
        self._limits, self._limit, self._work = limits, limit, work
        self._workers = Workers()
        self._waiting: Counter[str] = Counter()

    async def run(self, address: str, job: Callable[..., Result], *arguments: Any) -> Result:
        for limit, waiting, reason in (
            (f"{self._limit}_per_address", self._waiting[address], f"Wait for your other {self._work}"),
            (self._limit, self._waiting.total(), "The server is busy with decks. Try again shortly"),
        ):
            if waiting >= getattr(self._limits, limit):
                raise self._limits.refusal(limit, reason)
        self._waiting[address] += 1
        try:
            return await self._workers.run(job, *arguments)
        except DeckError as error:
            raise Refused("malformed", str(error)) from error
        except BrokenProcessPool as error:
            raise Refused("unavailable", "The work on that deck was cut short. Try again.") from error
        finally:
            self._waiting -= Counter([address])

    def close(self) -> None:
        self._workers.close()


class EditedCard(Strict):
    cells: dict[Cell, Cell] = Field(max_length=len(COLUMNS))
    row: int | None = Field(None, ge=1, le=10**7)


class EditedDeck(Strict):
    name: Cell
    cards: list[EditedCard] = Field(max_length=MOST_CARDS)

    def proof(self) -> Json:
        return proof(self._draft())

    def check(self) -> Deck:
        return check(self._draft())

    def _draft(self) -> Draft:
        draft = Draft(tidy(self.name))
        for card in self.cards:
            draft.add(card.cells, card.row)
        return draft


def read_upload(filename: str, data: bytes) -> tuple[Deck | None, Json]:
    """The deck if it has no problem, and what the editor opens. Raises `DeckError` if it has no cards."""
    draft = read_draft(filename, data)
    notes = [str(problem) for problem in draft.problems]
    if draft.ignored_columns:
        notes.append(f"Columns passed over: {', '.join(draft.ignored_columns)}.")
    try:
        deck = check(draft)
    except DeckError:
        if not draft.entries:
            raise
        deck = None
    return deck, editable(draft) | {"notes": notes}


# ReportLab is imported inside these two, so that only the worker loads it.


def pdf(deck: Deck, options: PrintOptions) -> bytes:
    from manors.deepwail.printing.document import make_pdf

    return make_pdf(deck, options)


def print_warnings(deck: Deck) -> list[str]:
    from manors.deepwail.printing.document import warnings

    return warnings(deck)
