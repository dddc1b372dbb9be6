"""The moves that a client may send, and how each becomes an action for the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from manors.adapters.shaky.replay import Recorder
from manors.messages import msg
from manors.shaky import actions
from manors.shaky.actions import Action
from manors.shaky.match import Match
from manors.shaky.objects import Kind
from manors.shaky.runner import Runner
from manors.tables.adapter import Move, Refused
from manors.tables.protocol import Strict


@dataclass(frozen=True, slots=True)
class Evidence:
    """An action, with how things stood when it arrived. Its turn to be decided may come some ticks later."""

    action: Action
    step: int
    clock: int
    recorder: Recorder | None
    closeness: Sequence[int] = ()  # Of each box, during a race.

    def is_stale(self, match: Match) -> bool:
        return self.step != match.step and not isinstance(self.action, _TIMELESS)


_TIMELESS = (actions.Pause, actions.Resume, actions.Finish, actions.Retry)


class _Answer(Strict):
    round: int
    phase: str


class _Plain(_Answer):
    type: Literal["flip", "skip"]


class _Call(_Answer):
    type: Literal["call"]
    tick: Annotated[int, Field(ge=0, lt=2**32)]


class _Add(_Answer):
    type: Literal["add"]
    kind: Annotated[Kind, Field(strict=False)]


class _AnyTime(Strict):
    type: Literal["pause", "resume", "finish"]
    round: int | None = None
    phase: str | None = None


class _Retry(Strict):
    type: Literal["retry"]
    ghost: Literal["own", "expert"] | None = None
    round: int | None = None
    phase: str | None = None


_Body = _Plain | _Call | _Add | _AnyTime | _Retry
_BODY: TypeAdapter[_Body] = TypeAdapter(Annotated[_Body, Field(discriminator="type")])


def stale() -> Refused:
    return Refused("stale", msg("The game has moved on."))


def action_of(move: Move, runner: Runner, tick: int) -> Action:
    """`tick` is that of the newest frame."""
    body, seat, match = _BODY.validate_python(move.body), move.seat, runner.match
    if isinstance(body, _Retry):
        if not move.sender.seats:
            raise Refused("forbidden", msg("Spectators can only watch."))
        return actions.Retry(None if body.ghost is None else body.ghost == "expert")
    if isinstance(body, _AnyTime):
        if not (move.sender.seats or move.sender.is_host):
            raise Refused("forbidden", msg("Spectators can only watch."))
        if body.type == "pause":
            return actions.Pause(seat)
        return actions.Resume() if body.type == "resume" else actions.Finish()
    if (body.round, body.phase) != (match.round, match.phase):
        raise stale()
    if body.type == "skip":
        if not move.sender.is_host:
            raise Refused("forbidden", msg("Only the host can skip a card."))
        return actions.Skip()
    if seat is None:
        raise Refused("forbidden", msg("That move must name your seat."))
    match body:
        case _Call():
            return runner.call(seat, frames_ago=tick - body.tick)
        case _Add():
            return actions.Add(seat, body.kind)
    return actions.Flip(seat)
