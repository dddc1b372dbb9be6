"""The rulebook's box as plain constants, for programs that play in no other manor."""

from manors.shaky.manor import RULEBOOK
from manors.shaky.rooms import DOORWAY, PITCH, ROOM_SIZE, WALL, Doorway, Poses, Room

__all__ = ["DOORWAY", "PITCH", "ROOM_SIZE", "WALL", "Doorway", "Poses", "Room"]

COLUMNS, ROWS = RULEBOOK.columns, RULEBOOK.rows
WIDTH, HEIGHT = RULEBOOK.width, RULEBOOK.height
ROOMS = RULEBOOK.rooms
EXITS = tuple(room.doorways for room in ROOMS)
DOORWAYS = RULEBOOK.doorways
INNER_WALLS = RULEBOOK.walls

room_at = RULEBOOK.room_at
room_holding = RULEBOOK.room_holding
contents = RULEBOOK.contents
