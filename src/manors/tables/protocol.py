"""The messages that a client may send, whatever carries them. `docs/protocol.md` describes them."""

import json
import math
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from manors.tables.adapter import Json, Refused

VERSION = 1

SeatNumber = Annotated[int, Field(ge=0, le=255)]
Name = Annotated[str, Field(max_length=200)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class SeatRequest(Strict):
    name: Name | None = None
    bot: Name | None = None


class TableRequest(Strict):
    """A new table. Whoever asks is its host, and holds each listed seat that is not a bot's."""

    game: Name
    settings: Json = Field(default_factory=dict)
    seats: list[SeatRequest] = Field(default_factory=lambda: [SeatRequest()], max_length=16)
    start: bool = False


class Command(Strict):
    id: Annotated[str, Field(min_length=1, max_length=64)]


class MakeMove(Command):
    type: Literal["move"]
    seat: SeatNumber | None = None
    move: Json


class Sit(Command):
    type: Literal["sit"]
    name: Name | None = None


class Vacate(Command):
    type: Literal["stand", "remove"]
    seat: SeatNumber
    name: Name | None = None  # Whose seat the sender took it for, since seats move up in the lobby.


class Rename(Command):
    type: Literal["rename"]
    seat: SeatNumber
    name: Name


class Ready(Command):
    type: Literal["ready"]
    seat: SeatNumber
    ready: bool = True


class AddBot(Command):
    type: Literal["add_bot"]
    level: Name


class SetSeatOptions(Command):
    type: Literal["seat_options"]
    seat: SeatNumber
    options: Json


class Configure(Command):
    type: Literal["configure"]
    settings: Json


class Start(Command):
    type: Literal["start"]


class Again(Command):
    type: Literal["again"]


SeatCommand = Sit | Vacate | Rename | Ready | AddBot | SetSeatOptions
TableCommand = SeatCommand | Configure | Start | Again
Message = MakeMove | TableCommand
_MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is not a finite number")
    return number


def read_json(text: str | bytes) -> Any:
    """JSON as its standard has it: Python's own reader lets NaN, 1e999 and half characters through."""
    try:
        value = json.loads(text, parse_float=_finite, parse_constant=_finite)
        json.dumps(value, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        cause = "it holds half a character" if isinstance(error, UnicodeEncodeError) else error
        raise Refused("malformed", f"That is not valid JSON: {cause}.") from None
    return value


def read_message(value: Any) -> Message:
    try:
        return _MESSAGE.validate_python(value)
    except ValidationError as error:
        raise malformed(error.errors()) from None


def malformed(errors: Any) -> Refused:
    """A refusal from pydantic's list of errors."""
    first = errors[0]
    place = ".".join(str(part) for part in first["loc"])
    return Refused("malformed", f"{place}: {first['msg']}."[-300:].removeprefix(": "))


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"), allow_nan=False)
