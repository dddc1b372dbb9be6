"""Reading uploads and making PDFs, in a process of their own and behind a short queue."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from manors.deepwail.cards import Deck
from manors.deepwail.decks.checking import check
from manors.deepwail.decks.draft import DeckError
from manors.deepwail.decks.editing import editable
from manors.deepwail.decks.reading import read_draft
from manors.deepwail.printing.options import PrintOptions
from manors.tables.game import Json, Refused
from manors.tables.limits import Limits
from manors.workers import Workers

Result = TypeVar("Result")


class DeckJobs:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._workers = Workers()
        self._waiting: Counter[str] = Counter()

    async def run(self, address: str, job: Callable[..., Result], *arguments: Any) -> Result:
        if self._waiting[address] >= self._limits.queued_deck_jobs_per_address:
            raise self._limits.refusal(
                "queued_deck_jobs_per_address", "Wait for your other uploads and prints"
            )
        if self._waiting.total() >= self._limits.queued_deck_jobs:
            raise self._limits.refusal("queued_deck_jobs", "The server is busy with decks. Try again shortly")
        self._waiting[address] += 1
        try:
            return await self._workers.run(job, *arguments)
        except BrokenProcessPool as error:
            raise Refused("unavailable", "The work on that deck was cut short. Try again.") from error
        finally:
            self._waiting -= Counter([address])

    def close(self) -> None:
        self._workers.close()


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
