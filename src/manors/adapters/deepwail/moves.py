"""The moves that a player may send, and the events that each leads to."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from manors.adapters.deepwail.offers import controlled, offers
from manors.adapters.deepwail.playthrough import Playthrough, acted
from manors.deepwail.game import LEAVE
from manors.deepwail.reasons import why_no_coach
from manors.tables.adapter import Context, Json, Move, Refused
from manors.tables.protocol import Strict


class Choose(Strict):
    type: Literal["choose"]
    characters: list[Annotated[str, Field(max_length=200)]] = Field(min_length=1, max_length=2)


class Answer(Strict):
    """A move that answers one position, and must be among its offers."""

    state: int


class Named(Strict):
    kind: str = Field(max_length=20)
    target: int | None = None


class TakeAction(Answer):
    type: Literal["act"]
    action: Named


class NameCard(Answer):
    type: Literal["draw"]
    card: int


class Say(Answer):
    type: Literal["pass", "undo", "confirm"]


class Signal(Strict):
    type: Literal["signal"]
    signal: Literal["go on", "leave", "use yours"] | None


class AlwaysPass(Strict):
    type: Literal["always_pass"]
    on: bool


class AskAdvice(Strict):
    type: Literal["advice"]


Body = Choose | TakeAction | NameCard | Say | Signal | AlwaysPass | AskAdvice
BODY: TypeAdapter[Body] = TypeAdapter(Annotated[Body, Field(discriminator="type")])


def events_for(playthrough: Playthrough, move: Move, context: Context) -> list[Json]:
    """Raises `Refused`, or `ValidationError`. A move that asks for what is so already leads to nothing."""
    body, seat = BODY.validate_python(move.body), move.seat
    if seat is None:
        raise Refused("forbidden", "Only a player can make a move.")
    seats = controlled(move.sender.seats | {seat}, context)
    if isinstance(body, Answer):
        return [_answer(playthrough, body, seats)]
    if playthrough.is_over:
        raise Refused("illegal", "The game is over.")
    if isinstance(body, Choose):
        return [_choose(playthrough, body.characters, seat, seats)]
    if isinstance(body, AskAdvice):
        if reason := why_no_coach(playthrough.deck):
            raise Refused("illegal", reason)
        return [] if playthrough.advised else [{"type": "asked advice", "seat": seat}]
    return _to_partner(playthrough, body, seat)


def _answer(playthrough: Playthrough, body: Answer, seats: frozenset[int]) -> Json:
    if body.state != playthrough.number:
        raise Refused("stale", "The game has moved on since then.")
    asked = body.model_dump(exclude={"state"})
    for offer in offers(playthrough, seats):
        if offer.move == asked:
            return offer.event
    if any(offer.move == asked for offer in offers(playthrough, frozenset(range(playthrough.players)))):
        raise Refused("forbidden", "That is for your partner to do.")
    raise Refused("illegal", "The rules do not allow that just now.")


def _choose(playthrough: Playthrough, names: list[str], seat: int, seats: frozenset[int]) -> Json:
    """One name is the sender's own character. Two are both, for someone who plays both."""
    if playthrough.rules is not None:
        raise Refused("stale", "The characters are chosen already.")
    try:
        picked = [playthrough.deck.character(name).name for name in names]
    except ValueError as error:
        raise Refused("illegal", str(error)) from error
    chosen = list(playthrough.chosen)
    if len(picked) == 2 and len(seats) < playthrough.players:
        raise Refused("forbidden", "Your partner chooses their own character.")
    if len(picked) == 2:
        chosen[:] = picked
    elif playthrough.players == 2:
        chosen[seat] = picked[0]
    else:
        raise Refused("illegal", "Choose two characters.")
    if chosen[0] == chosen[1]:
        raise Refused("illegal", f"{chosen[0]} is taken. Choose another character.")
    return {"type": "chose", "characters": chosen}


def _to_partner(playthrough: Playthrough, body: Signal | AlwaysPass, seat: int) -> list[Json]:
    if playthrough.players == 1:
        raise Refused("illegal", "There is no partner in this game.")
    if isinstance(body, Signal):
        unchanged = playthrough.signals[seat] == body.signal
        return [] if unchanged else [{"type": "signalled", "seat": seat, "signal": body.signal}]
    if playthrough.always_pass[seat] == body.on:
        return []
    events = [{"type": "set always pass", "seat": seat, "on": body.on}]
    if body.on and playthrough.intent == LEAVE and seat != playthrough.active:
        events.append(acted(playthrough.active, LEAVE))
    return events
