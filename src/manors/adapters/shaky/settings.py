"""What a host may choose, and how a table keeps it."""

import json
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from manors.adapters.shaky.plan import floor_plan
from manors.adapters.shaky.saved_manors import MANORS
from manors.shaky.built_in import built_in_id, title_of
from manors.shaky.checking import ManorError
from manors.shaky.events import CourseSet
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.match import POINTS_TO_WIN, SPARE_CARDS
from manors.storage import Store
from manors.tables.adapter import Json, Refused
from manors.tables.protocol import Strict

COURSE = TypeAdapter(CourseSet)


class Settings(Strict):
    game: Literal["1", "2", "variation"] = "1"
    mode: Literal["match", "trial", "level", "practice", "tutorial"] = "match"
    points: Annotated[int, Field(ge=1, le=SPARE_CARDS + 1)] = POINTS_TO_WIN
    daily: bool = False
    ghost: bool = True
    manor: str | dict[str, Any] = "rulebook"  # An id, or the keys of a manor file.
    level: Annotated[str, Field(max_length=64)] | None = None


class SeatOptions(Strict):
    auto_call: bool = False
    marked: bool = False
    no_added: bool = False
    ignore_strays: bool = False
    lead: bool = False
    even_lag: bool = False


_DEFAULTS = Settings().model_dump()
_ONLY_SHOWN = ("plan", "manor_keys", "challenge")


def read_settings(asked: Json) -> Settings:
    """A program may send back the settings that a view showed it."""
    return Settings.model_validate({key: asked[key] for key in asked if key not in _ONLY_SHOWN})


def find_manor(asked: Settings, player_id: str, store: Store) -> Manor:
    if isinstance(asked.manor, str):
        return MANORS.find(store, player_id, asked.manor)
    try:
        return Manor.from_json(asked.manor)
    except ManorError as error:
        raise Refused("illegal", error.problems[0].reason) from None


def kept_settings(asked: Settings, manor: Manor) -> Json:
    """With a copy of the manor, so that editing one changes no table."""
    return asked.model_dump() | {"manor_copy": manor.to_json()}


def settings_in(manor: Manor, /, **asked: Any) -> Json:
    """The kept settings of a table whose manor was not the player's choice."""
    named = built_in_id(manor) or dict(manor.to_json())
    return kept_settings(Settings.model_validate(asked | {"manor": named}), manor)


def manor_of(settings: Json) -> Manor:
    return _read_copy(json.dumps(settings["manor_copy"])) if "manor_copy" in settings else RULEBOOK


@lru_cache(maxsize=128)
def _read_copy(text: str) -> Manor:
    """Cached, because each view shows the settings, and checking a manor would hold up the races."""
    return Manor.from_json(json.loads(text))


def shown_settings(settings: Json) -> Json:
    shown = {key: settings.get(key, default) for key, default in _DEFAULTS.items()}
    tried = {"challenge": settings["challenge"]} if "challenge" in settings else {}
    manor = manor_of(settings)
    return shown | tried | {"plan": _named_plan(manor), "manor_keys": manor.to_json()}


@lru_cache(maxsize=128)
def _named_plan(manor: Manor) -> Json:
    return {"name": title_of(manor), **floor_plan(manor)}
