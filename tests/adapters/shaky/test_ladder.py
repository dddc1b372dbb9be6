import json
from pathlib import Path

import pytest

from manors.adapters.shaky.ladder import LevelBests, ladder_map
from manors.adapters.shaky.records_summary import summarise_records
from manors.shaky.ladder import levels
from manors.shaky.manor import RULEBOOK
from manors.storage.pruning import plan_pruning, prune
from manors.tables.adapter import Refused
from tests.adapters.shaky.bench import SHAKY
from tests.adapters.shaky.test_trial import run, trial

FIRST, SECOND, THIRD, *_ = levels().values()


def level(store, which=FIRST, player="ada"):
    return trial(store, player, mode="level", level=which.id)


def finish(bench, seconds):
    if bench.state.phase in ("flip", "over"):
        bench.move(0, "flip" if bench.state.phase == "flip" else "retry")
    ticks_left = round(30 * seconds) - bench.until("race").live._runner.clock
    return bench.win(0, after=ticks_left - 1).until("over")


def on_the_map(store, key, player="ada"):
    return [
        each[key] for group in ladder_map(LevelBests(store, player))["groups"] for each in group["levels"]
    ]


def test_a_level_shows_its_card_and_waits_to_be_started(store):
    bench = level(store)
    bench.tick(600)
    view = bench.view(0)
    assert (view["phase"], view["level"]["number"], view["level"]["next"]) == ("flip", 1, None)
    assert view["challenge"]["room"] == FIRST.stage.challenge.room
    assert bench.state.manor == FIRST.manor


def test_finishing_a_level_opens_the_next_for_that_player_alone(store):
    with pytest.raises(Refused, match="level before this one"):
        level(store, SECOND)
    ended = finish(level(store), FIRST.medals.bronze + 1).view(0)
    assert (ended["trial"]["medal"], ended["level"]["next"]) == (None, SECOND.id)
    assert on_the_map(store, "open")[:3] == [True, True, False]
    assert level(store, SECOND).state.stage == SECOND.stage
    for which, player in ((THIRD, "ada"), (SECOND, "bo")):
        with pytest.raises(Refused, match="level before this one"):
            level(store, which, player)


@pytest.mark.parametrize("asked", [{}, {"level": "../ladder"}])
def test_a_level_must_be_named(store, asked):
    with pytest.raises(Refused, match="no such level"):
        trial(store, mode="level", **asked)


def test_each_medal_is_earned_at_its_time_and_a_slower_retry_takes_none_away(store):
    bench = level(store)
    for medal in ("bronze", "silver", "gold"):
        assert finish(bench, getattr(FIRST.medals, medal)).view()["trial"]["medal"] == medal
        assert on_the_map(store, "medal")[0] == medal
    view = finish(bench, FIRST.medals.gold + 0.1).view()
    assert (view["trial"]["medal"], view["trial"]["best"]) == ("silver", FIRST.medals.gold)
    assert [replay["round"] for replay in view["replays"]] == [4]
    assert on_the_map(store, "best")[0] == FIRST.medals.gold
    summary = summarise_records(store, "ada")
    assert (summary.medals, summary.trials) == ({"gold": 1, "silver": 0, "bronze": 0}, [])


@pytest.mark.parametrize("paused", [False, True])
def test_a_retry_in_mid_run_lays_the_box_out_again_and_counts_from_nought(store, paused):
    bench = level(store)
    start = bench.frame().boxes[0].poses
    bench.move(0, "flip")
    bench.until("race").steer(0, x=-1000)
    bench.tick(25)
    assert abs(bench.frame().boxes[0].poses - start).max() > 1
    if paused:
        bench.move(0, "pause")
    bench.move(0, "retry")
    assert (bench.frame().boxes[0].poses == start).all()
    bench.tick(31)
    assert bench.state.phase == "race"
    assert finish(bench, 1).view()["trial"]["total"] == 1


def test_the_ghost_is_the_fastest_attempt_or_the_expert(store):
    bench = level(store)
    assert bench.view()["trial"]["ghost"] is None
    bench.move(0, "retry")
    assert bench.view()["trial"]["ghost"]["whose"] == "expert"
    finish(bench, 2)
    fastest = finish(bench, 1).view()["replays"][0]["url"]
    finish(bench, 3).move(0, "retry")
    own = {"whose": "own", "splits": [1], "replays": [fastest]}
    assert bench.view()["trial"]["ghost"] == level(store).view()["trial"]["ghost"] == own
    for asked, whose in (({"ghost": "expert"}, "expert"), ({}, "expert"), ({"ghost": "own"}, "own")):
        bench.move(0, "retry", **asked)
        assert bench.view()["trial"]["ghost"]["whose"] == whose


def test_only_a_levels_player_can_retry(store):
    assert trial(store).refusal(0, "retry") == "illegal"
    assert level(store).refusal(None, "retry", host=True) == "forbidden"


def test_a_level_that_runs_out_of_time_opens_nothing(store):
    bench = level(store)
    bench.move(0, "flip")
    bench.until("race").live._runner.clock = bench.state.race_limit - 1
    view = bench.until("over").view(0)
    assert (view["winner"], view["level"]["next"], bench.records) == (None, None, [])
    assert view["seats"][0]["actions"] == [{"type": "retry"}]


def test_pruning_keeps_every_ghost(store):
    slow, fast = finish(level(store), 2), finish(level(store), 1)
    elsewhere = run(trial(store, manor="cottage"), 1)
    plan = plan_pruning(store.database, -1, lambda _, category: SHAKY.best_score(category))
    prune(store.database, plan)
    assert plan.table_ids == [slow.id]
    assert store.log.blob(fast.id, "replay-1")
    assert fast.id in level(store).view()["trial"]["ghost"]["replays"][0]
    assert trial(store, manor="cottage").state.stages == elsewhere.state.stages


def test_a_trial_earns_a_medal_only_in_the_box_that_its_times_are_for(store):
    medals = [run(trial(store, manor=manor), 1).view()["trial"]["medal"] for manor in ("rulebook", "tower")]
    assert medals == ["gold", None]
    assert [each.medal for each in summarise_records(store, "ada").trials] == [None, "gold"]


def test_a_log_of_a_level_with_retries_still_opens():
    state = None
    for event in json.loads((Path(__file__).parents[2] / "fixtures/shaky/events-v3.json").read_text()):
        state = SHAKY.apply(state, event)
    assert (state.fastest(), state.round, state.retried.against_expert) == ((1, 2), 3, True)
    assert len(state.manor.rooms) < len(RULEBOOK.rooms)


def test_a_trial_with_a_skipped_card_has_the_same_medal_at_its_end_and_in_records(store):
    bench = trial(store, game="2").until("race")
    bench.tick(bench.state.race_limit + 1)
    for _ in range(4):
        bench.until("flip").win(0)
    bench.until("over")
    [record] = summarise_records(store, "ada").trials
    assert bench.view()["trial"]["medal"] == record.medal == "bronze"
