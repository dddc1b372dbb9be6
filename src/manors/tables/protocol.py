"""The messages that a client may send, whatever carries them. `docs/protocol.md` describes them."""

import json
import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from manors.messages import ENGLISH, Translatable, msg, translate
from manors.tables.adapter import Json, Refused
from manors.tables.party import Character, Colour

VERSION = 1

SeatNumber = Annotated[int, Field(ge=0, le=255)]
Name = Annotated[str, Field(max_length=200)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class SeatRequest(Strict):
    name: Name | None = None
    bot: Name | None = None
    options: Json | None = None


class TableRequest(Strict):
    """A new table. Whoever asks is its host, and holds each listed seat that is not a bot's."""

    game: Name
    settings: Json = Field(default_factory=dict)
    seats: list[SeatRequest] = Field(default_factory=lambda: [SeatRequest()], max_length=16)
    start: bool = False
    challenge: Name | None = None  # Makes it a try, which starts at once with the challenge's own settings.


class Command(Strict):
    id: Annotated[str, Field(min_length=1, max_length=64)]


class MakeMove(Command):
    type: Literal["move"]
    seat: SeatNumber | None = None
    move: Json


class Sit(Command):
    type: Literal["sit"]
    name: Name | None = None
    ready_made: Name | None = None  # The ready-made name that the name page offered, by its key.


class Vacate(Command):
    type: Literal["stand", "remove"]
    seat: SeatNumber
    name: Name | None = None  # Whose seat the sender took it for, since seats move up in the lobby.


class KeepOut(Command):
    type: Literal["keep_out"]
    seat: SeatNumber
    name: Name | None = None  # As in `Vacate`.


class LetIn(Command):
    type: Literal["let_in"]


class Rename(Command):
    type: Literal["rename"]
    seat: SeatNumber
    name: Name = ""
    ready_made: Name | None = None  # In place of `name`.
    was: Name | None = None  # As `name` in `Vacate`.


class SetBadge(Command):
    type: Literal["badge"]
    seat: SeatNumber
    character: Character | None = None
    colour: Colour | None = None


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
    merge: bool = False  # Options that are left out keep their values.
    name: Name | None = None  # As in `Vacate`.


class Configure(Command):
    type: Literal["configure"]
    settings: Json
    merge: bool = False


class SetTableOptions(Command):
    """What is left out stays as it is."""

    type: Literal["table_options"]
    locked: bool | None = None
    ready_made_names: bool | None = None


class SetCup(Command):
    type: Literal["cup"]
    on: bool = True


class Start(Command):
    type: Literal["start"]


class Again(Command):
    type: Literal["again"]


SeatCommand = Sit | Vacate | Rename | SetBadge | Ready | AddBot | SetSeatOptions
TableCommand = SeatCommand | KeepOut | LetIn | SetTableOptions | SetCup | Configure | Start | Again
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
        reason = _detailed(f"That is not valid JSON: {cause}.", msg("That is not valid JSON."))
        raise Refused("malformed", reason) from None
    return value


def read_message(value: Any) -> Message:
    try:
        return _MESSAGE.validate_python(value)
    except ValidationError as error:
        raise malformed(error.errors()) from None


def malformed(errors: Any) -> Refused:
    """A refusal from pydantic's list of errors."""
    first = errors[0]
    place = ".".join(str(part) for part in first["loc"])[-100:]
    problem = _problem(first)
    # Translators: the name of a field in a request, and a sentence about what is wrong with it.
    reason = msg("{field}: {problem}", field=place, problem=problem)
    return Refused("malformed", reason if place else problem)


def _problem(error: Json) -> str:
    context = error.get("ctx", {})
    if isinstance(own := str(context.get("error")), Translatable):  # From one of our validators.
        return own
    match error["type"]:
        case "missing":
            problem = msg("This is missing.")
        case "extra_forbidden":
            problem = msg("There is no such field.")
        case "greater_than_equal":
            problem = msg("The least that is allowed is {least}.", least=context["ge"])
        case "less_than_equal":
            problem = msg("The most that is allowed is {most}.", most=context["le"])
        case "string_too_long" | "too_long":
            problem = msg("This is too long. The limit is {most}.", most=context["max_length"])
        case "int_type" | "int_parsing" | "int_from_float":
            problem = msg("This must be a whole number.")
        case _:
            problem = msg("This value is not allowed.")
    return _detailed(f"{error['msg'][-200:]}.", problem)


def _detailed(english: str, otherwise: str) -> Translatable:
    """A library's own explanation, which exists only in English, and our plainer one for other languages."""
    return Translatable(_write_detailed, english, otherwise)


def _write_detailed(language: str, english: str, otherwise: str) -> str:
    return english if language == ENGLISH else translate(otherwise, language)


def encode(message: Mapping[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"), allow_nan=False)
