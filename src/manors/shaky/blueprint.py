"""The floor plan and the objects' outlines as JSON, for a client to draw from."""

from typing import Any

from manors.shaky import box, plan
from manors.shaky.objects import SHAPES


def blueprint() -> dict[str, Any]:
    """Lengths are in mm. A wall is a line `wall` thick with round ends; a room's x and y are its top left."""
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
        "walls": [[*start, *end] for start, end in plan.INNER_WALLS],
        "doorways": [
            {"rooms": [way.room, way.beyond], "x": way.centre[0], "y": way.centre[1], "width": plan.DOORWAY}
            for way in plan.DOORWAYS
        ],
        "kinds": {
            kind.value: {
                "width": shape.size[0],
                "height": shape.size[1],
                "points": [list(point) for point in shape.points],
                "radius": shape.radius,
                "friction": shape.friction,
            }
            for kind, shape in SHAPES.items()
        },
        "max_tilt_degrees": box.MAX_TILT_DEGREES,
        "tilt_degrees_per_second": box.TILT_DEGREES_PER_SECOND,
    }
