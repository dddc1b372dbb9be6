"""Shut walls, mouseholes, ice, rugs, pillars and solid cells, and copies of a box."""

import copy
import math
import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.shaky import FULL_SET, TICKS_PER_SECOND, Box, Kind, Manor, load_manor
from manors.shaky.built_in import BUILT_IN
from manors.shaky.objects import SHAPES
from manors.shaky.random_manors import random_manor
from manors.shaky.rooms import PILLAR_RADIUS, PITCH, ROOM_SIZE
from tests.shaky.rough_play import jammed, trespasses

SQUARE = [["Kitchen", "Library"], ["Cellar", "Attic"]]
TOP_WALL = [["Kitchen", "Library"]]
X, Y = 38, 38  # The Kitchen's centre.


def box_with(kind, x=X, y=Y, rooms=SQUARE, seed=0, **keys):
    box = Box([kind], random.Random(seed), Manor("Test", rooms, **keys))
    box.arrange([(x, y, 0)])
    return box


def hold(box, seconds, *controls):
    box.steer(*controls)
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        box.tick()
    return box.poses[0]


def assert_survives_rough_play(manor, seed):
    rng = random.Random(seed)
    box = Box(FULL_SET, rng, manor)
    assert None not in [
        manor.room_holding(kind, *pose) for kind, pose in zip(box.kinds, box.poses, strict=True)
    ]
    assert list(trespasses(box, rng, 10)) == []
    assert jammed(box, rng) == []


@pytest.mark.parametrize("manor_id", BUILT_IN)
def test_random_input_breaks_no_built_in_manor(manor_id):
    assert_survives_rough_play(load_manor(manor_id), 0)


@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_random_input_breaks_no_random_manor(seed):
    assert_survives_rough_play(random_manor(random.Random(seed)), seed)


def test_rough_play_notices_a_wall_that_lets_things_through_and_a_jam():
    rng = random.Random(0)
    box = Box(FULL_SET, rng, Manor("Open", SQUARE))
    box.manor = Manor("Shut", SQUARE, shut=TOP_WALL)
    assert any(trespasses(box, rng, 20))
    box.tick = lambda: False
    assert jammed(box, rng) == list(FULL_SET)


@pytest.mark.parametrize("kind", Kind)
def test_a_doorway_lets_all_through_a_shut_wall_none_and_a_mousehole_the_small(kind):
    def passes(**keys):
        return hold(box_with(kind, **keys), 3, 1, 0)[0] > X + PITCH / 2

    assert passes()
    assert not passes(shut=TOP_WALL)
    assert passes(mousehole=TOP_WALL) == (kind in (Kind.CHEST, Kind.EYE, Kind.SNAKE))


def test_an_object_in_a_mousehole_is_in_no_room_and_one_too_large_stays_in_its_own():
    manor = Manor("Test", SQUARE, mousehole=TOP_WALL)
    assert manor.room_holding(Kind.EYE, X + PITCH / 2 - 3, Y, 0) is None
    assert manor.room_holding(Kind.EYE, X + ROOM_SIZE / 2 - 5, Y + 11, 0) == 0, "Sunk in the wall beside it."
    box = box_with(Kind.GHOST, mousehole=TOP_WALL)
    for _ in range(60):
        hold(box, 1 / 30, 1, 0, 1)
        assert box.contents(0) == (Kind.GHOST,)


def test_a_solid_cell_is_a_wall_and_nothing_can_be_put_in_it():
    box = box_with(Kind.CHEST, rooms=[["Kitchen", "", "Library"], ["Cellar", "Attic", "Gallery"]])
    assert hold(box, 2, 1, 0)[0] == pytest.approx(X + ROOM_SIZE / 2 - 5, abs=0.5)
    with pytest.raises(ValueError, match="solid"):
        box.arrange([(X + PITCH, Y, 0)])


@pytest.mark.parametrize("kind", [Kind.CHEST, Kind.SPIDER])
def test_ice_moves_what_a_plain_floor_holds_and_the_next_room_stops_it(kind):
    assert hold(box_with(kind), 2, 0.2, 0)[0] == pytest.approx(X)
    box = box_with(kind, ice=["Kitchen"])
    assert X + PITCH / 2 < hold(box, 5, 0.2, 0)[0] < X + PITCH
    assert box.at_rest


def test_a_box_at_rest_wakes_at_the_tilt_that_moves_things_on_ice():
    box = box_with(Kind.SPIDER, ice=["Kitchen"])
    hold(box, 1, 0, 0)
    assert box.at_rest
    assert hold(box, 1, 0.3, 0)[0] > X + 10


@pytest.mark.parametrize("kind", Kind)
def test_a_rug_holds_what_would_slide_but_full_tilt_with_a_shake_moves_anything(kind):
    slides = math.atan(SHAPES[kind].friction * 1.08 + 0.1) / math.radians(35)
    assert hold(box_with(kind), 1, slides, 0)[0] > X + 10
    assert hold(box_with(kind, rug=["Kitchen"]), 1, slides, 0)[0] == pytest.approx(X)
    for seed in range(5):
        assert hold(box_with(kind, seed=seed, rug=["Kitchen"]), 2, 1, 0, 1)[0] > X + 20


def test_a_manor_that_is_all_ice_is_slippery_everywhere():
    assert hold(box_with(Kind.SPIDER, ice=[*SQUARE[0], *SQUARE[1]]), 4, 0.25, 0)[0] > X + PITCH


def test_a_pillar_throws_an_eye_back_and_turns_a_chest_aside():
    box = box_with(Kind.EYE, X - 25, pillar=["Kitchen"])
    path = [hold(box, 1 / 30, 1, 0)[0] for _ in range(30)]
    knock = next(tick for tick in range(29) if path[tick + 1] < path[tick])
    assert max(path) < X - PILLAR_RADIUS
    assert min(path[knock:]) < path[knock] - 3
    x, y, _ = hold(box_with(Kind.CHEST, X - 25, Y + 8, pillar=["Kitchen"]), 2, 1, 0)
    assert (x > X + PILLAR_RADIUS, y > Y + 12) == (True, True)


def test_objects_are_dropped_only_on_free_floor():
    names = [*SQUARE[0], *SQUARE[1]]
    manor = Manor("Test", [[*SQUARE[0], ""], ["", *SQUARE[1]]], pillar=names)
    for seed in range(10):
        box = Box(FULL_SET, random.Random(seed), manor)
        dropped = box.poses
        assert sum(len(box.contents(room.number)) for room in manor.rooms) == len(FULL_SET)
        box.tick()
        assert box.poses == pytest.approx(dropped), "Nothing had to be pushed out of anything."


def played(box, ticks=90):
    for tick in range(ticks):
        box.steer(math.cos(tick / 9), math.sin(tick / 9), tick % 40 < 25)
        box.tick()
    return box


def pickled(box):
    return pickle.loads(pickle.dumps(box))


@pytest.mark.parametrize("manor_id", ["rulebook", "maze"])
@pytest.mark.parametrize("mixing", [False, True])
def test_copies_of_a_box_go_on_alike_and_leave_it_undisturbed(manor_id, mixing):
    box, untouched = (played(Box(FULL_SET[1:], random.Random(1), load_manor(manor_id)), 50) for _ in "ab")
    box.mixing = untouched.mixing = mixing
    copies = [box.copy(), copy.copy(box), copy.deepcopy(box), pickled(box), box.copy().copy()]
    for each in copies:
        assert (each.kinds, each.tilt, each.manor) == (box.kinds, box.tilt, box.manor)
        assert (each.poses == box.poses).all()
        played(each).add(Kind.MEEPLE)
        assert (each.poses == copies[0].poses).all()
    assert (played(box).poses == played(untouched).poses).all()


def test_a_copy_keeps_the_speeds_the_grips_and_the_luck():
    box = box_with(Kind.MEEPLE, X - 20, Y - 10, ice=["Kitchen"])
    hold(box, 0.2, 0.3, 0.1, 1)
    twin, start = box.copy(), box.poses
    for _ in range(9):
        box.tick()
        twin.tick()
    assert np.hypot(*(box.poses - start)[0, :2]) > 5
    assert twin.poses == pytest.approx(box.poses, abs=0.05)


def test_an_empty_box_can_be_copied():
    assert pickled(Box([])).copy().kinds == ()
