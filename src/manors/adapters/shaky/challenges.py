"""Shaky Manor's challenges. A try is a time trial or a level, and the lowest time wins."""

import random
from typing import Any

from manors.adapters.shaky.levels import find_level
from manors.adapters.shaky.names import GAMES, format_time
from manors.adapters.shaky.replay import blob_key
from manors.adapters.shaky.settings import Settings, find_manor, read_settings, settings_in
from manors.adapters.shaky.trials import challenge_setup, course_json, daily_settings
from manors.messages import joined, msg
from manors.shaky import course
from manors.shaky.built_in import title_of
from manors.shaky.cards import Variant
from manors.shaky.course import TRIAL_CARDS, Course
from manors.shaky.events import CourseSet, Mode
from manors.shaky.level_run import LevelRun
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.match import Match
from manors.shaky.race import seconds
from manors.storage import Store
from manors.tables.adapter import Adapter, Json, Refused
from manors.tables.challenges import Challenge, ChallengeKind, ChallengeRules, Standing
from manors.tables.history import History


class ShakyChallenges(ChallengeRules[Match]):
    lowest_wins = True
    unit = "seconds"

    def __init__(self, adapter: Adapter[Any]) -> None:
        self._adapter = adapter

    def from_run(self, history: History) -> Json:
        run = history.state
        if run.mode not in (Mode.TRIAL, Mode.LEVEL) or (isinstance(run, LevelRun) and not run.fastest()):
            raise Refused("illegal", msg("Only a finished time trial or level can be a challenge."))
        standing = self.standing(run, history.settings)
        ghost = {"rounds": standing.detail["rounds"], "splits": standing.rounds}
        cards = CourseSet(run.mode, run.game, run.stages, run.manor)
        return challenge_setup(run.game, run.manor, cards) | {
            "level": history.settings["level"] if run.mode is Mode.LEVEL else None,
            "ghost": ghost,
        }

    def from_settings(self, asked: Json, player_id: str, store: Store, fresh: bool) -> Json:
        settings = read_settings({"mode": "trial"} | asked)
        if settings.mode != "trial" or settings.daily:
            raise Refused("illegal", "A challenge with new cards is a time trial, and not the daily one.")
        game, manor = Variant(settings.game), find_manor(settings, player_id, store)
        return challenge_setup(game, manor, None if fresh else course.trial(game, random.Random(), manor))

    def prepare_try(self, challenge: Challenge, player_id: str, store: Store) -> Json:
        setup = challenge.setup
        if challenge.kind == ChallengeKind.DAILY:
            asked = Settings(game=setup["game"], mode="trial", daily=True)
            day = str(challenge.origin).partition(":")[2]
            return daily_settings(self._adapter, asked, day, setup, player_id, store)
        game, manor = Variant(setup["game"]), Manor.from_json(setup["manor"])
        ghost = setup.get("ghost", {})
        cards = setup["course"] or course_json(course.trial(game, random.Random(), manor))
        # The run may have been struck off, pruned, or deleted with its player.
        row = ghost and store.challenges.row(challenge.origin or "")
        is_kept = row and not row.hidden and store.log.blob(row.table_id, blob_key(ghost["rounds"][0]))
        plan = {
            "day": None,
            "best": None,
            "ghost": ghost | {"table": challenge.origin} if is_kept else None,
            "course": cards,
        }
        settings = settings_in(manor, game=setup["game"], mode=cards["mode"], level=setup.get("level"))
        return settings | {"trial": plan}

    def standing(self, state: Match, settings: Json) -> Standing:
        """Of the attempts at a level, the fastest stands. A try has only one."""
        assert isinstance(state, Course)
        fastest = state.fastest() if isinstance(state, LevelRun) else None
        rounds = [fastest[1]] if fastest else state.counted_rounds
        splits = [seconds(state.time_taken(number)) for number in rounds]
        score = round(sum(splits), 2) if state.is_decided else None
        return Standing(splits, score, detail={"rounds": rounds})

    def score_words(self, score: float) -> str:
        return format_time(score)

    def round_count(self, setup: Json) -> int:
        return 1 if setup.get("level") else TRIAL_CARDS

    def describe(self, setup: Json) -> str:
        if setup.get("level"):
            return joined([msg("The ladder"), find_level(setup["level"]).name], " · ")
        manor = Manor.from_json(setup["manor"])
        where = [] if manor == RULEBOOK else [title_of(manor)]
        return joined([GAMES[setup["game"]].name, msg("Time trial"), *where], " · ")
