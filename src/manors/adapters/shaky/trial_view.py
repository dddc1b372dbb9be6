"""The part of a view that is about the clock: a trial's or a level's times, medals and ghost."""

from typing import Literal, TypedDict

from manors.adapters.shaky.levels import find_level, level_after, number_of
from manors.adapters.shaky.trials import best_before, sets_record
from manors.shaky.course import Course
from manors.shaky.ladder import Medal, Medals, trial_medals
from manors.shaky.level_run import LevelRun
from manors.shaky.manor import RULEBOOK
from manors.shaky.race import seconds
from manors.tables.adapter import Context, Json

CLIENT_TYPES = "shaky/types.js"

REPLAY_ROUTE = "/api/shaky/tables/{table_id}/replays/{number}"
RIVAL_ROUTE = "/api/shaky/tables/{table_id}/ghost/{number}"
EXPERT_ROUTE = "/api/shaky/ladder/{level_id}/ghost"


class Ghost(TypedDict):
    whose: Literal["own", "expert", "rival"]
    splits: list[float]
    replays: list[str]


class TrialJson(TypedDict):
    cards: int
    daily: str | None
    splits: list[float]
    total: float
    carried: float
    best: float | None
    ghost: Ghost | None
    sets_record: bool
    medals: dict[Medal, int] | None
    medal: Medal | None


class LevelJson(TypedDict):
    id: str
    number: int
    name: str
    hint: str
    next: str | None


def trial_view(run: Course, context: Context) -> TrialJson:
    plan, medals = context.settings["trial"], _medals(run, context.settings)
    has_time = run.winner == 0 if isinstance(run, LevelRun) else run.is_decided  # A skip costs only time.
    return {
        "cards": len(run.stages),
        "daily": plan["day"],
        "splits": run.splits,
        "total": run.total,
        "carried": seconds(run.carried(run.round)),
        "best": best_before(run, plan),
        "ghost": _ghost(run, context),
        "sets_record": sets_record(context.settings),
        "medals": dict(zip(Medal, medals, strict=True)) if medals else None,
        "medal": medals.earned(run.total) if medals and has_time else None,
    }


def level_view(run: LevelRun, context: Context) -> LevelJson:
    level, plan = find_level(context.settings["level"]), context.settings["trial"]
    is_passed = sets_record(context.settings) and (plan["best"] is not None or run.fastest() is not None)
    return {
        "id": level.id,
        "number": number_of(level),
        "name": level.name,
        "hint": level.hint,
        "next": level_after(level) if is_passed else None,
    }


def cards_shown(run: Course) -> int:
    """How many of a run's cards have shown their faces."""
    return 1 if isinstance(run, LevelRun) else len(run.results) + (run.race is not None and not run.result)


def _medals(run: Course, settings: Json) -> Medals | None:
    if not sets_record(settings):
        return None
    if isinstance(run, LevelRun):
        return find_level(settings["level"]).medals
    return trial_medals(run.game) if run.manor.fingerprint == RULEBOOK.fingerprint else None


def _ghost(run: Course, context: Context) -> Ghost | None:
    settings = context.settings
    ghost = settings["trial"]["ghost"]
    if not sets_record(settings):  # A rival's replay would give its card away, so each waits for its flip.
        numbers = range(1, cards_shown(run) + 1)
        replays = [RIVAL_ROUTE.format(table_id=context.table_id, number=number) for number in numbers]
        return {"whose": "rival", "splits": ghost["splits"], "replays": replays} if ghost else None
    if isinstance(run, LevelRun):
        earlier = run.fastest(before=run.round)
        if earlier and not (ghost and ghost["splits"][0] <= earlier[0]):
            ghost = {"table": context.table_id, "rounds": [earlier[1]], "splits": [earlier[0]]}
        # Someone who starts over without ever having finished is shown how it is done.
        if run.retried and (run.retried.against_expert or not ghost):
            replay = EXPERT_ROUTE.format(level_id=settings["level"])
            return {"whose": "expert", "splits": [settings["trial"]["expert"]], "replays": [replay]}
    if not ghost:
        return None
    rounds = ghost.get("rounds") or range(1, len(run.stages) + 1)
    replays = [REPLAY_ROUTE.format(table_id=ghost["table"], number=number) for number in rounds]
    return {"whose": "own", "splits": ghost["splits"], "replays": replays}
