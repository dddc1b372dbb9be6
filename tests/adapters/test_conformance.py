"""What a table may count on from every adapter, shown on random games."""

import copy
import json
import random
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import asdict, replace
from functools import reduce
from itertools import islice
from typing import NamedTuple

import pytest

from manors.adapters import all_adapters
from manors.tables.adapter import Context, Move, Seat, Viewer
from manors.tables.challenges import make_from_settings, prepare_try
from tests.support.nim import Nim

MOST_STEPS = 3000
TICKS_A_STEP = 20
STEPS_OF_A_TRY = 100


def nim_offers(view, seat):
    return [{"take": n, "left": view["left"]} for n in (1, 2) if view["yours"] and n <= view["left"]]


def deepwail_offers(view, seat):
    if view["phase"] != "choosing":
        return [offer["move"] for offer in view["offers"]]
    if view["chosen"][seat]:
        return []
    free = [name for name in ("Mabel", "Otis", "Wren", "Silas") if name not in view["chosen"]]
    if len(view["controls"]) == 2 or not view["partners"]:
        return [{"type": "choose", "characters": [name, other]} for name in free[:1] for other in free[1:]]
    return [{"type": "choose", "characters": [name]} for name in free]


def shaky_offers(view, seat):
    """A view does not change with the clock, so it offers a call in a lock-out and in a close finish too."""
    mine, now = view["seats"][seat], {"round": view["round"], "phase": view["phase"]}
    may_call = not mine["wrong"] and not any(each["called"] for each in view["seats"])
    return [
        action | now | ({"tick": 2**32 - 1} if action["type"] == "call" else {})
        for action in mine["actions"]
        if action["type"] != "call" or may_call
    ]


class Kit(NamedTuple):
    """How a client finds its moves in a game's view, and the tables to try: settings, and each seat's bot."""

    offers: Callable[[dict, int], Iterable[dict]]
    tables: list[tuple[dict, list[str | None]]]
    comparable: Callable = lambda state: state
    dealt: Callable = lambda log: log  # What two tries have in common if they make the same moves.


KITS = {
    "nim": Kit(nim_offers, [({}, [None]), ({"sticks": 12}, [None, None, None])]),
    "deepwail": Kit(
        deepwail_offers,
        [
            ({}, [None]),
            ({"calm_between_rounds": True}, [None, None]),
            ({"mode": "kitchen"}, [None]),
            ({"mode": "tutorial"}, [None]),
        ],
        lambda state: replace(state, rules=None),  # Made anew from the deck and the chosen pair.
    ),
    "shaky": Kit(
        shaky_offers,
        [
            ({"game": "1", "points": 2}, [None, "normal"]),
            ({"game": "variation", "points": 1}, [None, None, "normal"]),
            ({"mode": "practice"}, [None]),
        ],
        dealt=lambda log: log[0],  # The course. What follows depends on how the objects fall.
    ),
}


def through_json(value):
    return json.loads(json.dumps(value, allow_nan=False))


class RandomGame:
    """A table with no server, whose people make any move that they are offered."""

    def __init__(self, adapter, offers, context):
        self.adapter, self.offers, self.context = adapter, offers, context
        self.state, self.log, self.moves_made = None, [], 0
        self.live = adapter.live(context)
        self.commit(adapter.start(context))

    def commit(self, decision):
        events = through_json(decision.events)
        self.log += copy.deepcopy(events)
        self.state = reduce(self.adapter.apply, events, self.state)
        if self.live:
            self.live.follow(self.state, self.context)

    def view(self, *seats):
        return through_json(self.adapter.view(self.state, Viewer(frozenset(seats)), self.context))

    def offered(self):
        people = [number for number, seat in enumerate(self.context.seats) if not seat.bot]
        moves = [
            Move(seat, body, Viewer(frozenset({seat})))
            for seat in people
            for body in self.offers(self.view(seat), seat)
        ]
        return [self.live.witness(move) for move in moves] if self.live else moves

    def step(self, luck):
        assert self.view()
        moves = self.offered()
        decisions = [self.adapter.decide(self.state, move, self.context) for move in moves]  # None refuses.
        made = luck.randrange(len(moves)) if moves and (not self.live or luck.random() < 0.1) else None
        if made is not None:
            self.commit(decisions[made])
            self.moves_made += 1
        if self.live:
            for move in moves:
                self.live.settled(move, None)
            self.tick()

    def finish(self, luck):
        """Yields each state on the way."""
        for _ in range(MOST_STEPS):
            yield self.state
            if self.adapter.is_over(self.state):
                return
            self.step(luck)
        pytest.fail("The game does not end.")

    def tick(self):
        for _ in range(TICKS_A_STEP):
            for move in self.live.tick():
                self.commit(self.adapter.decide(self.state, move, self.context))
                self.live.settled(move, None)


def test_every_adapter_is_tried():
    assert set(KITS) == {*all_adapters(), "nim"}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("name", "asked", "bots"), [(name, *table) for name, kit in KITS.items() for table in kit.tables], ids=str
)
def test_a_random_game_takes_each_offered_move_and_replays_from_its_log(store, name, asked, bots, seed):
    with closing({**all_adapters(), "nim": Nim()}[name]) as adapter:
        settings = through_json(adapter.prepare(asked, store.players.local(), store))
        seats = [Seat(f"Seat {number}", bot) for number, bot in enumerate(bots)]
        game = RandomGame(adapter, KITS[name].offers, Context("table", settings, seats, {}, 0, bytes([seed])))
        *_, played = game.finish(random.Random(seed))
        assert game.moves_made
        shown = game.view(0)
        game.state = reduce(adapter.apply, game.log, None)
        assert KITS[name].comparable(game.state) == KITS[name].comparable(played)
        assert game.view(0) == shown
        assert adapter.describe(through_json(adapter.summary(game.state)))


@pytest.mark.parametrize("name", KITS)
def test_a_challenge_gives_each_try_the_same_game_and_a_standing_that_fits_its_board(store, name):
    with closing({**all_adapters(), "nim": Nim()}[name]) as adapter:
        rules = adapter.challenges
        challenge = store.challenges.get(make_from_settings(store, adapter, {}, "the-maker", None).id)
        assert rules.describe(challenge.setup)
        assert "the-maker" not in json.dumps(challenge.setup)
        courses = []
        for player in ("ann", "ben"):  # Each table has a secret of its own, which must not deal the cards.
            settings = through_json(prepare_try(store, adapter, challenge, player))
            context = Context("table", settings, [Seat(player)], {}, 0, player.encode())
            game = RandomGame(adapter, KITS[name].offers, context)
            states = list(islice(game.finish(random.Random(1)), STEPS_OF_A_TRY))
            courses.append(KITS[name].dealt(game.log))
            for state in states:
                standing = rules.standing(state, settings)
                assert through_json(asdict(standing))
                assert len(standing.rounds) <= rules.round_count(challenge.setup)
                assert standing.unranked in (None, *rules.unranked)
                assert standing.score is None or rules.score_words(standing.score)
        assert courses[0] == courses[1]
