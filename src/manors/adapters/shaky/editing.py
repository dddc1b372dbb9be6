"""What the manor editor is sent, what it sends back, and the work on it that runs in a process."""

from typing import Annotated, TypedDict

from pydantic import Field

from manors.adapters.shaky.replay import Replay
from manors.adapters.shaky.simulated import recorded_rounds
from manors.messages import pmsg
from manors.shaky import rooms
from manors.shaky.bots import difficulty
from manors.shaky.checking import LONGEST_NAME, WALL_KEYS, ManorError, ManorJson, inspect
from manors.shaky.files import read_file
from manors.shaky.manor import Manor
from manors.shaky.rooms import FURNISHINGS, LONGEST_SIDE, Cell
from manors.shaky.simulation import begin_match
from manors.tables.protocol import Strict

CLIENT_TYPES = "shaky/editor/types.js"

WATCHED_CARDS = 5
_WATCHED_SECONDS = 60
SMALLEST = Manor("Manor", [["Kitchen", "Library"], ["Cellar", "Attic"]])

Text = Annotated[str, Field(max_length=3 * LONGEST_NAME)]
Names = Annotated[list[Text], Field(max_length=LONGEST_SIDE**2)]
Rows = Annotated[list[Names], Field(max_length=2 * LONGEST_SIDE**2)]


class ShownProblem(TypedDict):
    reason: str
    cells: list[Cell]  # The rooms that it is about.
    is_wall: bool  # Whether it is about the wall between those two.


class Proof(TypedDict):
    problems: list[ShownProblem]


class Verdict(TypedDict):
    rating: difficulty.Rating
    seconds: float  # The expert's median for a card.
    rulebook_seconds: float
    unfinished: int  # The cards that it could not finish within `limit` seconds.
    limit: float


class Furnishing(TypedDict):
    name: str
    colour: str
    pattern: str


class Parts(TypedDict):
    """What a manor is built from. Lengths are mm."""

    rooms: list[Furnishing]
    side: int  # Of the grid, in rooms.
    room_size: float
    wall: float
    doorway: float
    mousehole: float
    pillar: float
    longest_name: int


class ManorOpening(TypedDict):
    design: ManorJson
    proof: Proof
    parts: Parts


PARTS: Parts = {
    "rooms": [
        {"name": name, "colour": colour, "pattern": pattern}
        for name, (colour, pattern) in FURNISHINGS.items()
    ],
    "side": LONGEST_SIDE,
    "room_size": rooms.ROOM_SIZE,
    "wall": rooms.WALL,
    "doorway": rooms.DOORWAY,
    "mousehole": rooms.MOUSEHOLE,
    "pillar": rooms.PILLAR_RADIUS,
    "longest_name": LONGEST_NAME,
}


class EditedManor(Strict):
    name: Text
    rooms: Rows
    shut: Rows = Field(default_factory=list)
    mousehole: Rows = Field(default_factory=list)
    ice: Names = Field(default_factory=list)
    rug: Names = Field(default_factory=list)
    pillar: Names = Field(default_factory=list)

    def proof(self) -> Proof:
        return {
            "problems": [
                {"reason": each.reason, "cells": list(each.cells), "is_wall": each.key in WALL_KEYS}
                for each in inspect(self.model_dump())[1]
            ]
        }

    def check(self) -> Manor:
        return Manor.from_json(self.model_dump())

    def verdict(self) -> Verdict:
        tried = difficulty.try_manor(self.check())
        return {
            "rating": tried.rating,
            "seconds": tried.seconds,
            "rulebook_seconds": difficulty.RULEBOOK_SECONDS,
            "unfinished": tried.cards - tried.finished,
            "limit": tried.limit,
        }

    def expert_replay(self, number: int) -> Replay:
        """One of a few cards like those of the verdict, each raced from a fresh box."""
        alone = begin_match(["expert"], seed=number, round_limit=_WATCHED_SECONDS, manor=self.check())
        replay = next(recorded_rounds(alone, [pmsg("bot", "Expert")]))
        return {**replay, "round": number, "rounds": list(range(1, WATCHED_CARDS + 1))}


def opening(manor: ManorJson) -> ManorOpening:
    return {"design": editable(manor), "proof": {"problems": []}, "parts": PARTS}


def editable(manor: ManorJson) -> ManorJson:
    """In the middle of the whole grid."""
    given = manor["rooms"]
    top, left = (LONGEST_SIDE - len(given)) // 2, (LONGEST_SIDE - len(given[0])) // 2
    grid = [[""] * LONGEST_SIDE for _ in range(LONGEST_SIDE)]
    for row, names in enumerate(given):
        grid[top + row][left : left + len(names)] = names
    return {**manor, "rooms": grid}


def read_upload(data: bytes) -> tuple[Manor | None, ManorJson, list[str]]:
    """The manor if it is sound, the same for the editor, and warnings.

    Raises `ManorError` with every problem, unless the editor can show all that the file says.
    """
    document, warnings = read_file(data)
    draft, problems = inspect(document)
    if not problems:
        manor = Manor.from_json(draft)
        return manor, editable(manor.to_json()), warnings
    names = [name for row in draft["rooms"] for name in row if name]
    is_drawable = (
        names
        and len(names) == len(FURNISHINGS.keys() & names)
        and max(len(draft["rooms"]), len(draft["rooms"][0])) <= LONGEST_SIDE
    )
    if not is_drawable or inspect(draft)[1] != problems:
        raise ManorError(*problems)
    return None, editable(draft), warnings
