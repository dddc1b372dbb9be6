"""A manor: the floor plan of a box, and which of its rooms holds an object."""

import hashlib
import json
import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NoReturn

from manors.shaky.checking import ManorError, ManorJson, inspect
from manors.shaky.objects import Kind, Point
from manors.shaky.rooms import (
    DOORWAY,
    FURNISHINGS,
    MOUSEHOLE,
    PITCH,
    SIDES,
    WALL,
    Cell,
    Doorway,
    Floor,
    Poses,
    Room,
    centre_of,
    is_clear_of_doorways,
)


class Manor:
    """A floor plan, made from the keys of a manor file. It never changes. Raises `ManorError`."""

    name: str
    rooms: tuple[Room, ...]
    grid: tuple[tuple[int | None, ...], ...]  # Rows of room numbers, with None where it is solid.
    rows: int
    columns: int
    width: int
    height: int
    solids: tuple[Point, ...]  # The centres of the solid cells.
    doorways: tuple[Doorway, ...]  # Each once, and mouseholes among them.
    shut: tuple[tuple[int, int], ...]  # Neighbours with no doorway.
    walls: tuple[
        tuple[Point, Point], ...
    ]  # The centre lines of the walls between rooms. Their ends are round.
    fingerprint: str  # Equal for manors that differ only in name.
    _json: str
    _row_edges: tuple[float, ...]
    _column_edges: tuple[float, ...]

    def __init__(
        self,
        name: str,
        rooms: Sequence[Sequence[str]],
        *,
        shut: Sequence[Sequence[str]] = (),
        mousehole: Sequence[Sequence[str]] = (),
        ice: Sequence[str] = (),
        rug: Sequence[str] = (),
        pillar: Sequence[str] = (),
    ) -> None:
        keys = {"shut": shut, "mousehole": mousehole, "ice": ice, "rug": rug, "pillar": pillar}
        vars(self).update(_laid_out(_checked({"name": name, "rooms": rooms, **keys})))

    @staticmethod
    def from_json(document: object) -> "Manor":
        return _from_checked(json.dumps(_checked(document)))

    def to_json(self) -> ManorJson:
        document: ManorJson = json.loads(self._json)
        return document

    def room_named(self, name: str) -> Room:
        for room in self.rooms:
            if room.name == name:
                return room
        raise ValueError(f"{self.name} has no room called {name!r}.")

    def room_at(self, x: float, y: float) -> int:
        """The room whose side of the walls a point is on. Where it is solid, the nearest one."""
        number = self.grid[bisect(self._row_edges, y)][bisect(self._column_edges, x)]
        if number is None:
            return min(self.rooms, key=lambda room: math.dist(room.centre, (x, y))).number
        return number

    def room_holding(self, kind: Kind, x: float, y: float, angle: float) -> int | None:
        """The room that an object is wholly inside, or None while any of it is in a doorway."""
        room = self.room_at(x, y)
        return room if is_clear_of_doorways(self.rooms[room], kind, x, y, angle) else None

    def contents(self, room: int, kinds: Sequence[Kind], poses: Poses) -> tuple[Kind, ...]:
        """The objects that are wholly inside a room, in the box's order."""
        place = self.rooms[room]
        middle_x, middle_y = place.centre
        half, inside = PITCH / 2, []
        for kind, (x, y, angle) in zip(kinds, poses.tolist(), strict=True):
            near = -half < x - middle_x < half and -half < y - middle_y < half
            if near and is_clear_of_doorways(place, kind, x, y, angle):
                inside.append(kind)
        return tuple(inside)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Manor) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        keys = (f"{key}={value!r}" for key, value in self.to_json().items() if value)
        return f"Manor({', '.join(keys)})"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A manor cannot be changed. Make another from its to_json().")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_checked, (self._json,)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        """Events and settings hold a manor in its file's keys."""
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) else cls.from_json(value),
            json_schema_input_schema=core_schema.dict_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.to_json),
        )


@lru_cache(maxsize=64)
def _from_checked(text: str) -> Manor:
    """Cached, because the expert's planner is sent its manor twice a second."""
    manor = Manor.__new__(Manor)
    vars(manor).update(_laid_out(json.loads(text)))
    return manor


def _checked(document: object) -> ManorJson:
    draft, problems = inspect(document)
    if problems:
        raise ManorError(*problems)
    # The rooms are joined, so a row or a column without any is at the edge, and only makes the box larger.
    columns = [column for column in zip(*filter(any, draft["rooms"]), strict=True) if any(column)]
    draft["rooms"] = [list(row) for row in zip(*columns, strict=True)]
    return draft


def _laid_out(document: ManorJson) -> dict[str, object]:
    """The attributes of a manor."""
    names = document["rooms"]
    rows, columns = len(names), len(names[0])
    cells = list(product(range(rows), range(columns)))
    numbers = {cell: number for number, cell in enumerate(cell for cell in cells if names[cell[0]][cell[1]])}
    gaps = {cell: list(_gaps(document, numbers, cell)) for cell in numbers}
    rooms = tuple(_room(document, cell, number, gaps[cell]) for cell, number in numbers.items())
    each_once = [gap for cell in numbers for gap in gaps[cell] if gap.room < gap.beyond]
    content = json.dumps({key: value for key, value in document.items() if key != "name"}, sort_keys=True)
    return {
        "name": document["name"],
        "rooms": rooms,
        "grid": tuple(tuple(numbers.get((row, column)) for column in range(columns)) for row in range(rows)),
        "rows": rows,
        "columns": columns,
        "width": columns * PITCH + WALL,
        "height": rows * PITCH + WALL,
        "solids": tuple(centre_of(cell) for cell in cells if cell not in numbers),
        "doorways": tuple(gap for gap in each_once if gap.width),
        "shut": tuple((gap.room, gap.beyond) for gap in each_once if not gap.width),
        "walls": tuple(wall for gap in each_once for wall in _walls_beside(gap)),
        "fingerprint": hashlib.sha256(content.encode()).hexdigest()[:12],
        "_json": json.dumps(document),
        "_row_edges": tuple(WALL / 2 + row * PITCH for row in range(1, rows)),
        "_column_edges": tuple(WALL / 2 + column * PITCH for column in range(1, columns)),
    }


def _gaps(document: ManorJson, numbers: dict[Cell, int], cell: Cell) -> Iterator[Doorway]:
    """A doorway to each of a room's neighbours. In a shut wall it has no width."""
    x, y = centre_of(cell)
    for dx, dy in SIDES:
        if (beside := (cell[0] + dy, cell[1] + dx)) in numbers:
            pair = [document["rooms"][row][column] for row, column in sorted((cell, beside))]
            width = 0 if pair in document["shut"] else MOUSEHOLE if pair in document["mousehole"] else DOORWAY
            middle = x + dx * PITCH / 2, y + dy * PITCH / 2
            yield Doorway(numbers[cell], numbers[beside], middle, (dx, dy), width)


def _room(document: ManorJson, cell: Cell, number: int, gaps: list[Doorway]) -> Room:
    name = document["rooms"][cell[0]][cell[1]]
    floor = Floor.ICE if name in document["ice"] else Floor.RUG if name in document["rug"] else Floor.PLAIN
    doorways = tuple(gap for gap in gaps if gap.width)
    return Room(
        number, name, *FURNISHINGS[name], cell, centre_of(cell), doorways, floor, name in document["pillar"]
    )


def _walls_beside(gap: Doorway) -> list[tuple[Point, Point]]:
    if not gap.width:
        return [(gap.along_wall(-PITCH / 2), gap.along_wall(PITCH / 2))]
    return [(gap.along_wall(side * gap.mouth), gap.along_wall(side * PITCH / 2)) for side in (-1, 1)]


RULEBOOK = Manor(
    "Shaky Manor",
    [["Kitchen", "Library", "Ballroom", "Conservatory"], ["Cellar", "Bathroom", "Nursery", "Attic"]],
)
