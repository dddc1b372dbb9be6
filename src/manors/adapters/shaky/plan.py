"""What a client draws from: the floor plan, the objects' outlines and the games' names. Lengths are mm."""

from collections.abc import Sequence
from typing import TypedDict

from manors.adapters.shaky.names import GAMES
from manors.shaky import box
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import FULL_SET, SHAPES, Kind, Point
from manors.shaky.rooms import PILLAR_RADIUS, ROOM_SIZE, WALL, Floor

CLIENT_TYPES = "shaky/types.js"


class CellJson(TypedDict):
    x: float  # Of its top left corner.
    y: float
    size: float


class RoomJson(CellJson):
    name: str
    colour: str
    pattern: str
    floor: Floor
    pillar: float  # Its radius, or 0 where there is none.


class PartitionJson(TypedDict):
    rooms: tuple[int, int]
    x: float  # Of the middle of the wall between them.
    y: float


class DoorwayJson(PartitionJson):
    width: float
    mousehole: bool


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


class FloorPlan(TypedDict):
    width: float
    height: float
    wall: float
    rooms: list[RoomJson]
    walls: list[tuple[float, float, float, float]]  # Each is a line `wall` thick, with round ends.
    doorways: list[DoorwayJson]
    shut: list[PartitionJson]
    solid: list[CellJson]


class Plan(FloorPlan):
    kinds: dict[Kind, ShapeJson]
    set: Sequence[Kind]
    max_tilt_degrees: float
    tilt_degrees_per_second: float
    games: dict[str, GameNameJson]


def floor_plan(manor: Manor) -> FloorPlan:
    def between(one: int, other: int) -> PartitionJson:
        (x1, y1), (x2, y2) = manor.rooms[one].centre, manor.rooms[other].centre
        return {"rooms": (one, other), "x": (x1 + x2) / 2, "y": (y1 + y2) / 2}

    return {
        "width": manor.width,
        "height": manor.height,
        "wall": WALL,
        "rooms": [
            {
                "name": room.name,
                "colour": room.colour,
                "pattern": room.pattern,
                **_cell(room.centre),
                "floor": room.floor,
                "pillar": PILLAR_RADIUS if room.pillar else 0,
            }
            for room in manor.rooms
        ],
        "walls": [(*start, *end) for start, end in manor.walls],
        "doorways": [
            {**between(way.room, way.beyond), "width": way.width, "mousehole": way.is_mousehole}
            for way in manor.doorways
        ],
        "shut": [between(*rooms) for rooms in manor.shut],
        "solid": [_cell(centre) for centre in manor.solids],
    }


def plan_view(manor: Manor = RULEBOOK) -> Plan:
    return {
        **floor_plan(manor),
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


def _cell(centre: Point) -> CellJson:
    x, y = centre
    return {"x": x - ROOM_SIZE / 2, "y": y - ROOM_SIZE / 2, "size": ROOM_SIZE}
