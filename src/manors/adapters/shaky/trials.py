"""What a time trial is given: its cards, the time to beat, and the ghost to race."""

import hmac
import random
from typing import Any

from manors.adapters.shaky.settings import COURSE, Settings, kept_settings, settings_in
from manors.shaky import course
from manors.shaky.cards import Variant
from manors.shaky.course import Course
from manors.shaky.events import CourseSet, Mode
from manors.shaky.level_run import LevelRun
from manors.shaky.manor import RULEBOOK, Manor
from manors.storage import Store
from manors.storage.records import StoredRecord
from manors.tables.adapter import Adapter, Json, Refused
from manors.tables.challenges import daily_try, end_of, today
from manors.tables.history import read_history

TRIALS, LEVELS = "trial:", "level:"  # How their categories of records begin.


def trial_category(game: str, manor: Manor = RULEBOOK) -> str:
    is_rulebooks = manor.fingerprint == RULEBOOK.fingerprint
    return TRIALS + (game if is_rulebooks else f"{game}:{manor.fingerprint}")


def daily_category(game: str, day: str) -> str:
    return f"daily:{game}:{day}"


def has_ghost(category: str) -> bool:
    """A ghost is raced for each best trial and level, and for today's daily sets."""
    is_todays = any(category == daily_category(game, str(today())) for game in Variant)
    return is_todays or category.startswith((TRIALS, LEVELS))


def course_json(cards: CourseSet) -> Json:
    dumped: Json = COURSE.dump_python(cards, mode="json")
    return dumped


def prepare_trial(adapter: Adapter[Any], asked: Settings, manor: Manor, player_id: str, store: Store) -> Json:
    best = store.records.best(player_id, adapter.name, trial_category(asked.game, manor), lowest=True)
    plan = _against(best, adapter, asked, manor, player_id, store)
    if "course" not in plan:
        plan["course"] = course_json(course.trial(Variant(asked.game), random.Random(), manor))
    return kept_settings(asked, manor) | {"trial": plan | {"day": None}}


def prepare_daily(adapter: Adapter[Any], asked: Settings, player_id: str, store: Store) -> Json:
    """A try at today's challenge."""
    day = today()
    seed = hmac.digest(store.secret(), f"shaky:{daily_category(asked.game, str(day))}".encode(), "sha256")
    cards = course.trial(Variant(asked.game), random.Random(seed))
    setup = challenge_setup(cards.game, RULEBOOK, cards)
    tried = daily_try(store, adapter.name, f"{asked.game}:{day}", setup, end_of(day), player_id)
    return daily_settings(adapter, asked, str(day), setup, player_id, store) | tried


def daily_settings(
    adapter: Adapter[Any], asked: Settings, day: str, setup: Json, player_id: str, store: Store
) -> Json:
    """A daily try sets no personal best, but keeps a record and a ghost for the day."""
    best = store.records.best(player_id, adapter.name, daily_category(asked.game, day), lowest=True)
    plan = _against(best, adapter, asked, RULEBOOK, player_id, store)
    plan |= {"day": day, "course": setup["course"]}
    return settings_in(RULEBOOK, **asked.model_dump()) | {"trial": plan}


def challenge_setup(game: Variant, manor: Manor, cards: CourseSet | None) -> Json:
    """Without `cards`, each try draws its own."""
    return {"game": game.value, "manor": manor.to_json(), "course": cards and course_json(cards)}


def _against(
    best: StoredRecord | None,
    adapter: Adapter[Any],
    asked: Settings,
    manor: Manor,
    player_id: str,
    store: Store,
) -> Json:
    """The time to beat and, if its ghost is to be raced, that run's cards."""
    plan: Json = {"best": best and best.score, "ghost": None}
    if not (best and asked.ghost):
        return plan
    try:
        run = read_history(store, {adapter.name: adapter}, best.table_id, player_id).state
    except Refused:  # A best run that cannot be opened is still a time to beat.
        return plan
    cards = CourseSet(Mode.TRIAL, run.game, run.stages, manor)
    return plan | {"ghost": {"table": best.table_id, "splits": run.splits}, "course": course_json(cards)}


def sets_record(settings: Json) -> bool:
    """Of the tries at a challenge, only those at a daily set leave one, which is for that day alone."""
    return "challenge" not in settings or settings["trial"]["day"] is not None


def best_before(run: Course, plan: Json) -> float | None:
    """The player's best time before this run. A level's earlier attempts at the same table count."""
    earlier = run.fastest(before=run.round) if isinstance(run, LevelRun) else None
    return min((time for time in (plan["best"], earlier and earlier[0]) if time is not None), default=None)
