"""A third game, unknown to `tables` and `storage`: take one or two sticks, and the last one wins."""

import asyncio
from typing import Literal, NamedTuple

from manors.tables.adapter import Adapter, Context, Decision, Move, Record, Refused
from manors.tables.challenges import ChallengeRules, Column, Standing
from manors.tables.history import replay
from manors.tables.journal import Journal
from manors.tables.limits import Limits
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
    takes: tuple = ()


class FewestTakes(ChallengeRules):
    """Alone, the heap is to be cleared in the fewest takes."""

    lowest_wins = True
    columns = (Column("pairs", "Pairs"),)
    unranked = {"timed": "On the clock"}  # noqa: RUF012

    def from_run(self, history):
        return {key: history.settings[key] for key in Settings.model_fields}

    def from_settings(self, asked, player_id, store, fresh):
        return Settings.model_validate(asked).model_dump()

    def prepare_try(self, challenge, player_id, store):
        return challenge.setup

    def standing(self, state, settings):
        score = None if state.left else len(state.takes)
        unranked = "timed" if settings["seconds"] else None
        return Standing([1] * len(state.takes), score, unranked, {"pairs": state.takes.count(2)})

    def round_count(self, setup):
        return setup["sticks"]

    def describe(self, setup):
        return f"{setup['sticks']} sticks"


class Nim(Adapter):
    name = "nim"
    title = "Nim"
    bot_levels = ("idle",)
    challenges = FewestTakes()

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
        takes = (*state.takes, state.left - event["left"]) if state else ()
        return Heap(event["left"], event["turn"], event["since"], takes)

    def view(self, state, viewer, context):
        return {"left": state.left, "yours": state.turn in viewer.seats}

    def is_over(self, state):
        return state.left == 0

    def summary(self, state):
        return {"left": state.left}

    def describe(self, summary):
        return f"{summary['left']} left"


GAMES = {"nim": Nim()}


def take(store, table_id, *takes):
    """Make the moves of a solo game as its table would, with no connection."""

    async def play():
        journal = Journal(store, GAMES, replay(store, GAMES, table_id), None, Limits())
        for sticks in takes:
            state = journal.state
            context = Context(table_id, state.settings, state.seats, {}, 0, journal.head.secret)
            move = Move(0, {"take": sticks, "left": state.game.left})
            await journal.commit(journal.game.decide(state.game, move, context))

    asyncio.run(play())
    return table_id
