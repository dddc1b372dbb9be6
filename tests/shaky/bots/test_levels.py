import math
import multiprocessing
import pickle
import random
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import pytest

from manors.shaky import FULL_SET, ROOMS, TICKS_PER_SECOND, Box, Kind, Sight, make_bot, play_match
from manors.shaky.bots import LEVELS
from manors.shaky.bots.manoeuvres import Hold
from manors.shaky.bots.planner import PlanRequest, plan_ahead
from manors.shaky.bots.routes import Destination
from manors.shaky.box import Controls
from manors.shaky.cards import GAME_ONE_BOX, GAME_ONE_WANTED


def race(bot, seed=0, seconds=120, kinds=GAME_ONE_BOX, wanted=GAME_ONE_WANTED, each_tick=lambda: None):
    """Every sight and action up to the first right call."""
    box, turns = Box(kinds, random.Random(seed)), []
    for tick in range(seconds * TICKS_PER_SECOND):
        each_tick()
        sight = Sight(tick, box.kinds, box.poses, box.tilt, seed % len(ROOMS), wanted)
        action = bot.race(sight)
        turns.append((sight, action))
        if action.call and sight.complete:
            break
        box.steer(*action[:3])
        box.tick()
    return turns


def finished(turns):
    sight, action = turns[-1]
    return action.call and sight.complete


def wrong_calls(turns):
    return sum(action.call and not sight.complete for sight, action in turns)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_reads_the_card_first_then_finishes_it_within_a_players_limits(level):
    bot = make_bot(level, random.Random(0))
    for seed in range(2):  # The second round starts afresh.
        turns = race(bot, seed, seconds=300)
        assert finished(turns)
        assert not any(any(action) for _, action in turns[: TICKS_PER_SECOND // 2])
        assert all(math.hypot(x, y) < 1 + 1e-9 and 0 <= shake <= 1 for _, (x, y, shake, _) in turns)


def test_normal_finishes_nine_in_ten_game_one_cards_within_ninety_seconds():
    rounds = [each for seed in range(6) for each in play_match(["normal"], seed=seed, round_limit=90).rounds]
    assert sum(each.winner == 0 for each in rounds) >= 0.9 * len(rounds)


def test_easy_now_and_then_calls_wrongly_and_normal_never():
    easy = [wrong_calls(race(make_bot("easy", random.Random(seed)), seed, 60)) for seed in range(20)]
    assert max(easy) == 1
    assert sum(easy) < 10
    assert not any(wrong_calls(race(make_bot("normal", random.Random(seed)), seed)) for seed in range(10))


@pytest.mark.parametrize(("better", "worse"), [("normal", "easy"), ("expert", "normal")])
def test_each_level_beats_the_one_below(better, worse):
    assert play_match([worse, better], "2", seed=1).winner == 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_mixes_hesitates_and_picks_what_is_aside(level):
    bot = make_bot(level, random.Random(0))
    assert bot.mix(0).shake == 1
    assert bot.mix(0) != bot.mix(10)
    assert 0.5 < bot.hesitation() < 10
    for aside in ([Kind.SPIDER], [Kind.SNAKE, Kind.GHOST], [Kind.CHEST]):
        assert bot.pick(aside) in aside


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match=r"'hard'.*easy, normal, expert"):
        make_bot("hard")


def test_a_goal_is_met_exactly_when_the_card_is_complete():
    wanted = (Kind.EYE, Kind.CHEST)
    goal = Destination(FULL_SET, 0, wanted)
    turns = race(make_bot("normal"), 0, 300, FULL_SET, wanted)
    assert finished(turns)
    for sight, _ in turns:
        poses = sight.poses.tolist()
        assert goal.is_met(poses) == sight.complete == (not goal.undone(poses))


def test_the_planner_gives_the_same_plan_in_another_process():
    box = Box(FULL_SET, random.Random(0))
    sight = Sight(30, box.kinds, box.poses, box.tilt, 2, GAME_ONE_WANTED)
    request = PlanRequest(sight, [[0.0] * 3] * len(FULL_SET), (Hold(Controls()),), seed=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        elsewhere = pool.submit(plan_ahead, request).result()
    assert elsewhere == plan_ahead(request) == plan_ahead(request)
    assert elsewhere[-1] != Hold(Controls())
    assert len(pickle.dumps(request)) < 2000


class SlowWorker:
    """Settles each question `delay` ticks after it is asked."""

    def __init__(self, delay, settle):
        self.delay, self.settle = delay, settle
        self.waiting = None
        self.asked = 0

    def submit(self, planner, request):
        assert self.waiting is None, "One question at a time."
        self.asked += 1
        self.waiting, self.left = (Future(), planner, request), self.delay
        return self.waiting[0]

    def tick(self):
        if self.waiting:
            self.left -= 1
            if self.left <= 0:
                self.settle(*self.waiting)
                self.waiting = None


def answer(future, planner, request):
    future.set_result(planner(request))


def die(future, planner, request):
    future.set_exception(BrokenProcessPool())


def hold_still(future, planner, request):
    future.set_result((Hold(Controls()),) * 30)


def shut_down(future, planner, request):
    future.cancel()


@pytest.mark.parametrize(
    ("delay", "settle"),
    [(25, answer), (200, answer), (math.inf, answer), (1, die), (1, shut_down), (1, hold_still)],
)
def test_expert_plays_on_when_its_planner_is_late_gone_or_out_of_ideas(delay, settle):
    worker = SlowWorker(delay, settle)
    turns = race(make_bot("expert", random.Random(0), worker.submit), seed=3, each_tick=worker.tick)
    assert finished(turns)
    assert worker.asked >= 1


def test_planning_on_the_spot_gives_expert_no_edge_over_a_prompt_worker():
    worker = SlowWorker(5, answer)
    waited = race(make_bot("expert", random.Random(0), worker.submit), seconds=5, each_tick=worker.tick)
    at_once = race(make_bot("expert", random.Random(0)), seconds=5)
    assert [action for _, action in waited] == [action for _, action in at_once]
