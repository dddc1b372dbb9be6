"""Checking what a manor file, or the editor, says. Every problem is found at once, with its place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from manors.messages import data_message, joined, listed, msg, nmsg
from manors.shaky.rooms import FEWEST_ROOMS, FURNISHINGS, LONGEST_SIDE, SIDES, Cell
from manors.spelling import name_key, nearest, quoted, suggestion, tidy

LONGEST_NAME = 60
_LONGEST_LIST = 50  # Twice the inner walls of the largest grid.
_JOINERS = "\u200c\u200d"  # Unprintable, but part of some scripts and emoji.
_ROOM_NAMES = {name_key(name): name for name in FURNISHINGS}

WallKey = Literal["shut", "mousehole"]
RoomKey = Literal["ice", "rug", "pillar"]
WALL_KEYS: tuple[WallKey, ...] = ("shut", "mousehole")
ROOM_KEYS: tuple[RoomKey, ...] = ("ice", "rug", "pillar")
KEYS = ("name", "rooms", *WALL_KEYS, *ROOM_KEYS)


class ManorJson(TypedDict):
    """A manor in its file's own keys."""

    name: str
    rooms: list[list[str]]  # "" is solid.
    shut: list[list[str]]
    mousehole: list[list[str]]
    ice: list[str]
    rug: list[str]
    pillar: list[str]


@dataclass(frozen=True, slots=True)
class ManorProblem:
    """`cells` are the rooms that it is about, in the grid as it was written. Under a wall's key, a wall."""

    reason: str
    key: str = ""
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return joined([self.key, self.reason], ": ") if self.key else self.reason


class ManorError(ValueError):
    """A manor that cannot be used, with every problem that was found."""

    def __init__(self, *problems: ManorProblem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(ManorProblem(each) if isinstance(each, str) else each for each in problems)
        self.source = ""

    def __str__(self) -> str:
        lines = joined(map(str, self.problems), "\n  ")
        if len(self.problems) == 1:
            return f"{self.source}: {lines}" if self.source else lines
        return f"{self.source} has {len(self.problems)} problems:\n  {lines}" if self.source else lines


def inspect(document: object) -> tuple[ManorJson, list[ManorProblem]]:
    """As much of a manor as can be made out, in standard spelling and order, and what is wrong with it."""
    reader = _KeyReader()
    if not isinstance(document, Mapping):
        document = {}
    values = reader.values_by_key(document)
    name, rooms = reader.name(values.get("name")), reader.grid(values.get("rooms"))
    shut, mouseholes = (reader.walls(key, values.get(key, ())) for key in WALL_KEYS)
    ice, rugs, pillars = (reader.rooms(key, values.get(key, ())) for key in ROOM_KEYS)

    def names(cells: Iterable[Cell]) -> list[str]:
        return [rooms[row][column] for row, column in cells]

    for wall in sorted(shut & mouseholes):
        reason = msg("A wall cannot be shut and have a mousehole: {rooms}.", rooms=_shown(names(wall)))
        reader.refuse(reason, "mousehole", *wall)
    for cell in sorted(ice & rugs):
        reason = msg("A floor cannot have both ice and a rug: {rooms}.", rooms=_shown(names([cell])))
        reader.refuse(reason, "rug", cell)
    for cut_off in _joined_groups(reader.cells, shut | mouseholes)[1:]:
        reason = nmsg(
            "This room cannot be reached through ordinary doorways: {rooms}.",
            "These rooms cannot be reached through ordinary doorways: {rooms}.",
            len(cut_off),
            rooms=_shown(names(cut_off)),
        )
        reader.refuse(reason, "rooms", *cut_off)
    draft: ManorJson = {
        "name": name,
        "rooms": rooms,
        "shut": [names(wall) for wall in sorted(shut)],
        "mousehole": [names(wall) for wall in sorted(mouseholes)],
        "ice": names(sorted(ice)),
        "rug": names(sorted(rugs)),
        "pillar": names(sorted(pillars)),
    }
    return draft, reader.problems


def _shown(names: Iterable[str]) -> str:
    return listed(
        data_message("room of a box", name) if name in FURNISHINGS else quoted(name) for name in names
    )


def _is_list(value: object, of: Any = str) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(each, of) for each in value)


def _is_table(value: Any) -> bool:
    return _is_list(value, list | tuple) and all(map(_is_list, value))


def _joined_groups(cells: Sequence[Cell], barriers: set[tuple[Cell, Cell]]) -> list[list[Cell]]:
    """The sets of rooms that ordinary doorways join, the largest first."""
    left, groups = list(cells), []
    while left:
        group = [left.pop(0)]
        for cell in group:  # It grows as it is read.
            for dx, dy in SIDES:
                beside = cell[0] + dy, cell[1] + dx
                if beside in left and (min(cell, beside), max(cell, beside)) not in barriers:
                    left.remove(beside)
                    group.append(beside)
        groups.append(sorted(group))
    return sorted(groups, key=len, reverse=True)


class _KeyReader:
    """Reads one key at a time. What is misspelt is read as what was meant, so that it causes one problem."""

    def __init__(self) -> None:
        self.problems: list[ManorProblem] = []
        self.cells: list[Cell] = []
        self._cell_of: dict[str, Cell] = {}
        self._cell_meant_for: dict[str, Cell] = {}

    def refuse(self, reason: str, key: str = "", *cells: Cell) -> None:
        if (problem := ManorProblem(reason, key, cells)) not in self.problems:
            self.problems.append(problem)

    def values_by_key(self, document: Mapping[object, Any]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        misspelt: dict[str, Any] = {}
        for written, value in list(document.items())[:_LONGEST_LIST]:
            key, shown = name_key(str(written)), quoted(str(written))
            if key in values:
                self.refuse(msg("The manor has this key twice."), key)
            elif key in KEYS:
                values[key] = value
            else:
                hint = suggestion(key, KEYS) or msg("Use {known}.", known=listed(KEYS, "or"))
                self.refuse(joined([msg("{written} is not a key of a manor.", written=shown), hint]))
                misspelt[nearest(key, KEYS) or ""] = value
        return misspelt | values

    def name(self, value: object) -> str:
        if value is not None and not isinstance(value, str):
            self.refuse(msg("This must be text in quotes."), "name")
            return ""
        name = tidy(value or "")
        if not name:
            self.refuse(msg("The manor needs a name."), "name")
        elif len(name) > LONGEST_NAME:
            reason = msg("A name has at most {most} letters, and this one has {count}.")
            self.refuse(reason.format(most=LONGEST_NAME, count=len(name)), "name")
        elif not all(letter.isprintable() or letter in _JOINERS for letter in name):
            self.refuse(msg("A name cannot hold control characters."), "name")
            return ""
        return name[:LONGEST_NAME]

    def grid(self, value: Any) -> list[list[str]]:
        if value and _is_list(value):
            value = [value]
        if not _is_table(value):
            self._refuse_shape("rooms", '[["Kitchen", "Library"], ["Cellar", "Attic"]]')
            return []
        columns = max(map(len, value), default=0)
        if max(len(value), columns) > LONGEST_SIDE:
            reason = msg(
                "The grid may be {most} × {most}, and this is {columns} × {rows}.",
                most=LONGEST_SIDE,
                columns=columns,
                rows=len(value),
            )
            self.refuse(reason, "rooms")
            if max(len(value), columns) > len(FURNISHINGS) + 1:
                return []
        if any(len(row) < columns for row in value):
            self.refuse(msg('The rows must be equally long. Write "" where there is no room.'), "rooms")
        rooms = [
            [self._place(name, (row, column)) for column, name in enumerate(names)]
            + [""] * (columns - len(names))
            for row, names in enumerate(value)
        ]
        if not FEWEST_ROOMS <= len(self.cells) <= len(FURNISHINGS):
            reason = msg(
                "A manor has {fewest} to {most} rooms, and this has {count}.",
                fewest=FEWEST_ROOMS,
                most=len(FURNISHINGS),
                count=len(self.cells),
            )
            self.refuse(reason, "rooms")
        return rooms

    def walls(self, key: WallKey, value: Any) -> set[tuple[Cell, Cell]]:
        if value and _is_list(value):
            value = [value]
        if not (_is_table(value) and len(value) <= _LONGEST_LIST and all(len(pair) == 2 for pair in value)):
            self._refuse_shape(key, '[["Kitchen", "Library"]]')
            return set()
        walls = set()
        for pair in value:
            one, other = (self._find(key, name) for name in pair)
            if one is None or other is None:
                continue
            if abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1:
                walls.add((min(one, other), max(one, other)))
            else:
                names = _shown(_ROOM_NAMES.get(name_key(name), name) for name in pair)
                self.refuse(msg("These rooms do not share a wall: {rooms}.", rooms=names), key, one, other)
        return walls

    def rooms(self, key: RoomKey, value: Any) -> set[Cell]:
        if isinstance(value, str):
            value = [value] if value else []
        if not (_is_list(value) and len(value) <= _LONGEST_LIST):
            self._refuse_shape(key, '["Kitchen", "Cellar"]')
            return set()
        return {cell for name in value if (cell := self._find(key, name)) is not None}

    def _refuse_shape(self, key: str, example: str) -> None:
        self.refuse(msg("Write it like this: {example}", example=f"{key} = {example}"), key)

    def _place(self, written: str, cell: Cell) -> str:
        key = name_key(written)
        if not key:
            return ""
        self.cells.append(cell)
        name = _ROOM_NAMES.get(key)
        if name is None:
            hint = suggestion(written, FURNISHINGS) or msg("Use {known}.", known=listed(FURNISHINGS, "or"))
            self.refuse(
                joined([msg("There is no room called {written}.", written=quoted(written)), hint]),
                "rooms",
                cell,
            )
            if meant := nearest(written, _ROOM_NAMES):
                self._cell_meant_for[meant] = cell
        elif key in self._cell_of:
            reason = msg("A room can be used only once: {rooms}.", rooms=_shown([name]))
            self.refuse(reason, "rooms", self._cell_of[key], cell)
        self._cell_of.setdefault(key, cell)
        return name or tidy(written)[:LONGEST_NAME]

    def _find(self, key: str, written: str) -> Cell | None:
        cell = (self._cell_meant_for | self._cell_of).get(name_key(written))
        if cell is None and self.cells:
            reason = msg("This manor has no room called {written}.", written=quoted(written))
            placed = [name for known, name in _ROOM_NAMES.items() if known in self._cell_of]
            hint = "" if name_key(written) in _ROOM_NAMES else suggestion(written, placed)
            self.refuse(joined([reason, hint]) if hint else reason, key)
        return cell
