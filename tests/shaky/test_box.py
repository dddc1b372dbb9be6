import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manors.shaky import FULL_SET, ROOMS, TICKS_PER_SECOND, Box, Kind, plan, room_at, room_holding
from manors.shaky.box import FRICTION_SPREAD, MAX_TILT_DEGREES
from manors.shaky.objects import SHAPES

SNAKES = [index for index, kind in enumerate(FULL_SET) if kind is Kind.SNAKE]
HALF_A_SNAKE = SHAPES[Kind.SNAKE].points[1][0]

seeds = st.integers(0, 2**32)
# Mostly the extremes, held long enough to pile everything against a wall or to cross the whole box.
axis = st.sampled_from([-1, 0, 1]) | st.floats(-2, 2)
holds = st.lists(
    st.tuples(axis, axis, st.sampled_from([0, 0, 1]), st.integers(1, 60)), min_size=6, max_size=12
)


def box_with(kind, x, y, angle=0, seed=0):
    box = Box([kind], random.Random(seed))
    box.arrange([(x, y, angle)])
    return box


def hold(box, seconds, *controls):
    box.steer(*controls)
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        box.tick()


def crosses_a_wall(start, end):
    """Whether a straight line cuts the centre line of a wall."""

    def side(a, b, point):
        return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])

    return any(
        side(a, b, start) != side(a, b, end) and side(start, end, a) != side(start, end, b)
        for a, b in plan.INNER_WALLS
    )


@settings(max_examples=80)
@given(seeds, holds, st.booleans())
def test_nothing_leaves_the_box_or_crosses_a_wall(seed, holds, mixing):
    box = Box(FULL_SET, random.Random(seed))
    box.mixing = mixing
    for x, y, shake, ticks in holds:
        box.steer(x, y, shake)
        for _ in range(ticks):
            before = box.poses[:, :2].tolist()
            box.tick()
            for start, end in zip(before, box.poses[:, :2].tolist(), strict=True):
                assert plan.WALL / 2 < end[0] < plan.WIDTH - plan.WALL / 2
                assert plan.WALL / 2 < end[1] < plan.HEIGHT - plan.WALL / 2
                assert room_at(*start) == room_at(*end) or not crosses_a_wall(start, end)
            for x, y, angle in box.poses[
                SNAKES
            ].tolist():  # It could go broadside with its centre in the gap.
                dx, dy = HALF_A_SNAKE * math.cos(angle), HALF_A_SNAKE * math.sin(angle)
                tail, head = (x - dx, y - dy), (x + dx, y + dy)
                assert room_at(*tail) == room_at(*head) or not crosses_a_wall(tail, head)


@pytest.mark.parametrize("kind", Kind)
def test_the_longest_run_up_ends_at_the_far_wall(kind):
    box = box_with(kind, *ROOMS[0].centre)
    hold(box, 6, 1, 0)
    assert box.poses[0, 0] == pytest.approx(plan.WIDTH - plan.WALL - SHAPES[kind].size[0] / 2, abs=2)


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("seed", range(3))
def test_each_kind_slips_at_its_own_angle(kind, seed):
    def travel(friction):
        box = box_with(kind, *ROOMS[1].centre, seed=seed)
        hold(box, 3, math.degrees(math.atan(friction)) / MAX_TILT_DEGREES, 0)
        return box.poses[0, 0] - ROOMS[1].centre[0]

    friction = SHAPES[kind].friction
    assert travel(friction * (0.99 - FRICTION_SPREAD)) == pytest.approx(0, abs=0.01)
    assert travel(friction * (1.02 + FRICTION_SPREAD)) > 0.5


def test_no_two_kinds_slip_together():
    frictions = sorted(shape.friction for shape in SHAPES.values())
    assert min(np.divide(frictions[1:], frictions[:-1])) > 1 + 2 * FRICTION_SPREAD


def test_an_eye_rolls_with_five_sevenths_of_the_pull():
    def speed_after_a_tick(kind):
        box = box_with(kind, *ROOMS[1].centre)
        box.tilt = (1, 0)
        hold(box, 1 / TICKS_PER_SECOND, 1, 0)
        return box._bodies.velocities()[0, 0]

    pull = math.tan(math.radians(MAX_TILT_DEGREES))
    expected = 5 / 7 * (pull - SHAPES[Kind.EYE].friction) / (pull - SHAPES[Kind.CHEST].friction)
    assert speed_after_a_tick(Kind.EYE) / speed_after_a_tick(Kind.CHEST) == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize(("x", "y"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_objects_slide_the_way_that_the_tilt_points(x, y):
    box = box_with(Kind.CHEST, *ROOMS[1].centre)
    hold(box, 0.5, x, y)
    travel = box.poses[0, :2] - ROOMS[1].centre
    assert travel / np.linalg.norm(travel) == pytest.approx((x, y), abs=1e-6)


@pytest.mark.parametrize(("angle", "room"), [(0, 3), (math.pi / 2, 0)])
def test_a_snake_passes_only_end_first(angle, room):
    box = box_with(Kind.SNAKE, *ROOMS[0].centre, angle)
    hold(box, 5, 1, 0)
    assert room_at(*box.poses[0, :2]) == room


def test_shaking_sets_off_what_a_tilt_alone_does_not():
    box = box_with(Kind.SPIDER, *ROOMS[0].centre)
    hold(box, 2, 0.65, 0)
    assert tuple(box.poses[0, :2]) == pytest.approx(ROOMS[0].centre)
    hold(box, 2, 0.65, 0, 1)
    assert box.poses[0, 0] > ROOMS[0].centre[0] + 15
    hold(box, 2, 0, 0)
    still = box.poses
    hold(box, 2, -0.65, 0)
    assert box.poses == pytest.approx(still, abs=0.01), "The grip comes back when the shaking stops."


def test_the_box_turns_no_faster_than_a_hand_and_no_further_than_full_tilt():
    box = Box([])
    hold(box, 0.1, 3e307, -4e307, 7)
    assert math.hypot(*box.tilt) * MAX_TILT_DEGREES == pytest.approx(14)
    hold(box, 1, 1.2e308, -1.6e308, 7)
    assert (*box.tilt, box.shake) == pytest.approx((0.6, -0.8, 1))


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize("place", range(3))
def test_input_that_is_not_finite_is_refused_and_changes_nothing(bad, place):
    box = Box(FULL_SET, random.Random(0))
    box.steer(0.5, 0.25, 0.1)
    with pytest.raises(ValueError, match="finite"):
        box.steer(*[bad if index == place else 1 for index in range(3)])
    for _ in range(10):
        box.tick()
    assert (*box.tilt, box.shake) == (0.5, 0.25, 0.1)
    assert np.isfinite(box.poses).all()


@pytest.mark.parametrize("poses", [[(1, 2)], [(40, 40, math.nan)], [(-5, 40, 0)], [(40, 40, 0)] * 2])
def test_objects_cannot_be_arranged_nowhere(poses):
    box = box_with(Kind.EYE, 30, 30)
    with pytest.raises(ValueError, match=r"finite numbers|inside the box"):
        box.arrange(poses)
    assert box.poses.tolist() == [[30, 30, 0]]


@given(seeds, st.lists(st.sampled_from(Kind), min_size=11, max_size=12) | st.just([Kind.SNAKE] * 12))
def test_objects_start_apart_and_wholly_in_rooms(seed, kinds):
    box = Box(kinds, random.Random(seed))
    start = box.poses
    assert None not in [room_holding(kind, *pose) for kind, pose in zip(kinds, start, strict=True)]
    hold(box, 0.3, 0, 0)
    assert box.poses == pytest.approx(start), "Overlapping objects would push each other away."


def test_an_added_object_comes_last_and_disturbs_nothing():
    box = Box(FULL_SET[:11], random.Random(0))
    before = box.poses
    box.add("eye")
    assert box.kinds == (*FULL_SET[:11], Kind.EYE)
    assert (box.poses[:11] == before).all()
    with pytest.raises(ValueError, match="at most 12"):
        box.add("eye")
    assert len(box.kinds) == len(box.poses) == 12


def test_poses_are_what_pymunk_reports_and_earlier_ones_keep():
    box = Box(FULL_SET, random.Random(0))
    kept, copy = box.poses, box.poses.copy()
    hold(box, 1, 1, 0.3, 1)
    bodies = box._bodies.space.bodies
    assert box.poses.tolist() == [[*body.position, body.angle] for body in bodies]
    assert box._bodies.velocities().tolist() == [[*body.velocity, body.angular_velocity] for body in bodies]
    assert box._bodies.space.static_body.velocity == (0, 0)
    assert (kept == copy).all()


@pytest.mark.parametrize("tilt", [(0, 0), (0.7, 0.7)])
def test_a_box_comes_to_rest_sleeps_through_a_tremble_and_wakes_on_a_tilt(tilt):
    box = Box(FULL_SET, random.Random(1))
    hold(box, 1, -1, 0, 1)
    hold(box, 15, *tilt)
    poses = box.poses
    box.steer(tilt[0] + 0.002, tilt[1])
    assert not box.tick()
    assert box.poses is poses
    hold(box, 1, -0.7, -0.7)
    assert abs(box.poses - poses).max() > 10


def test_a_tilt_that_creeps_up_wakes_the_box():
    box = box_with(Kind.EYE, *ROOMS[0].centre)
    hold(box, 1, 0, 0)
    assert box.at_rest
    for tick in range(100):
        hold(box, 1 / TICKS_PER_SECOND, tick / 1000, 0)
    assert box.poses[0, 0] > ROOMS[0].centre[0] + 5


def test_doing_nothing_still_mixes():
    moved = 0
    for seed in range(10):
        box = Box(FULL_SET, random.Random(seed))
        before = box.poses
        box.mixing = True
        hold(box, 4, 0, 0)
        moved += sum(room_at(*a[:2]) != room_at(*b[:2]) for a, b in zip(before, box.poses, strict=True))
    assert moved > 10 * len(FULL_SET) / 2


def test_a_frozen_box_stays_as_it_was():
    box = Box(FULL_SET, random.Random(0))
    box.mixing = True
    hold(box, 1, 1, 0, 1)
    box.freeze()
    frozen = box.poses
    for _ in range(30):
        box.tick()
    assert box.tilt == (0, 0)
    assert abs(box.poses - frozen).max() < 3, "Only what had sunk into a wall comes back out."


def test_a_seed_gives_the_same_run_again():
    def run(seed):
        box = Box(FULL_SET, random.Random(seed))
        hold(box, 2, 0.8, 0.3, 1)
        return box.poses.tolist()

    assert run(1) == run(1) != run(2)
