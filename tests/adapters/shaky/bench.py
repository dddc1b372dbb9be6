"""The adapter at a table with no clock, sockets or database: a test ticks it."""

import json
from dataclasses import replace

import pytest

from manors.adapters.shaky import Shaky
from manors.adapters.shaky.wire import INPUT, unpack_frame
from manors.shaky.events import Phase
from manors.tables.adapter import Context, Move, Refused, Seat, Viewer
from manors.tables.challenges import try_change
from manors.tables.history import replay
from manors.tables.opening import commit_of
from tests.shaky.table_top import solved

SHAKY = Shaky()
GAMES = {"shaky": SHAKY}


def through_json(value):
    return json.loads(json.dumps(value))


class Bench:
    def __init__(self, seats=2, *, start=True, **settings):
        seats = [Seat(f"Player {number}") for number in range(seats)] if isinstance(seats, int) else seats
        self.context = Context(
            "table", through_json(SHAKY.prepare(settings, None, None)), seats, {}, 0, b"secret"
        )
        self.state, self.events, self.records, self.blobs = None, [], [], {}
        self.load()
        if start:
            self.commit(SHAKY.start(self.context))

    def load(self):
        """As after a restart: only the log is left."""
        self.live = SHAKY.live(self.context)
        self.state = None
        for event in self.events:
            self.state = SHAKY.apply(self.state, event)
        self.live.follow(self.state, self.context)

    def commit(self, decision):
        for event in through_json(decision.events):
            self.events.append(event)
            self.state = SHAKY.apply(self.state, event)
        self.records += decision.records
        self.blobs |= decision.blobs
        self.live.follow(self.state, self.context)

    def change(self, **context):
        self.context = replace(self.context, **context)
        self.live.follow(self.state, self.context)

    def hand_over(self, seat, name):
        seats = list(self.context.seats)
        seats[seat] = Seat(name, predecessors=(*seats[seat].predecessors, seats[seat]))
        self.context = replace(self.context, seats=seats)
        self.commit(SHAKY.seat_taken(self.state, seat, self.context))
        return self

    def away(self, *seats):
        self.change(away_since=dict.fromkeys(seats, 0))

    def tick(self, ticks=1):
        for _ in range(ticks):
            for move in self.live.tick():
                try:
                    self.settle(move)
                except Refused as refusal:
                    if refusal.code != "stale":
                        raise

    def settle(self, move):
        try:
            self.commit(SHAKY.decide(self.state, move, self.context))
        finally:
            self.live.settled(move, None)

    def until(self, phase):
        for _ in range(12_000):
            if self.state.phase == phase:
                return self
            self.tick()
        raise AssertionError(f"still in {self.state.phase}")

    def witness(self, seat, kind, /, *, host=False, **more):
        body = {"type": kind, "round": self.state.round, "phase": self.state.phase.value} | more
        return self.live.witness(Move(seat, body, Viewer(frozenset({seat} - {None}), host)))

    def move(self, seat, kind, /, **more):
        self.settle(self.witness(seat, kind, **more))

    def refusal(self, seat, kind, /, **more):
        with pytest.raises(Refused) as caught:
            self.move(seat, kind, **more)
        return caught.value.code

    def steer(self, seat, x=0, y=0, shake=0, number=0):
        self.live.steer(seat, INPUT.pack(number, x, y, shake))

    def frame(self, *seats):
        data = self.live.frame(frozenset(seats))
        return data and unpack_frame(data)

    def view(self, *seats, host=False):
        return through_json(SHAKY.view(self.state, Viewer(frozenset(seats), host), self.context))

    def solve(self, seat):
        """Move the objects by hand, which only a test may."""
        box = self.live._runner.boxes[seat]
        box.arrange(solved(box.kinds, self.state.race.challenge, box.manor))
        self.tick()

    def win(self, seat, after=5):
        self.until(Phase.RACE).tick(after)
        self.solve(seat)
        self.move(seat, "call", tick=self.frame().tick)
        return self.until(Phase.WON)


class StoredBench(Bench):
    """Plays on at a table that is in a real database, as its server would, but without the waiting."""

    def __init__(self, store, table_id):
        self.store, self.id = store, table_id
        table = replay(store, GAMES, table_id)
        self.head, self.table = table.head, table.state
        self.context = Context(table_id, self.table.settings, self.table.seats, {}, 0, self.head.secret)
        self.events = [event for event in table.events if not event["type"].startswith("table.")]
        self.records, self.blobs = [], {}
        self.load()

    def commit(self, decision):
        before, self.table = self.table, self.table.after(SHAKY, decision.events)
        commit = commit_of(SHAKY, self.table, decision, self.head.players)
        tried = try_change(SHAKY, before, self.table, self.head.players)
        self.store.log.append(self.head, replace(commit, try_change=tried))
        self.head = replace(self.head, last_seq=self.head.last_seq + len(decision.events))
        super().commit(decision)
