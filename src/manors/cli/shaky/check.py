"""`manors shaky check`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from manors.cli.common import AsJson, BadInput, print_json

if TYPE_CHECKING:
    from manors.shaky.manor import Manor
    from manors.shaky.rooms import Room

commands = typer.Typer()

_ROOM_WIDTH = 14  # The longest name, with a space on either side.


@commands.command()
def check(
    file: Annotated[Path, typer.Argument(help="A manor file, or a built-in manor's id, such as maze.")],
    as_json: AsJson = False,
) -> None:
    """Read a manor, and show its floor plan or every problem with it."""
    manor = open_manor(file)
    if as_json:
        print_json({**manor.to_json(), "fingerprint": manor.fingerprint})
        return
    print(*_floor_plan(manor), sep="\n")
    if any(doorway.is_mousehole for doorway in manor.doorways):
        print("An o is a mousehole.")
    print(f"{manor.name} is ready to play: {len(manor.rooms)} rooms.")


def open_manor(path: Path) -> "Manor":
    """Warns of whatever may not have been read as the file's maker meant."""
    from manors.shaky.checking import ManorError
    from manors.shaky.files import inspect_file

    try:
        manor, warnings = inspect_file(path)
    except ManorError as error:
        raise BadInput(str(error)) from error
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    return manor


def _floor_plan(manor: "Manor") -> list[str]:
    """In ASCII, which every terminal shows. Each room draws its right wall and the one below it."""
    lines = ["+" + ("-" * _ROOM_WIDTH + "+") * manor.columns]
    for row in manor.grid:
        cells = [_cell(None if number is None else manor.rooms[number]) for number in row]
        lines += map("".join, zip("|||+", *cells, strict=True))
    return lines


def _cell(room: "Room | None") -> list[str]:
    if room is None:
        return ["#" * _ROOM_WIDTH + "|"] * 3 + ["-" * _ROOM_WIDTH + "+"]
    right, below = (
        next(("o" if way.is_mousehole else " " for way in room.doorways if way.outward == side), "")
        for side in ((1, 0), (0, 1))
    )
    features = [room.floor.value] * (room.floor != "plain") + ["pillar"] * room.pillar
    return [
        " " * _ROOM_WIDTH + "|",
        room.name.center(_ROOM_WIDTH) + (right or "|"),
        ", ".join(features).center(_ROOM_WIDTH) + "|",
        (" " * 6 if below == " " else below).center(_ROOM_WIDTH, "-") + "+",
    ]
