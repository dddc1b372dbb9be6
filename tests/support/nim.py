"""A third game, unknown to `tables` and `storage`: take one or two sticks, and the last one wins."""

from typing import Literal, NamedTuple

from manors.tables.adapter import Adapter, Decision, Record, Refused
from manors.tables.protocol import Strict


class Settings(Strict):
    sticks: int = 5
    seconds: float | None = None


class Take(Strict):
    take: Literal[1, 2]
    left: int


class Heap(NamedTuple):
    left: int
    turn: int
    since: float


class Nim(Adapter):
    name = "nim"
    title = "Nim"
    bot_levels = ("idle",)

    def prepare(self, asked, player_id, store):
        return Settings.model_validate(asked).model_dump()

    def seat_range(self, settings):
        return 1, 3

    def seat_options(self, asked):
        return asked

    def start(self, context):
        return Decision(
            [{"type": "heap", "left": context.settings["sticks"], "turn": 0, "since": context.now}]
        )

    def decide(self, state, move, context):
        take = Take.model_validate(move.body)
        if take.left != state.left:
            raise Refused("stale", "The heap has changed.")
        if move.seat != state.turn or take.take > state.left:
            raise Refused("illegal", "You cannot take those.")
        return self._take(state, take.take, context)

    def _take(self, state, sticks, context):
        left, turn = state.left - sticks, (state.turn + 1) % len(context.seats)
        won = [] if left else [Record(state.turn, "wins", 1)]
        return Decision([{"type": "heap", "left": left, "turn": turn, "since": context.now}], won)

    def deadline(self, state, context):
        seconds = context.settings["seconds"]
        return state.since + seconds if seconds and state.left else None

    def expire(self, state, context):
        return self._take(state, 1, context)

    def apply(self, state, event):
        return Heap(event["left"], event["turn"], event["since"])

    def view(self, state, viewer, context):
        return {"left": state.left, "yours": state.turn in viewer.seats}

    def is_over(self, state):
        return state.left == 0

    def summary(self, state):
        return {"left": state.left}

    def describe(self, summary):
        return f"{summary['left']} left"
