"""The adapter: Shaky Manor's rules, as a table calls them."""

import os
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from manors.adapters.shaky.challenges import ShakyChallenges
from manors.adapters.shaky.cup import CUP, awards_of, outcome_of, with_runners_up
from manors.adapters.shaky.ladder import prepare_level
from manors.adapters.shaky.live import Boxes
from manors.adapters.shaky.moves import Evidence, stale
from manors.adapters.shaky.names import GAMES
from manors.adapters.shaky.records import records_of
from manors.adapters.shaky.replay import blob_key
from manors.adapters.shaky.saved_manors import MANORS
from manors.adapters.shaky.settings import (
    COURSE,
    SeatOptions,
    Settings,
    find_manor,
    kept_settings,
    manor_of,
    read_settings,
    settings_in,
    shown_settings,
)
from manors.adapters.shaky.trials import has_ghost, prepare_daily, prepare_trial
from manors.adapters.shaky.view import MatchView, match_view
from manors.messages import joined, msg
from manors.shaky import course
from manors.shaky.actions import Illegal, Mistimed, Retry
from manors.shaky.bots import LEVELS
from manors.shaky.cards import Variant
from manors.shaky.course import Course
from manors.shaky.events import CourseSet, Dealt, Event, HandedOver, Help, HelpChanged, Mode, Phase, RaceEnded
from manors.shaky.level_run import LevelRun
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.match import Match, deal, most_seats
from manors.storage import Store
from manors.tables.adapter import Adapter, Award, Context, Decision, Json, Move, Outcome, Refused, Viewer
from manors.workers import Workers

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
_MOST_PLANNERS = 4


class Shaky(Adapter[Match]):
    name = "shaky"
    title = "Shaky Manor"
    event_version = 3
    bot_levels = LEVELS
    uses_sensors = True
    cup = CUP

    def __init__(self) -> None:
        self._planners = Workers(min(max((os.cpu_count() or 1) - 1, 1), _MOST_PLANNERS))
        self.challenges = ShakyChallenges(self)

    def prepare(self, asked: Json, player_id: str, store: Store) -> Json:
        settings = read_settings(asked)
        return self._prepare(settings, partial(find_manor, settings, player_id, store), player_id, store)

    def prepare_again(self, asked: Json, earlier: Json, player_id: str, store: Store) -> Json:
        """A manor that has been deleted, or is the former host's, stays as the table copied it."""
        settings = read_settings(asked)
        chosen = settings.manor
        if (
            isinstance(chosen, str)
            and chosen == earlier.get("manor")
            and MANORS.is_gone(store, player_id, chosen)
        ):
            return self._prepare(settings, partial(manor_of, earlier), player_id, store)
        return self.prepare(asked, player_id, store)

    def _prepare(self, asked: Settings, chosen: Callable[[], Manor], player_id: str, store: Store) -> Json:
        """Levels, lessons and daily sets have their own manors."""
        match asked.mode:
            case "level":
                return prepare_level(asked, player_id, store)
            case "tutorial":
                return settings_in(RULEBOOK, **asked.model_dump())
            case "trial" if asked.daily:
                return prepare_daily(self, asked, player_id, store)
            case "trial":
                return prepare_trial(self, asked, chosen(), player_id, store)
        return kept_settings(asked, chosen())

    def public_settings(self, settings: Json) -> Json:
        return shown_settings(settings)

    def seat_range(self, settings: Json) -> tuple[int, int]:
        return 1, most_seats(settings["points"]) if settings["mode"] == Mode.MATCH else 1

    def seat_options(self, asked: Json) -> Json:
        return SeatOptions.model_validate(asked).model_dump()

    def start(self, context: Context) -> Decision:
        settings, manor = context.settings, manor_of(context.settings)
        first: Event
        if settings["mode"] == Mode.MATCH:
            help = [_help_of(seat.options) for seat in context.seats]
            first = deal(Variant(settings["game"]), settings["points"], help, context.random("deal"), manor)
        elif context.seats[0].bot:
            raise Refused("illegal", msg("Bots play only in a match."))
        elif "trial" in settings:
            first = COURSE.validate_python(settings["trial"]["course"])
        else:
            first = course.tutorial() if settings["mode"] == Mode.TUTORIAL else course.practice(manor)
        return Decision(_stored([first]))

    def decide(self, state: Match, move: Move, context: Context) -> Decision:
        seen: Evidence = move.evidence
        if seen.is_stale(state):
            raise stale()
        if isinstance(seen.action, Retry) and "challenge" in context.settings:
            raise Refused("illegal", msg("This game is played to its end."))
        try:
            events = state.decide(seen.action, seen.clock, context.random(f"step {state.step}"))
        except Illegal as error:
            raise Refused("stale" if isinstance(error, Mistimed) else "illegal", str(error)) from None
        if not any(isinstance(event, RaceEnded) for event in events):
            return Decision(_stored(events))
        events = [with_runners_up(event, seen.closeness) for event in events]
        ended = reduce(Match.apply, events, state)
        replay = {blob_key(ended.round): seen.recorder.blob(ended)} if seen.recorder else {}
        return Decision(_stored(events), records_of(ended, context), replay)

    def seat_taken(self, state: Match, seat: int, context: Context) -> Decision:
        """The seat keeps its cards and its box. Its help was given to the player who has gone."""
        handover = HandedOver(seat, len(state.results) + 1)
        return Decision(
            _stored([handover, HelpChanged(seat, ())] if state.mode is Mode.MATCH else [handover])
        )

    def options_changed(self, state: Match, seat: int, options: Json) -> Decision:
        if state.mode is not Mode.MATCH or self.is_over(state):
            raise Refused("stale", msg("Help can be changed only in the lobby or during a match."))
        return Decision(_stored([HelpChanged(seat, _help_of(options))]))

    def apply(self, state: Match | None, event: Json) -> Match:
        match _EVENT.validate_python(event):
            case Dealt() as dealt:
                return Match.set_up(dealt)
            case CourseSet() as rounds:
                return (LevelRun if rounds.mode is Mode.LEVEL else Course).lay_out(rounds)
            case change:
                assert state is not None
                return state.apply(change)

    def view(self, state: Match, viewer: Viewer, context: Context) -> MatchView:
        return match_view(state, viewer, context)

    def is_over(self, state: Match) -> bool:
        return state.phase is Phase.OVER

    def outcome(self, state: Match) -> Outcome | None:
        return outcome_of(state)

    def awards(self, feats: Sequence[Sequence[Json]]) -> list[Award]:
        return list(awards_of(feats))

    def is_worth_resuming(self, state: Match) -> bool:
        return state.mode in (Mode.MATCH, Mode.TRIAL) and not self.is_over(state)

    def summary(self, state: Match) -> Json:
        points = [state.points(seat) for seat in state.seats]
        return {
            "mode": state.mode,
            "game": state.game,
            "round": state.round,
            "goal": state.points_to_win,
            "points": points,
        }

    def describe(self, summary: Json) -> str:
        game, number, count = GAMES[summary["game"]].name, summary["round"], summary["goal"]
        match Mode(summary["mode"]):
            case Mode.MATCH:
                points = joined(summary["points"], "–")
                return msg(
                    "{game} · round {number}, points {points}", game=game, number=number, points=points
                )
            case Mode.TRIAL:
                return msg(
                    "{game} · time trial, card {number} of {count}", game=game, number=number, count=count
                )
            case Mode.LEVEL:
                return msg("The ladder")
            case Mode.TUTORIAL:
                return msg("Lesson {number} of {count}", number=number, count=count)
            case Mode.PRACTICE:
                return msg("Practice box")

    def shareable(self, state: Match) -> list[str]:
        return [f"replay/{number}" for number in range(1, len(state.results) + 1)]

    def best_score(self, category: str) -> Literal["lowest"] | None:
        return "lowest" if has_ghost(category) else None

    def live(self, context: Context) -> Boxes:
        return Boxes(self._planners.submit)

    def close(self) -> None:
        self._planners.close()


def _help_of(options: Json) -> tuple[Help, ...]:
    return tuple(kind for kind in Help if options.get(kind))


def _stored(events: Sequence[Event]) -> list[Json]:
    return [_EVENT.dump_python(event, mode="json") for event in events]
