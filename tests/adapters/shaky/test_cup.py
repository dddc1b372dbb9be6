from manors.adapters.shaky.cup import with_runners_up
from manors.shaky.events import Phase, RaceEnded
from tests.adapters.shaky.bench import SHAKY, Bench


def game(times=(), streak=0, runner_up=0, wrong_calls=0):
    return {"times": times, "streak": streak, "runner_up": runner_up, "wrong_calls": wrong_calls}


def test_a_match_reports_what_each_seat_really_did():
    bench = Bench(3, points=2)
    for after in (30, 15):
        bench.until(Phase.RACE).tick(2)
        bench.move(1, "call", tick=bench.frame().tick)
        bench.solve(2)  # But never calls.
        bench.win(0, after)
    bench.until(Phase.OVER).load()
    outcome = SHAKY.outcome(bench.state)
    assert (outcome.winners, outcome.points) == ({0}, [2, 0, 0])
    first, second, third = outcome.feats
    assert (first["times"], first["streak"]) == ([1.13, 0.63], 2)
    assert (second["wrong_calls"], third["wrong_calls"], third["runner_up"]) == (2, 0, 2)


def test_only_a_match_has_an_outcome():
    assert SHAKY.outcome(Bench(1, mode="practice").state) is None


def test_runners_up_may_tie_but_a_box_with_nothing_right_is_none():
    assert with_runners_up(RaceEnded(0, 9), [5, 3, 1, 3]).runners_up == (1, 3)
    assert with_runners_up(RaceEnded(0, 9), [5, 0]).runners_up == ()
    assert with_runners_up(RaceEnded(None, 9), [5, 3]).runners_up == ()


def test_each_award_is_true_of_all_who_get_it():
    feats = [
        [game([4.0, 9.0], streak=2), game([5.0], streak=1, wrong_calls=1)],
        [game(runner_up=1), game([4.0], streak=1, wrong_calls=3)],
        [game(runner_up=1), game(runner_up=2)],
        [],  # Left before the first game had ended.
    ]
    assert [(award.title, award.reason, award.players) for award in SHAKY.awards(feats)] == [
        ("Fastest round", "Won a round in 4.0\u00a0s", {0, 1}),
        ("So close!", "Nearest to the winner in 3 rounds", {2}),
        ("Unstoppable", "Won 2 rounds in a row", {0}),
        ("Never gave up", "Won the longest race, in 9.0\u00a0s", {0}),
        ("Full of hope", "Called too soon 3 times", {1}),
        ("Steady nerves", "Never called too soon", {2}),
    ]
    assert [award.title for award in SHAKY.awards([[game()]])] == ["Steady nerves"]
