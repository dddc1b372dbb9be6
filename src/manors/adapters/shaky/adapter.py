"""The adapter: Shaky Manor's rules, as a table calls them."""

import os
from collections.abc import Sequence
from functools import reduce
from typing import Annotated

from pydantic import Field, TypeAdapter

from manors.adapters.shaky.live import Boxes
from manors.adapters.shaky.moves import Evidence, stale
from manors.adapters.shaky.records import records_of
from manors.adapters.shaky.replay import blob_key
from manors.adapters.shaky.settings import COURSE, SeatOptions, Settings, plan_trial
from manors.adapters.shaky.view import match_view
from manors.shaky import course
from manors.shaky.actions import Illegal, Mistimed
from manors.shaky.bots import LEVELS
from manors.shaky.cards import Game as Variant
from manors.shaky.course import Course
from manors.shaky.events import CourseSet, Dealt, Event, Help, Mode, Phase, RaceEnded
from manors.shaky.match import Match, deal, most_seats
from manors.storage import Store
from manors.tables.adapter import Adapter, Context, Decision, Json, Move, Refused, Viewer
from manors.workers import Workers

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
_MOST_PLANNERS = 4
_GAME_NAMES = {Variant.ONE: "Game 1", Variant.TWO: "Game 2", Variant.VARIATION: "Game 2 Variation"}


class Shaky(Adapter[Match]):
    name = "shaky"
    title = "Shaky Manor"
    bot_levels = LEVELS
    uses_sensors = True

    def __init__(self) -> None:
        self._planners = Workers(min(max((os.cpu_count() or 1) - 1, 1), _MOST_PLANNERS))

    def prepare(self, asked: Json, player_id: str, store: Store) -> Json:
        settings = Settings.model_validate(asked)
        secret = {"trial": plan_trial(self, settings, player_id, store)} if settings.mode == "trial" else {}
        return settings.model_dump() | secret

    def public_settings(self, settings: Json) -> Json:
        return {key: settings[key] for key in Settings.model_fields}

    def seat_range(self, settings: Json) -> tuple[int, int]:
        return 1, most_seats(settings["points"]) if settings["mode"] == Mode.MATCH else 1

    def seat_options(self, asked: Json) -> Json:
        return SeatOptions.model_validate(asked).model_dump()

    def start(self, context: Context) -> Decision:
        settings = context.settings
        first: Event
        if settings["mode"] == Mode.MATCH:
            help = [[kind for kind in Help if seat.options.get(kind)] for seat in context.seats]
            first = deal(Variant(settings["game"]), settings["points"], help, context.random("deal"))
        elif context.seats[0].bot:
            raise Refused("illegal", "Bots play only in a match.")
        elif settings["mode"] == Mode.TRIAL:
            first = COURSE.validate_python(settings["trial"]["course"])
        else:
            first = course.tutorial() if settings["mode"] == Mode.TUTORIAL else course.practice()
        return Decision(_stored([first]))

    def decide(self, state: Match, move: Move, context: Context) -> Decision:
        seen: Evidence = move.evidence
        if seen.is_stale(state):
            raise stale()
        try:
            events = state.decide(seen.action, seen.clock, context.random(f"step {state.step}"))
        except Illegal as error:
            raise Refused("stale" if isinstance(error, Mistimed) else "illegal", str(error)) from None
        if not any(isinstance(event, RaceEnded) for event in events):
            return Decision(_stored(events))
        ended = reduce(Match.apply, events, state)
        replay = {blob_key(ended.round): seen.film.blob(ended)} if seen.film else {}
        return Decision(_stored(events), records_of(ended, context), replay)

    def apply(self, state: Match | None, event: Json) -> Match:
        match _EVENT.validate_python(event):
            case Dealt() as dealt:
                return Match.set_up(dealt)
            case CourseSet() as rounds:
                return Course.lay_out(rounds)
            case change:
                assert state is not None
                return state.apply(change)

    def view(self, state: Match, viewer: Viewer, context: Context) -> Json:
        return match_view(state, viewer, context)

    def is_over(self, state: Match) -> bool:
        return state.phase is Phase.OVER

    def is_worth_resuming(self, state: Match) -> bool:
        return state.mode in (Mode.MATCH, Mode.TRIAL) and not self.is_over(state)

    def summary(self, state: Match) -> str:
        match state.mode:
            case Mode.MATCH:
                points = "–".join(str(state.points(seat)) for seat in state.seats)
                return f"{_GAME_NAMES[state.game]}, round {state.round}, points {points}"
            case Mode.TRIAL:
                return f"{_GAME_NAMES[state.game]} time trial, card {state.round} of {state.points_to_win}"
            case Mode.TUTORIAL:
                return f"Lesson {state.round} of {state.points_to_win}"
            case Mode.PRACTICE:
                return "Practice box"

    def live(self, context: Context) -> Boxes:
        return Boxes(self._planners.submit)

    def close(self) -> None:
        self._planners.close()


def _stored(events: Sequence[Event]) -> list[Json]:
    return [_EVENT.dump_python(event, mode="json") for event in events]
