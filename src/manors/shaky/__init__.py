"""Shaky Manor: tilt a box, or run a match with a bot of your own."""

from manors.shaky.bots import Action, Bot, Sight, make_bot
from manors.shaky.box import TICKS_PER_SECOND, Box, Controls
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.plan import ROOMS, Doorway, Room, room_at, room_holding
from manors.shaky.simulation import MatchResult, RoundResult, play_match

__all__ = [
    "FULL_SET",
    "ROOMS",
    "TICKS_PER_SECOND",
    "Action",
    "Bot",
    "Box",
    "Controls",
    "Doorway",
    "Kind",
    "MatchResult",
    "Room",
    "RoundResult",
    "Sight",
    "make_bot",
    "play_match",
    "room_at",
    "room_holding",
]
