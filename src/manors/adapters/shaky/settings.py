"""What a host may choose, and the rounds that a time trial is given."""

import hmac
import random
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from manors.shaky import course
from manors.shaky.cards import Variant
from manors.shaky.events import CourseSet, Mode
from manors.shaky.match import POINTS_TO_WIN, SPARE_CARDS
from manors.storage import Store
from manors.tables.adapter import Adapter, Json, Refused
from manors.tables.history import read_history
from manors.tables.protocol import Strict

COURSE = TypeAdapter(CourseSet)


class Settings(Strict):
    game: Literal["1", "2", "variation"] = "1"
    mode: Literal["match", "trial", "practice", "tutorial"] = "match"
    points: Annotated[int, Field(ge=1, le=SPARE_CARDS + 1)] = POINTS_TO_WIN
    daily: bool = False
    ghost: bool = True


class SeatOptions(Strict):
    auto_call: bool = False
    marked: bool = False
    no_added: bool = False
    ignore_strays: bool = False
    lead: bool = False


def trial_category(game: str, day: str | None = None) -> str:
    return f"daily:{game}:{day}" if day else f"trial:{game}"


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def has_ghost(category: str) -> bool:
    """A ghost is raced for each game's best trial, and for today's daily sets."""
    return any(category == trial_category(game, day) for game in Variant for day in (None, today()))


def plan_trial(adapter: Adapter[Any], asked: Settings, player_id: str, store: Store) -> Json:
    """The secret part of a trial's settings: its cards, the time to beat, and the run to race."""
    day = today() if asked.daily else None
    category = trial_category(asked.game, day)
    best = store.records.best(player_id, adapter.name, category, lowest=True)
    plan: Json = {"day": day, "best": best and best.score, "ghost": None}
    if best and asked.ghost:
        try:
            run = read_history(store, {adapter.name: adapter}, best.table_id, player_id).state
        except Refused:  # A best run that cannot be opened is still a time to beat.
            pass
        else:
            cards = CourseSet(Mode.TRIAL, run.game, run.stages)
            ghost = {"table": best.table_id, "splits": run.splits}
            return plan | {"ghost": ghost, "course": COURSE.dump_python(cards, mode="json")}
    rng = random.Random(hmac.digest(store.secret(), f"shaky:{category}".encode(), "sha256") if day else None)
    return plan | {"course": COURSE.dump_python(course.trial(Variant(asked.game), rng), mode="json")}
