import json
from contextlib import closing
from datetime import date

import pytest

from manors.adapters.shaky import trials
from manors.storage import open_store
from manors.tables.opening import open_table
from manors.tables.protocol import TableRequest
from tests.adapters.shaky.bench import GAMES, SHAKY, StoredBench


def trial(store, player="ada", **asked):
    request = TableRequest(game="shaky", settings={"mode": "trial", **asked}, start=True)
    return StoredBench(store, open_table(store, GAMES, player, request).id)


def run(bench, seconds_a_card):
    for _ in range(5):
        bench.until("flip").move(0, "flip")
        bench.win(0, after=30 * seconds_a_card - 1)
    return bench.until("over")


@pytest.fixture(autouse=True)
def _one_day(monkeypatch):
    monkeypatch.setattr(trials, "today", lambda: date(2030, 1, 2))


def test_each_card_of_a_trial_starts_as_it_was_laid_out(store):
    bench = trial(store)
    for stage in bench.state.stages[:2]:
        box = bench.until("race").frame().boxes[0]
        assert box.kinds == stage.objects
        assert box.poses[:, :2].ravel() == pytest.approx(
            [part for pose in stage.poses for part in pose[:2]], abs=0.02
        )
        bench.win(0).until("flip")


def test_a_card_that_starts_again_keeps_its_time_wherever_it_is_shown(store):
    bench = trial(store).win(0, after=29).until("flip").until("race")
    bench.tick(300)
    bench.move(0, "pause")
    bench.load()
    bench.tick()
    bench.move(0, "resume")
    assert (bench.view()["phase"], bench.view()["trial"]["carried"]) == ("flip", 10)
    view = bench.win(0, after=59).view()
    assert view["result"]["seconds"] == 12
    assert [each["seconds"] for each in view["replays"]] == view["trial"]["splits"] == [1, 12]
    assert view["trial"]["total"] == 13
    assert bench.until("flip").view()["trial"]["carried"] == 0


def test_personal_bests_are_kept_by_game(store):
    for seconds in (2, 1, 3):
        run(trial(store), seconds)
    assert [trial(store, game=game).view()["trial"]["best"] for game in ("1", "2")] == [5, None]
    assert trial(store, "bo").view()["trial"]["best"] is None
    assert store.records.best("ada", "shaky", "trial:1", lowest=True).detail["splits"] == [1] * 5


def test_the_ghost_is_ones_best_run_on_the_same_cards(store):
    best = run(trial(store), 1)
    run(trial(store, ghost=False), 2)
    again = trial(store)
    assert again.state.stages == best.state.stages
    assert again.view()["trial"]["ghost"] == {
        "whose": "own",
        "splits": [1] * 5,
        "replays": [replay["url"] for replay in best.view()["replays"]],
    }


def test_without_the_ghost_the_cards_are_new(store):
    best = run(trial(store), 1)
    fresh = trial(store, ghost=False)
    assert fresh.state.stages != best.state.stages
    assert (fresh.view()["trial"]["ghost"], fresh.view()["trial"]["best"]) == (None, 5)


def test_the_daily_set_is_the_same_for_everyone_on_a_server_for_a_day(store, tmp_path, monkeypatch):
    todays = trial(store, daily=True).state.stages
    assert trial(store, "bo", daily=True).state.stages == todays
    with closing(open_store(tmp_path / "elsewhere")) as elsewhere:
        assert trial(elsewhere, daily=True).state.stages != todays
    monkeypatch.setattr(trials, "today", lambda: date(2030, 1, 3))
    assert trial(store, daily=True).state.stages != todays


def test_a_daily_run_counts_for_the_day_and_not_as_a_personal_best(store):
    run(trial(store, daily=True), 1)
    scores = {record.category: record.score for record in store.records.recent("ada", "shaky")}
    assert scores == {"daily:1:2030-01-02": 5}


def test_a_trials_cards_stay_hidden_until_each_is_flipped(store):
    bench = trial(store, game="2").until("countdown")
    settings = SHAKY.public_settings(bench.context.settings)
    for key in ("plan", "manor_keys"):
        assert settings.pop(key) == SHAKY.public_settings({})[key]
    shown = json.dumps([bench.view(0, host=True), settings])
    assert "wanted" not in shown
    assert "room" not in shown


def test_only_the_runs_that_have_a_ghost_count_as_bests():
    categories = ["trial:2", "daily:1:2030-01-02", "daily:1:2030-01-01", "match"]
    assert [SHAKY.best_score(category) for category in categories] == ["lowest", "lowest", None, None]
