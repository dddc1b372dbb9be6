"""Stored records, checked and typed for the page."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from manors.storage.records import StoredRecord

LATEST = 200  # How many of a player's records the counts and lists are drawn from.


class Entry(BaseModel):
    """A record's own columns. Subclasses add the keys of its detail."""

    model_config = ConfigDict(allow_inf_nan=False)

    table_id: str
    category: str
    score: float | None
    created_at: datetime
    pruned: bool  # Then its game has no review or replay any more.


Kind = TypeVar("Kind", bound=Entry)


def read(kind: type[Kind], records: Iterable[StoredRecord | None]) -> list[Kind]:
    """The records that are of this kind. A damaged one is left out, so that it cannot hide the rest."""
    entries = []
    for record in filter(None, records):
        with suppress(ValidationError, TypeError):
            columns = {name: getattr(record, name) for name in Entry.model_fields}
            entries.append(kind.model_validate(record.detail | columns))
    return entries
