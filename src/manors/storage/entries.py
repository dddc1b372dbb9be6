"""The lines of an export, whatever the database's tables look like.

Version 2 allows what version 1 does, and also a summary that is an object, and a game without events.
Version 3 adds pictures.
Version 4 adds challenges, their tries, shared links, players' preferences, and the game that a deck is for.
"""

import hashlib
import json
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from manors.storage.schema import ID_PATTERN
from manors.storage.tries import ChallengeKind


def _finite(document: dict[str, Any]) -> dict[str, Any]:
    json.dumps(document, allow_nan=False)
    return document


Id = Annotated[str, Field(pattern=ID_PATTERN)]
Key = Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Document = Annotated[dict[str, Any], AfterValidator(_finite)]


class _Line(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, ser_json_bytes="base64", val_json_bytes="base64"
    )


class PlayerEntry(_Line):
    kind: Literal["player"]
    id: Id
    name: str


class BrowserEntry(_Line):
    kind: Literal["browser"]
    cookie_hash: Id
    player_id: Id


class DeckEntry(_Line):
    kind: Literal["deck"]
    id: Id
    player_id: Id
    name: str
    body: Document
    updated_at: float
    game: Key | None = None  # Before version 4, the database's default.


class PreferencesEntry(_Line):
    kind: Literal["preferences"]
    player_id: Id
    on_daily_boards: bool


class ChallengeEntry(_Line):
    kind: Literal["challenge"]
    id: Id
    game: Key
    challenge_kind: ChallengeKind
    origin: Key | None
    host_id: Id | None
    setup: Document
    notes: Document
    closes_at: float | None
    created_at: float
    visited_at: float


class PictureEntry(_Line):
    kind: Literal["picture"]
    name: str
    data: bytes

    @model_validator(mode="after")
    def _is_named_after_its_content(self) -> Self:
        if self.name != f"{hashlib.sha256(self.data).hexdigest()[:32]}.webp":
            raise ValueError("the picture is not the one that its name says")
        return self


class ExportedEvent(_Line):
    seq: Count
    version: Count
    move_key: Id | None
    body: Document


class ExportedSeat(_Line):
    seat: Count
    player_id: Id


class ExportedMember(_Line):
    player_id: Id
    unfinished: bool


class ExportedRecord(_Line):
    player_id: Id
    category: Key
    game: Key
    score: float | None
    detail: Document
    claim: Key | None
    created_at: float


class ExportedBlob(_Line):
    key: Key
    data: bytes


class ExportedTry(_Line):
    challenge_id: Id
    player_id: Id
    is_only: Literal[True] | None
    name: Document | str
    rounds: list[int | float]
    score: float | None
    ended: bool
    unranked: Key | None
    detail: Document
    hidden: bool
    tier: Count
    merit: float
    created_at: float


class ExportedShare(_Line):
    id: Key
    player_id: Id
    part: Key


class GameEntry(_Line):
    kind: Literal["game"]
    id: Id
    game: Key
    secret: bytes
    host_id: Id | None
    summary: Document | str
    updated_at: float
    events: list[ExportedEvent]  # Empty if only its scores are left.
    seats: list[ExportedSeat]
    members: list[ExportedMember]
    records: list[ExportedRecord]
    blobs: list[ExportedBlob]
    tries: Annotated[list[ExportedTry], Field(max_length=1)] = []
    shares: list[ExportedShare] = []

    @model_validator(mode="after")
    def _has_every_event(self) -> Self:
        if [event.seq for event in self.events] != list(range(1, len(self.events) + 1)):
            raise ValueError("events are missing")
        return self


class EndEntry(_Line):
    kind: Literal["end"]
    entries: Count


Entry = PlayerEntry | BrowserEntry | DeckEntry | PictureEntry | PreferencesEntry | ChallengeEntry | GameEntry
ENTRY: TypeAdapter[Entry | EndEntry] = TypeAdapter(Annotated[Entry | EndEntry, Field(discriminator="kind")])
