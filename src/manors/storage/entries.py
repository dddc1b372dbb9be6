"""The lines of an export, version 1. These stay as they are when the database's tables change."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from manors.storage.schema import ID_PATTERN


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


class Player(_Line):
    kind: Literal["player"]
    id: Id
    name: str


class Browser(_Line):
    kind: Literal["browser"]
    cookie_hash: Id
    player_id: Id


class Deck(_Line):
    kind: Literal["deck"]
    id: Id
    player_id: Id
    name: str
    body: Document
    updated_at: float


class Event(_Line):
    seq: Count
    version: Count
    move_key: Id | None
    body: Document


class Seat(_Line):
    seat: Count
    player_id: Id


class Member(_Line):
    player_id: Id
    unfinished: bool


class Record(_Line):
    player_id: Id
    category: Key
    game: Key
    score: float | None
    detail: Document
    claim: Key | None
    created_at: float


class Blob(_Line):
    key: Key
    data: bytes


class Game(_Line):
    kind: Literal["game"]
    id: Id
    game: Key
    secret: bytes
    host_id: Id | None
    summary: Document | str
    updated_at: float
    events: list[Event] = Field(min_length=1)
    seats: list[Seat]
    members: list[Member]
    records: list[Record]
    blobs: list[Blob]

    @model_validator(mode="after")
    def _has_every_event(self) -> Self:
        if [event.seq for event in self.events] != list(range(1, len(self.events) + 1)):
            raise ValueError("events are missing")
        return self


class End(_Line):
    kind: Literal["end"]
    entries: Count


Entry = Player | Browser | Deck | Game
ENTRY: TypeAdapter[Entry | End] = TypeAdapter(Annotated[Entry | End, Field(discriminator="kind")])
