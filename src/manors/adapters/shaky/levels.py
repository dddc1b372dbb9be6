"""Finding one's way among the ladder's levels."""

from manors.messages import msg
from manors.shaky.ladder import Level, levels
from manors.tables.adapter import Refused


def find_level(level_id: str | None) -> Level:
    if level_id is None or level_id not in levels():
        raise Refused("missing", msg("There is no such level."))
    return levels()[level_id]


def number_of(level: Level) -> int:
    return list(levels()).index(level.id) + 1


def level_after(level: Level) -> str | None:
    return next(iter(list(levels())[number_of(level) :]), None)
