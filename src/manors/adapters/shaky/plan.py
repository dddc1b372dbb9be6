"""What a client draws from: the floor plan, the objects' outlines and the games' names. Lengths are mm."""

from collections.abc import Sequence
from typing import TypedDict

from manors.adapters.shaky.names import GAMES
from manors.shaky import box, plan
from manors.shaky.objects import FULL_SET, SHAPES, Kind, Point

CLIENT_TYPES = "shaky/types.js"


class RoomJson(TypedDict):
    name: str
    colour: str
    pattern: str
    x: float  # Of its top left corner.
    y: float
    size: float


class DoorwayJson(TypedDict):
    rooms: tuple[int, int]
    x: float
    y: float
    width: float


class ShapeJson(TypedDict):
    width: float
    height: float
    points: Sequence[Point]
    radius: float
    friction: float


class GameNameJson(TypedDict):
    name: str
    number: str
    gist: str


class Plan(TypedDict):
    width: float
    height: float
    wall: float
    rooms: list[RoomJson]
    walls: list[tuple[float, float, float, float]]  # Each is a line `wall` thick, with round ends.
    doorways: list[DoorwayJson]
    kinds: dict[Kind, ShapeJson]
    set: Sequence[Kind]
    max_tilt_degrees: float
    tilt_degrees_per_second: float
    games: dict[str, GameNameJson]


def plan_view() -> Plan:
    half = plan.ROOM_SIZE / 2
    return {
        "width": plan.WIDTH,
        "height": plan.HEIGHT,
        "wall": plan.WALL,
        "rooms": [
            {
                "name": room.name,
                "colour": room.colour,
                "pattern": room.pattern,
                "x": room.centre[0] - half,
                "y": room.centre[1] - half,
                "size": plan.ROOM_SIZE,
            }
            for room in plan.ROOMS
        ],
        "walls": [(*start, *end) for start, end in plan.INNER_WALLS],
        "doorways": [
            {"rooms": (way.room, way.beyond), "x": way.centre[0], "y": way.centre[1], "width": plan.DOORWAY}
            for way in plan.DOORWAYS
        ],
        "kinds": {
            kind: {
                "width": shape.size[0],
                "height": shape.size[1],
                "points": shape.points,
                "radius": shape.radius,
                "friction": shape.friction,
            }
            for kind, shape in SHAPES.items()
        },
        "set": FULL_SET,
        "max_tilt_degrees": box.MAX_TILT_DEGREES,
        "tilt_degrees_per_second": box.TILT_DEGREES_PER_SECOND,
        "games": {
            key: {"name": name, "number": number, "gist": gist} for key, (name, number, gist) in GAMES.items()
        },
    }
