"""A match on a table top, without boxes: tests say what is in the room."""

import random
from functools import reduce

import numpy as np

from manors.shaky.actions import Call, Flip, TimeOut
from manors.shaky.cards import Variant
from manors.shaky.events import Phase
from manors.shaky.manor import RULEBOOK
from manors.shaky.match import Match, deal


def laid_out(rooms, manor=RULEBOOK):
    """Poses that put each object in its room, well clear of the doorways."""
    spots = {room: [(x, y) for x in (-10, 10) for y in (-18, -6, 6, 18)] * 2 for room in rooms}
    return np.array([[*np.add(manor.rooms[room].centre, spots[room].pop()), 0] for room in rooms])


def solved(kinds, challenge, manor=RULEBOOK):
    wanted, rooms = list(challenge.wanted), []
    for kind in kinds:
        rooms.append(
            challenge.room if kind in wanted else (challenge.room + 2 + len(rooms) % 2) % len(manor.rooms)
        )
        if kind in wanted:
            wanted.remove(kind)
    return laid_out(rooms, manor)


class TableTop:
    def __init__(self, game="1", seats=3, points=5, help=None, seed=0, match=None):
        self.rng = random.Random(seed)
        helps = [(help or {}).get(seat, ()) for seat in range(seats)]
        self.match = match or Match.set_up(deal(Variant(game), points, helps, self.rng))

    def act(self, action, clock=0):
        self.match = reduce(Match.apply, self.match.decide(action, clock, self.rng), self.match)
        return self.match

    def wait(self):
        """Let the phase run out."""
        return self.act(TimeOut(), self.match.limit)

    def until(self, phase):
        while self.match.phase is not phase:
            if self.match.phase is Phase.FLIP:
                self.act(Flip(self.match.flipper))
            else:
                self.wait()
        return self.match

    def call(self, seat, frame=400, inside=None, clock=None):
        """A right call, unless `inside` says otherwise."""
        inside = self.until(Phase.RACE).race.challenge.wanted if inside is None else tuple(inside)
        self.until(Phase.RACE)
        return self.act(Call(seat, frame, inside), frame if clock is None else clock)

    def win(self, seat, frame=400):
        self.call(seat, frame)
        return self.wait()

    @property
    def points(self):
        return [self.match.points(seat) for seat in self.match.seats]
