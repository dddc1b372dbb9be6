"""The rulings that need real boxes."""

import random

import numpy as np
import pytest

from manors.shaky import plan
from manors.shaky.actions import Add, Flip, Mistimed, Pause, Repeat, Resume, TimeOut
from manors.shaky.bots import Action, Bot
from manors.shaky.events import Help, Phase
from manors.shaky.objects import Kind
from manors.shaky.runner import Runner
from manors.shaky.simulation import RoundResult, Simulation, play_match
from tests.shaky.table_top import TableTop, laid_out, solved


def simulate(game="1", seats=2, bots=None, **options):
    return Simulation(TableTop(game, seats, **options).match, bots or {}, random.Random(0))


def until(simulation, phase):
    for _ in range(1000):
        if simulation.match.phase is phase:
            return simulation
        simulation.advance()
    raise AssertionError(f"still in {simulation.match.phase}")


def advance(simulation, ticks):
    for _ in range(ticks):
        simulation.advance()


def solve(simulation, seat):
    box = simulation.boxes[seat]
    box.arrange(solved(box.kinds, simulation.match.race.challenge))


def spoil(simulation, seat):
    box = simulation.boxes[seat]
    box.arrange(laid_out([(simulation.match.race.challenge.room + 2) % 8] * len(box.kinds)))


def racing(**options):
    simulation = until(simulate(**options), Phase.RACE)
    advance(simulation, 20)
    return simulation


def test_doing_nothing_still_mixes():
    simulation = simulate("2")
    before = simulation.boxes[0].poses
    until(simulation, Phase.PASSING)
    assert np.hypot(*(simulation.boxes[1].poses - before)[:, :2].T).mean() > 20


def test_in_game_1_a_players_hands_mix_the_box_to_their_right():
    simulation = simulate(seats=3)
    simulation.steer(0, 0, 0, 1)
    assert [box.shake for box in simulation.boxes] == [0, 0, 1]


def test_in_game_2_the_very_box_passes_to_the_left():
    simulation = simulate("2", seats=3)
    first, second, third = simulation.boxes
    assert until(simulation, Phase.RACE).boxes == [third, first, second]


def test_boxes_freeze_until_the_cards_face_shows():
    simulation = until(simulate(), Phase.FLIP)
    mixed = simulation.boxes[0].poses
    while simulation.match.phase is not Phase.RACE:
        simulation.steer(0, 1, 0, 1)
        simulation.advance()
    assert np.array_equal(simulation.boxes[0].poses, mixed)
    simulation.steer(0, 1, 0, 1)
    advance(simulation, 10)
    assert not np.array_equal(simulation.boxes[0].poses, mixed)


@pytest.mark.parametrize(("game", "box"), [("1", 1), ("2", 0)])
def test_a_box_that_would_start_complete_is_mixed_again(game, box):
    simulation = simulate(game)
    advance(simulation, 119)
    simulation.boxes[box].arrange(solved(simulation.boxes[box].kinds, simulation.match.coming_challenge))
    simulation.boxes[box].mixing = True
    advance(simulation, 30)
    assert (simulation.match.phase, simulation.clock) == (Phase.MIXING, 149)
    challenge = until(simulation, Phase.RACE).match.race.challenge
    assert simulation.boxes[1].contents(challenge.room) != challenge.wanted


def test_objects_need_not_be_at_rest():
    simulation = racing()
    solve(simulation, 0)
    simulation.steer(0, 0, 0, 1)
    advance(simulation, 3)
    before = simulation.boxes[0].poses
    simulation.advance()
    assert not np.allclose(simulation.boxes[0].poses, before)
    simulation.act(simulation.call(0))
    assert simulation.match.race.has_finished(0)


@pytest.mark.parametrize(("kind", "is_right"), [(Kind.MEEPLE, False), (Kind.GHOST, True)])
def test_in_a_doorway_a_wanted_object_is_missing_and_an_unwanted_one_spoils_nothing(kind, is_right):
    simulation = racing()
    box, challenge = simulation.boxes[0], simulation.match.race.challenge
    doorway = plan.EXITS[challenge.room][0]
    poses = solved(box.kinds, challenge)
    poses[box.kinds.index(kind), :2] = np.array(doorway.centre) - 3 * np.array(doorway.outward)
    box.arrange(poses)
    simulation.advance()
    simulation.act(simulation.call(0))
    assert simulation.match.race.has_finished(0) == is_right


@pytest.mark.parametrize(
    ("since", "claimed", "is_right"), [(5, 5, True), (5, 0, False), (9, 15, True), (10, 10, False)]
)
def test_a_call_is_checked_on_the_frame_seen_or_the_oldest_of_the_last_300_ms(since, claimed, is_right):
    simulation = racing()
    solve(simulation, 0)
    simulation.advance()
    spoil(simulation, 0)
    advance(simulation, since)
    simulation.act(simulation.call(0, frames_ago=claimed))
    assert simulation.match.race.has_finished(0) == is_right


def test_a_call_on_a_frame_yet_to_come_is_checked_on_the_newest():
    simulation = racing()
    assert simulation.call(0, frames_ago=-50).frame == simulation.clock


def test_a_frame_from_before_the_flip_is_not_moved_up_into_the_race():
    simulation = racing()
    with pytest.raises(Mistimed):
        simulation.act(simulation.call(0, frames_ago=25))


def test_the_double_check_shows_the_winning_frame():
    simulation = racing()
    solve(simulation, 0)
    simulation.steer(1, 1, 1, 1)
    simulation.advance()
    seen = [box.poses for box in simulation.boxes]
    spoil(simulation, 0)
    advance(simulation, 4)
    simulation.act(simulation.call(0, frames_ago=4))
    until(simulation, Phase.WON)
    assert np.allclose([box.poses for box in simulation.boxes], seen)


def test_an_added_object_joins_the_others_where_they_lie():
    simulation = racing()
    solve(simulation, 0)
    simulation.advance()
    simulation.act(simulation.call(0))
    before = until(simulation, Phase.ADDING).boxes[0].poses
    simulation.act(Add(1, Kind.EYE))
    assert simulation.boxes[0].kinds == ("meeple", "ghost", "eye", "chest", "chest", "chest")
    assert np.allclose(np.delete(simulation.boxes[0].poses, 2, axis=0), before)


def test_help_the_server_calls_for_you():
    simulation = racing(help={1: [Help.AUTO_CALL]})
    solve(simulation, 0)
    advance(simulation, 30)
    assert not simulation.match.race.right_calls
    solve(simulation, 1)
    assert until(simulation, Phase.WON).match.result.winner == 1


def test_help_the_other_boxes_wait_out_a_ten_second_lead():
    simulation = until(simulate(help={1: [Help.LEAD]}), Phase.RACE)
    advance(simulation, 299)
    assert simulation.moving == [1]
    simulation.advance()
    assert simulation.moving == [0, 1]


def test_a_pause_stops_the_clock_and_the_boxes():
    simulation = racing()
    simulation.steer(0, 1, 0, 1)
    simulation.act(Pause(1))
    poses = simulation.boxes[0].poses
    advance(simulation, 50)
    assert (simulation.clock, simulation.boxes[0].poses is poses) == (20, True)
    simulation.act(Resume())
    simulation.advance()
    assert (simulation.clock, simulation.boxes[0].poses is poses) == (21, False)


def test_an_action_that_comes_to_nothing_is_asked_for_again_once_a_second():
    runner = Runner(TableTop().match, {}, random.Random(0))
    assert [tick for tick in range(200) if runner.tick() == [TimeOut()]] == [120, 150, 180]


def test_a_race_whose_boxes_are_lost_takes_no_call_and_asks_to_be_repeated():
    runner = Runner(TableTop().until(Phase.RACE), {}, random.Random(0))
    assert runner.tick() == [Repeat()]
    with pytest.raises(Mistimed):
        runner.call(0)


class Watcher(Bot):
    def __init__(self):
        super().__init__()
        self.sights = []

    def race(self, sight):
        self.sights.append(sight)
        return Action(call=True)

    def hesitation(self):
        return 2

    def pick(self, aside):
        return Kind.SNAKE


def test_a_bot_flips_and_picks_in_its_own_time():
    table = TableTop(seats=2)
    runner = Runner(table.match, {0: Watcher()}, random.Random(0))
    runner.follow(table.until(Phase.FLIP))
    assert [runner.tick() for _ in range(61)][59:] == [[], [Flip(0)]]
    table.win(1)
    runner.follow(table.wait())
    assert [runner.tick() for _ in range(61)][59:] == [[], [Add(0, Kind.SNAKE)]]


def test_a_bot_sees_nothing_before_the_flip_and_keeps_to_the_two_second_wait():
    bot = Watcher()
    simulation = until(simulate(bots={1: bot}), Phase.RACE)
    assert not bot.sights
    advance(simulation, 130)
    assert [sight.tick for sight in bot.sights] == list(range(130))
    frames = [call.frame for call in simulation.match.race.wrong_calls]
    assert frames[0] == 1
    assert len(frames) == 3


def test_a_match_with_ones_own_bot_ends_after_ten_skips():
    result = play_match([Watcher()], round_limit=0.5)
    assert (result.winner, result.points) == (None, (0,))
    assert result.rounds == (RoundResult(None, 0.5),) * 10
