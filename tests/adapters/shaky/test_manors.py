import random

import pytest

from manors.adapters.shaky.records_summary import summarise_records
from manors.adapters.shaky.replay import replay_view
from manors.adapters.shaky.saved_manors import MANORS
from manors.shaky import course
from manors.shaky.built_in import BUILT_IN, built_in_manor
from manors.shaky.cards import Variant
from manors.shaky.manor import RULEBOOK, Manor
from manors.tables.adapter import Refused
from manors.tables.history import read_history
from manors.tables.limits import Limits
from tests.adapters.shaky.bench import GAMES, SHAKY, Bench
from tests.adapters.shaky.test_trial import run, trial

LODGE = {"name": "The Lodge", "rooms": [["Kitchen", "Library", "Gallery"], ["Cellar", "", "Attic"]]}


@pytest.mark.parametrize("mode", ["match", "trial", "practice"])
def test_a_table_is_played_in_the_manor_that_was_asked_for(store, mode):
    bench = trial(store, mode=mode, manor=LODGE)
    assert bench.state.manor == bench.live._runner.boxes[0].manor == Manor(**LODGE)
    plan = SHAKY.public_settings(bench.context.settings)["plan"]
    assert (plan["name"], len(plan["rooms"])) == ("The Lodge", 5)


def test_the_lobbys_boxes_follow_the_hosts_choice():
    bench = Bench(start=False)
    bench.change(settings=SHAKY.prepare({"manor": "tower"}, None, None))
    assert {box.manor for box in bench.live._runner.boxes} == {built_in_manor("tower")}


def test_a_table_and_its_replays_outlive_a_saved_manor(store):
    saved = MANORS.add(store, "ada", Manor(**LODGE), Limits())
    with pytest.raises(Refused) as strangers:
        trial(store, "bo", manor=saved)
    assert strangers.value.code == "missing"
    bench = trial(store, mode="match", manor=saved).win(0)
    MANORS.delete(store, "ada", saved)
    replay = replay_view(read_history(store, GAMES, bench.id, "ada"), 1, bench.blobs["replay-1"])
    assert [room["name"] for room in replay["plan"]["rooms"]][2] == "Gallery"
    again = SHAKY.prepare_again({"manor": saved}, bench.context.settings, "ada", store)
    assert again["manor_copy"] == replay["manor"] == Manor(**LODGE).to_json()


def test_a_faulty_manor_is_refused_with_its_fault():
    with pytest.raises(Refused, match="Attic"):
        Bench(manor=LODGE | {"shut": [["Gallery", "Attic"]]})


def test_records_are_kept_apart_by_a_manors_content_and_not_by_its_name(store):
    best = run(trial(store, manor=LODGE), 1)
    renamed = trial(store, manor=LODGE | {"name": "Home"})
    assert (renamed.view()["trial"]["best"], renamed.state.stages) == (5, best.state.stages)
    for other in (LODGE | {"ice": ["Attic"]}, "rulebook"):
        assert trial(store, manor=other).view()["trial"]["best"] is None
    summary = summarise_records(store, "ada")
    assert (summary.bests["1"], [each.other_manor for each in summary.bests_elsewhere]) == (
        None,
        ["The Lodge"],
    )


def test_lessons_and_daily_sets_stay_in_the_rulebooks_box(store):
    for asked in ({"mode": "tutorial"}, {"daily": True}):
        bench = trial(store, manor="tower", **asked)
        assert bench.state.manor == RULEBOOK
        assert SHAKY.public_settings(bench.context.settings)["manor"] == "rulebook"


def test_the_settings_of_a_view_can_be_sent_back():
    kept = SHAKY.prepare({"manor": LODGE}, None, None)
    assert SHAKY.prepare(SHAKY.public_settings(kept), None, None) == kept


def test_the_settings_of_the_last_release_mean_the_rulebooks_box():
    kept = {"game": "2", "mode": "match", "points": 5, "daily": False, "ghost": True}
    assert SHAKY.public_settings(kept) == SHAKY.public_settings(SHAKY.prepare(kept, None, None))


@pytest.mark.parametrize("manor", [*map(built_in_manor, BUILT_IN)], ids=BUILT_IN)
def test_a_trial_in_any_manor_moves_on_to_another_room_with_each_card(manor):
    rooms = [stage.challenge.room for stage in course.trial(Variant.TWO, random.Random(1), manor).stages]
    assert len(set(rooms)) == min(5, len(manor.rooms))
    assert rooms[3] != rooms[4]
