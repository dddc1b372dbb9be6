"""A player's way up the ladder: which levels are open, and what a level's table is given."""

from typing import TypedDict

from manors.adapters.shaky.levels import find_level, number_of
from manors.adapters.shaky.plan import FloorPlan, floor_plan
from manors.adapters.shaky.replay import read_replay
from manors.adapters.shaky.settings import Settings, settings_in
from manors.adapters.shaky.trials import LEVELS, course_json
from manors.messages import msg
from manors.shaky.cards import Objects, Variant
from manors.shaky.events import CourseSet, Mode
from manors.shaky.ladder import Level, Medal, groups, levels
from manors.storage import Store
from manors.storage.records import StoredRecord
from manors.tables.adapter import Json, Refused

CLIENT_TYPES = "shaky/types.js"


class MapLevel(TypedDict):
    id: str
    number: int
    name: str
    open: bool
    best: float | None
    medal: Medal | None
    plan: FloorPlan
    room: int
    wanted: Objects


class MapGroup(TypedDict):
    name: str
    levels: list[MapLevel]


class LadderMap(TypedDict):
    groups: list[MapGroup]


class LevelBests:
    """One player's best run of each level."""

    def __init__(self, store: Store, player_id: str) -> None:
        found = store.records.bests(player_id, "shaky", lowest=True, prefix=LEVELS)
        self.records: dict[str, StoredRecord] = {best.category.removeprefix(LEVELS): best for best in found}

    def is_open(self, level: Level) -> bool:
        """Finishing a level opens the next, with a medal or without."""
        number = number_of(level)
        return number == 1 or level.id in self.records or list(levels())[number - 2] in self.records

    def time(self, level: Level) -> float | None:
        return self.records[level.id].score if level.id in self.records else None

    def medal(self, level: Level) -> Medal | None:
        return None if (time := self.time(level)) is None else level.medals.earned(time)


def ladder_map(level_bests: LevelBests) -> LadderMap:
    return {
        "groups": [
            {"name": group.name, "levels": [_on_the_map(level, level_bests) for level in group.levels]}
            for group in groups()
        ]
    }


def _on_the_map(level: Level, level_bests: LevelBests) -> MapLevel:
    return {
        "id": level.id,
        "number": number_of(level),
        "name": level.name,
        "open": level_bests.is_open(level),
        "best": level_bests.time(level),
        "medal": level_bests.medal(level),
        "plan": floor_plan(level.manor),
        "room": level.stage.challenge.room,
        "wanted": level.stage.challenge.wanted,
    }


def prepare_level(asked: Settings, player_id: str, store: Store) -> Json:
    level, level_bests = find_level(asked.level), LevelBests(store, player_id)
    if not level_bests.is_open(level):
        raise Refused("forbidden", msg("Finish the level before this one first."))
    ghost = None
    if (best := level_bests.records.get(level.id)) and not best.pruned:
        ghost = {"table": best.table_id, "rounds": best.detail.get("rounds"), "splits": [best.score]}
    cards = CourseSet(Mode.LEVEL, Variant.TWO, (level.stage,), level.manor)
    plan = {"day": None, "best": level_bests.time(level), "ghost": ghost, "course": course_json(cards)}
    plan["expert"] = read_replay(level.ghost())["seconds"]
    return settings_in(level.manor, mode="level", game="2", level=level.id) | {"trial": plan}
