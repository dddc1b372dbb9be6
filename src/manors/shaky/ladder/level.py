"""A level, and the groups that the ladder lists them in."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from manors.messages import Message, data_message
from manors.shaky.built_in import built_in_manor
from manors.shaky.cards import Challenge, in_order
from manors.shaky.events import Stage
from manors.shaky.ladder.layout import placed
from manors.shaky.ladder.medals import Medals, level_medals
from manors.shaky.manor import Manor
from manors.shaky.objects import Kind

FOLDER = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Level:
    id: str  # Its file's name. Records are kept by it, so it stays when the level moves on the ladder.
    name: Message
    hint: Message
    manor: Manor
    stage: Stage

    @property
    def medals(self) -> Medals:
        return level_medals(self.id)

    @property
    def ghost_file(self) -> Path:
        return FOLDER / "ghosts" / f"{self.id}.gz"

    def ghost(self) -> bytes:
        """One of the expert's runs, in the form of a stored replay."""
        return self.ghost_file.read_bytes()


class Group(NamedTuple):
    name: Message
    levels: tuple[Level, ...]


def read_level(path: Path) -> Level:
    try:
        file = tomllib.loads(path.read_text("utf-8"))
        plan, card = file["manor"], file["card"]
        manor = built_in_manor(plan) if isinstance(plan, str) else Manor(file["name"], **plan)
        challenge = Challenge(manor.room_named(card["room"]).number, in_order(map(Kind, card["objects"])))
        objects, poses = zip(*placed(file["layout"], manor), strict=True)
        name, hint = (data_message("level", file[key]) for key in ("name", "hint"))
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"{path.name} is not a level: {error!r}") from error
    return Level(path.stem, name, hint, manor, Stage(challenge, objects, poses))


@cache
def groups() -> tuple[Group, ...]:
    return tuple(
        Group(
            data_message("level", group["name"]),
            tuple(read_level(FOLDER / "levels" / f"{level_id}.toml") for level_id in group["levels"]),
        )
        for group in tomllib.loads((FOLDER / "ladder.toml").read_text("utf-8"))["groups"]
    )


@cache
def levels() -> Mapping[str, Level]:
    """By id, in the ladder's order."""
    return {level.id: level for group in groups() for level in group.levels}
