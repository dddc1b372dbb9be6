"""How close a box is shown to be."""

import itertools

import numpy as np
import pytest

from manors.adapters.shaky.closeness import CLOSEST, closeness
from manors.tables.adapter import Seat
from tests.adapters.shaky.bench import Bench


def steps_for(bench):
    """A function from how many wanted and other objects are in the room to the closeness."""
    match, box = bench.until("race").state, bench.live._runner.boxes[0]
    room, left = match.race.challenge.room, list(match.race.challenge.wanted)
    wanted = [index for index, kind in enumerate(box.kinds) if kind in left and not left.remove(kind)]
    # A spare object of a wanted kind would stand in for one that is missing.
    others = [index for index, kind in enumerate(box.kinds) if kind not in match.race.challenge.wanted]

    def steps(right, strays):
        poses = np.tile([*box.manor.rooms[room - 1].centre, 0.0], (len(box.kinds), 1))
        poses[wanted[:right] + others[:strays], :2] = box.manor.rooms[room].centre
        box.arrange(poses)
        return closeness(match, 0, box)

    return steps, len(wanted), len(others)


@pytest.mark.parametrize("manor", ["rulebook", "maze"])
@pytest.mark.parametrize("game", ["1", "2", "variation"])
def test_a_complete_box_counts_the_same_as_one_with_a_fault_and_more_than_any_other(game, manor):
    steps, wanted, others = steps_for(Bench(2, game=game, manor=manor))
    for right, strays in itertools.product(range(wanted + 1), range(others + 1)):
        assert (steps(right, strays) == CLOSEST) == (wanted - right + strays <= 1)
    rising = [steps(right, 0) for right in range(wanted + 1)]
    assert rising[0] == 0
    assert rising == sorted(rising)


def test_strays_do_not_count_against_a_seat_that_may_ignore_them():
    steps, wanted, others = steps_for(Bench([Seat("Ada", options={"ignore_strays": True})], game="2"))
    assert others > 1
    assert steps(wanted, others) == CLOSEST
