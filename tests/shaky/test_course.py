import random

import numpy as np
import pytest

from manors.shaky import course, plan
from manors.shaky.actions import Finish, Illegal, Pause, Repeat, Resume, Skip
from manors.shaky.cards import Variant
from manors.shaky.course import Course
from manors.shaky.events import Phase
from manors.shaky.simulation import Simulation
from tests.shaky.table_top import TableTop


def trial(game="1", seed=0):
    return TableTop(match=Course.lay_out(course.trial(Variant(game), random.Random(seed))))


@pytest.mark.parametrize(
    ("game", "wanted", "objects"),
    [
        ("1", [4] * 5, [5, 6, 7, 8, 9]),
        ("2", [3, 4, 4, 5, 6], [12] * 5),
        ("variation", [5, 5, 6, 6, 7], [12] * 5),
    ],
)
def test_a_trial_is_five_cards_of_fixed_difficulty(game, wanted, objects):
    trials = [course.trial(Variant(game), random.Random(seed)).stages for seed in range(5)]
    assert len(set(trials)) == 5
    for stages in trials:
        assert [len(stage.challenge.wanted) for stage in stages] == wanted
        assert [len(stage.objects) for stage in stages] == objects
        assert [stage.challenge.room in (0, 3, 4, 7) for stage in stages] == [True, False, True, False, True]
        for stage in stages:
            assert len(plan.contents(stage.challenge.room, stage.objects, np.array(stage.poses))) <= 1


def test_the_same_hands_get_the_same_run_from_a_trials_box():
    match = trial("2").until(Phase.RACE)
    runs = [Simulation(trial("2").match, {}, random.Random(seed)) for seed in (1, 2)]
    for run in runs:
        run.follow(match)
        run.steer(0, 0.6, 0.3, 0)
        for _ in range(30):
            run.advance()
    assert np.array_equal(runs[0].boxes[0].poses, runs[1].boxes[0].poses)
    assert not np.allclose(runs[0].boxes[0].poses, match.stage.poses)


def test_a_trials_time_is_the_sum_of_its_races():
    table = trial()
    for frame in (30, 60, 90, 120, 165):
        table.win(0, frame)
    match = table.wait()
    assert (match.phase, match.splits, match.total) == (Phase.OVER, [1, 2, 3, 4, 5.5], 15.5)


def test_a_wrong_call_in_a_trial_costs_only_its_two_seconds():
    table = trial()
    table.win(0)
    assert table.call(0, 10, inside=[]).race.may_call_from(0) == 70
    assert table.points == [1]


def test_a_skipped_card_in_a_trial_counts_as_300_seconds():
    table = trial()
    table.until(Phase.RACE)
    assert table.act(Skip(), 3600).splits == [300]


def test_leaving_a_trial_mid_race_does_not_wind_back_its_clock():
    table = trial()
    table.until(Phase.RACE)
    table.act(Pause(deserted=True), 300)
    table.act(Repeat())
    table.act(Resume())
    assert table.win(0, 60).splits == [12]


def test_a_trial_cannot_be_finished_early():
    with pytest.raises(Illegal):
        trial().act(Finish())


def test_a_practice_box_has_no_card_and_no_clock():
    match = Course.lay_out(course.practice())
    assert (match.phase, match.race, match.limit, len(match.players[0].objects)) == (
        Phase.PRACTICE,
        None,
        None,
        12,
    )
    assert TableTop(match=match).act(Finish()).phase is Phase.OVER


def test_the_tutorial_can_be_skipped():
    assert TableTop(match=Course.lay_out(course.tutorial())).act(Finish()).phase is Phase.OVER


def lesson(number):
    table = TableTop(match=Course.lay_out(course.tutorial()))
    for _ in range(number - 1):
        table.win(0)
        table.wait()
    return Simulation(table.match, {}, random.Random(0))


def seconds_to_win(simulation, x, y, shake, patience=15):
    while simulation.match.phase is Phase.RACE and simulation.clock < 30 * patience:
        simulation.steer(0, x, y, shake)
        simulation.advance()
    return simulation.match.splits[-1] if simulation.match.result else None


@pytest.mark.parametrize("number", [1, 2, 3])
def test_no_lesson_solves_itself(number):
    assert seconds_to_win(lesson(number), 0, 0, 0, patience=2) is None


def test_each_lesson_yields_to_the_one_thing_that_it_teaches():
    assert seconds_to_win(lesson(1), 1, 0, 0) < 3
    assert seconds_to_win(lesson(2), 0.25, 0, 0) < 3
    assert seconds_to_win(lesson(3), 1, 0, 0, patience=5) is None
    assert seconds_to_win(lesson(3), 1, 0, 1) < 15


def test_the_last_lesson_waits_for_the_players_own_flip_and_call():
    match = lesson(4).match
    assert (match.phase, match.limit, match.players[0].help) == (Phase.FLIP, None, ())
