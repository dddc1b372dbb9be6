"""The bots in manors other than the rulebook's box."""

import itertools
import random

import pytest

from manors.shaky import Box, Kind, Manor, make_bot
from manors.shaky.bots import LEVELS, difficulty
from manors.shaky.bots.manoeuvres import Lead
from manors.shaky.bots.routes import Destination
from manors.shaky.bots.timing import time_card
from manors.shaky.built_in import BUILT_IN, built_in_manor
from manors.shaky.cards import GAME_ONE_BOX, GAME_ONE_WANTED, Challenge
from manors.shaky.random_manors import random_manor

SQUARE = [["Kitchen", "Library"], ["Cellar", "Attic"]]
KITCHEN, LIBRARY, CELLAR, ATTIC = range(4)


def route(manor, kind, start, goal):
    destination, rooms = Destination([kind], goal, [kind], manor), [start]
    while rooms[-1] != goal:
        assert len(rooms) < len(manor.rooms), "It goes round in circles."
        doorway = destination.way(0, *manor.rooms[rooms[-1]].centre, None)
        assert doorway.admits(kind)
        rooms.append(doorway.beyond)
    return rooms


@pytest.mark.parametrize(
    ("wall", "kind", "rooms"),
    [
        ("shut", Kind.CHEST, [KITCHEN, CELLAR, ATTIC, LIBRARY]),
        ("mousehole", Kind.MEEPLE, [KITCHEN, CELLAR, ATTIC, LIBRARY]),
        ("mousehole", Kind.CHEST, [KITCHEN, LIBRARY]),
    ],
)
def test_a_route_goes_round_what_an_object_cannot_pass(wall, kind, rooms):
    assert route(Manor("Test", SQUARE, **{wall: [["Kitchen", "Library"]]}), kind, KITCHEN, LIBRARY) == rooms


def test_every_object_has_a_route_between_any_two_rooms_of_any_manor():
    rng = random.Random(0)
    for _ in range(200):
        manor = random_manor(rng)
        start, goal = rng.sample(range(len(manor.rooms)), 2)
        assert all(route(manor, kind, start, goal)[-1] == goal for kind in Kind)


def lead(kind, across=0, **features):
    """How a still object in the Kitchen is led to the Library, which is to its right."""
    manor = Manor("Test", SQUARE, **features)
    x, y = manor.rooms[KITCHEN].centre
    goal = Destination([kind], LIBRARY, [kind], manor)
    return Lead(0, True, speed=40, shake=0).controls(goal, [[x + across, y, 0]], [[0, 0, 0]])


def test_an_object_is_led_gently_on_ice_and_with_a_shake_on_a_rug():
    plain, ice, rug = (
        lead(Kind.MEEPLE, **floor) for floor in ({}, {"ice": ["Kitchen"]}, {"rug": ["Kitchen"]})
    )
    assert 0 < ice.x < plain.x < rug.x
    assert ice.shake == plain.shake == 0 < rug.shake


def test_an_object_is_led_round_a_pillar_only_while_it_is_in_the_way():
    assert abs(lead(Kind.MEEPLE, -20, pillar=["Kitchen"]).y) > 0.3
    assert lead(Kind.MEEPLE, 20, pillar=["Kitchen"]) == lead(Kind.MEEPLE, 20)


@pytest.mark.parametrize(
    ("level", "name"),
    [*(("normal", name) for name in BUILT_IN), *((level, "maze") for level in LEVELS if level != "normal")],
)
def test_a_bot_finishes_a_card_in_a_built_in_manor(level, name):
    def finishes(rng):
        box = Box(GAME_ONE_BOX, rng, manor=built_in_manor(name))
        return time_card(make_bot(level, rng), box, Challenge(0, GAME_ONE_WANTED), 300)

    assert any(finishes(random.Random(seed)) for seed in range(5))


def test_the_experts_try_finishes_cards_in_the_cottage(monkeypatch):
    monkeypatch.setattr(difficulty, "_MOST_CARDS", 3)
    tried = difficulty.try_manor(built_in_manor("cottage"))
    assert 0 < tried.finished <= tried.cards <= 3
    assert 0 < tried.seconds < tried.limit


@pytest.mark.parametrize(
    ("times", "summary"),
    [
        ([3, 5], (12, 12, 60, 4, "easy")),
        ([7], (12, 12, 60, 7, "medium")),
        ([10, None, 12], (5, 3, 60, 12, "hard")),
        ([None], (2, 0, 60, 60, "fiendish")),
    ],
)
def test_the_experts_try_is_rated_by_its_median_and_stops_in_good_time(monkeypatch, times, summary):
    times = itertools.cycle(times)
    monkeypatch.setattr(difficulty, "time_card", lambda *_: next(times))
    assert difficulty.try_manor(built_in_manor("cottage")) == summary
