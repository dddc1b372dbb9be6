"""Shaky Manor: tilt a box, or run a match with a bot of your own."""

from manors.shaky.bots import Action, Bot, Sight, make_bot
from manors.shaky.box import TICKS_PER_SECOND, Box, Controls
from manors.shaky.checking import ManorError
from manors.shaky.files import load_manor
from manors.shaky.manor import RULEBOOK, Manor
from manors.shaky.objects import FULL_SET, Kind
from manors.shaky.plan import ROOMS, room_at, room_holding
from manors.shaky.random_manors import random_manor
from manors.shaky.rooms import Doorway, Floor, Room
from manors.shaky.simulation import MatchResult, RoundResult, play_match

__all__ = [
    "FULL_SET",
    "ROOMS",
    "RULEBOOK",
    "TICKS_PER_SECOND",
    "Action",
    "Bot",
    "Box",
    "Controls",
    "Doorway",
    "Floor",
    "Kind",
    "Manor",
    "ManorError",
    "MatchResult",
    "Room",
    "RoundResult",
    "Sight",
    "load_manor",
    "make_bot",
    "play_match",
    "random_manor",
    "room_at",
    "room_holding",
]
