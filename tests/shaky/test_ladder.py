import base64
import json
import math
import random

import numpy as np
import pytest

from manors.adapters.shaky.replay import read_replay
from manors.adapters.shaky.wire import unpack_frame
from manors.shaky import FULL_SET, Box, Kind, make_bot
from manors.shaky.bots.timing import time_card
from manors.shaky.cards import Variant, without
from manors.shaky.ladder import Medal, Medals, groups, levels, trial_medals
from manors.shaky.ladder.level import FOLDER, read_level
from manors.shaky.ladder.medals import TIMES_FILE
from scripts.medals import medals_for

each_level = pytest.mark.parametrize("level", levels().values(), ids=levels())

LODGE = """
name = "The lodge"
hint = "Tilt."
manor = "cottage"
card = { room = "Kitchen", objects = ["chest", "meeple"] }
[layout]
Bathroom = '''
c..
.|.
..m
'''
"""


def laid_out(level, seed=0):
    box = Box(level.stage.objects, random.Random(seed), manor=level.manor)
    box.arrange(level.stage.poses)
    return box


def is_finished(level, poses):
    stage = level.stage
    return level.manor.contents(stage.challenge.room, stage.objects, poses) == stage.challenge.wanted


def test_the_ladder_lists_thirty_levels_once_each_with_their_times_and_ghosts():
    assert [len(group.levels) for group in groups()] == [5] * 6
    assert len({level.name for level in levels().values()}) == 30
    assert {path.stem for path in (FOLDER / "levels").iterdir()} == set(levels())
    assert {path.stem for path in (FOLDER / "ghosts").iterdir()} == set(levels())
    assert list(json.loads(TIMES_FILE.read_bytes())["levels"]) == list(levels())


@each_level
def test_a_level_starts_unfinished_with_nothing_overlapping(level):
    stage, box = level.stage, laid_out(level)
    assert not without(stage.objects, FULL_SET)
    assert not without(stage.challenge.wanted, stage.objects)
    assert not is_finished(level, box.poses)
    for _ in range(5):
        box.tick()
    assert box.poses == pytest.approx(np.array(stage.poses), abs=0.01)


@each_level
def test_a_level_can_be_finished(level):
    """Most runs do finish, so all twenty fail only if the level is broken, on any installation."""
    runs = ((make_bot("normal", random.Random(seed)), laid_out(level, seed)) for seed in range(20))
    assert any(time_card(bot, box, level.stage.challenge, 120) for bot, box in runs)


@each_level
def test_the_ghost_goes_from_the_layout_to_the_finish_in_time_for_gold(level):
    """If this fails after a change to a level, run `python -m scripts.medals` with its id."""
    ghost = read_replay(level.ghost())
    first, last = (unpack_frame(base64.b64decode(ghost["frames"][end])).boxes[0] for end in (0, -1))
    assert first.kinds == level.stage.objects
    assert first.poses == pytest.approx(np.array(level.stage.poses), abs=0.02)
    assert is_finished(level, last.poses)
    assert ghost["seconds"] < level.medals.gold < level.medals.silver < level.medals.bronze


def test_a_medal_is_earned_up_to_its_time():
    earned = [Medals(5, 10, 20).earned(seconds) for seconds in (1, 5, 5.03, 10, 20, 20.03)]
    assert earned == [Medal.GOLD, Medal.GOLD, Medal.SILVER, Medal.SILVER, Medal.BRONZE, None]


@pytest.mark.parametrize("game", Variant)
def test_each_games_trial_has_medals(game):
    gold, silver, bronze = trial_medals(game)
    assert 0 < gold < silver < bronze


@pytest.mark.parametrize(
    ("times", "medals"),
    [
        ({"easy": 70, "normal": 28, "expert": 7}, (15, 30, 75)),
        ({"easy": 2, "normal": 2, "expert": 2}, (4, 7, 30)),
        ({"easy": 300, "normal": 300, "expert": 4}, (12, 30, 90)),
    ],
)
def test_medal_times_follow_the_bots_but_stay_apart_and_within_reach(times, medals):
    assert medals_for(**times) == medals


def test_a_layout_puts_objects_on_their_spots(tmp_path):
    (path := tmp_path / "lodge.toml").write_text(LODGE)
    level = read_level(path)
    x, y = level.manor.room_named("Bathroom").centre
    assert (level.id, level.name, level.hint) == ("lodge", "The lodge", "Tilt.")
    assert level.manor.rooms[level.stage.challenge.room].name == "Kitchen"
    assert level.stage.challenge.wanted == (Kind.MEEPLE, Kind.CHEST)
    assert level.stage.objects == (Kind.MEEPLE, Kind.SNAKE, Kind.CHEST)
    spots = [(x + 20, y + 20, 0), (x, y, math.pi / 2), (x - 20, y - 20, 0)]
    assert np.array(level.stage.poses) == pytest.approx(np.array(spots), abs=0.01)


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("c..", "c.", "three rows of three"),
        ("c..", "x..", "three rows of three"),
        ("Bathroom", "Attic", "no room called 'Attic'"),
        ("cottage", "castle", "no manor called 'castle'"),
        ('"chest"', '"bat"', "'bat'"),
        ("hint", "tip", "'hint'"),
    ],
)
def test_a_faulty_level_is_named_with_its_cause(tmp_path, right, wrong, cause):
    (path := tmp_path / "lodge.toml").write_text(LODGE.replace(right, wrong))
    with pytest.raises(ValueError, match=f"lodge.toml is not a level.*{cause}"):
        read_level(path)
