"""How near a box is to its card, for those who watch."""

from collections import Counter

from manors.shaky.box import Box
from manors.shaky.events import Help
from manors.shaky.match import Match

CLOSEST = 5


def closeness(match: Match, seat: int, box: Box) -> int:
    """From 0 to `CLOSEST`, during a race.

    Noticing that one is done is part of the game, so a box with one fault counts as much as a complete one.
    """
    assert match.race
    challenge = match.race.challenge
    inside = Counter(box.manor.contents(challenge.room, box.kinds, box.poses))
    right = sum(min(inside[kind], challenge.wanted.count(kind)) for kind in inside)
    strays = 0 if match.has(seat, Help.IGNORE_STRAYS) else inside.total() - right
    at_stake = len(challenge.wanted) + strays
    if at_stake - right <= 1:
        return CLOSEST
    return round(CLOSEST * right / at_stake)
