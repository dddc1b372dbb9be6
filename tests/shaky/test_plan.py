import json
import math
import random

import numpy as np
import pymunk
import pytest

from manors.adapters.shaky.plan import plan_view
from manors.shaky import FULL_SET, ROOMS, Box, Kind, plan, room_at, room_holding
from manors.shaky.objects import SHAPES

MIDDLE_X, MIDDLE_Y = ROOMS[0].centre
FACE = MIDDLE_X + plan.ROOM_SIZE / 2  # Of the first room's right wall.


def test_each_of_eight_rooms_has_its_own_name_colour_and_pattern():
    for trait in ("name", "colour", "pattern"):
        assert len({getattr(room, trait) for room in ROOMS}) == len(ROOMS) == 8
    assert [room_at(*room.centre) for room in ROOMS] == [room.number for room in ROOMS] == list(range(8))


def test_each_of_ten_inner_walls_has_a_doorway_in_its_middle():
    assert len(plan.DOORWAYS) == 10
    for room in ROOMS:
        for doorway in room.doorways:
            assert doorway.centre == tuple(np.mean([room.centre, ROOMS[doorway.beyond].centre], axis=0))
            assert doorway.offset(*room.centre) == (plan.PITCH / 2, 0)


def test_a_doorway_is_as_wide_as_the_plan_says():
    space = Box([])._bodies.space
    for doorway in plan.DOORWAYS:
        nearest = space.point_query_nearest(doorway.centre, math.inf, pymunk.ShapeFilter())
        assert nearest.distance == pytest.approx(plan.DOORWAY / 2)


@pytest.mark.parametrize("kind", Kind)
def test_an_object_counts_only_when_it_is_wholly_inside(kind):
    touching = FACE - SHAPES[kind].size[0] / 2
    assert room_holding(kind, touching, MIDDLE_Y, 0) == 0
    assert room_holding(kind, touching + 1, MIDDLE_Y, 0) is None
    assert room_holding(kind, FACE + plan.WALL / 2, MIDDLE_Y, 0) is None
    assert room_holding(kind, FACE + plan.WALL + SHAPES[kind].size[0] / 2, MIDDLE_Y, 0) == 1


def test_a_snake_across_a_doorway_is_inside_and_one_with_its_nose_in_it_is_not():
    assert room_holding(Kind.SNAKE, FACE - 4, MIDDLE_Y, math.pi / 2) == 0
    assert room_holding(Kind.SNAKE, FACE - 15, MIDDLE_Y, 0) is None


def test_a_snake_aslant_through_a_doorway_is_in_neither_room():
    assert room_holding(Kind.SNAKE, FACE + 0.8, MIDDLE_Y - 3.5, 2.24) is None


def test_an_object_that_has_just_hit_a_wall_is_still_inside():
    assert room_holding(Kind.EYE, FACE - 3, MIDDLE_Y - 25, 0) == 0


def test_the_check_agrees_with_pymunks_own_bounds_in_play():
    box, seen = Box(FULL_SET, random.Random(0)), set()
    box.mixing = True
    for _ in range(600):
        box.tick()
        for kind, pose, body in zip(box.kinds, box.poses, box._bodies.space.bodies, strict=True):
            x, y = ROOMS[room_at(*pose[:2])].centre
            (collider,) = body.shapes
            bounds = collider.cache_bb()
            over = (
                max(x - bounds.left, bounds.right - x, y - bounds.bottom, bounds.top - y) - plan.ROOM_SIZE / 2
            )
            if not 0 < over < plan.WALL:  # In between, it may have sunk into a wall.
                assert (room_holding(kind, *pose) is None) == (over > 0)
                seen.add(over > 0)
    assert seen == {True, False}


def test_contents_are_read_from_any_poses():
    kinds = (Kind.MEEPLE, Kind.GHOST, Kind.EYE, Kind.CHEST)
    poses = np.array([(20, 20, 0), (FACE, MIDDLE_Y, 0), (*ROOMS[5].centre, 0), (50, 20, 1)])
    assert plan.contents(0, kinds, poses) == (Kind.MEEPLE, Kind.CHEST)
    assert plan.contents(1, kinds, poses) == ()
    assert plan.contents(5, kinds, poses) == (Kind.EYE,)


def test_the_clients_plan_is_json_that_tiles_the_box():
    drawn = json.loads(json.dumps(plan_view()))
    last = drawn["rooms"][-1]
    assert last["x"] + last["size"] + drawn["wall"] == drawn["width"]
    assert last["y"] + last["size"] + drawn["wall"] == drawn["height"]
    sizes = {kind: (shape["width"], shape["height"]) for kind, shape in drawn["kinds"].items()}
    assert sizes == {
        "meeple": (16, 16),
        "ghost": (14, 16),
        "eye": (12, 12),
        "spider": (18, 18),
        "snake": (35, 8),
        "chest": (10, 10),
    }
