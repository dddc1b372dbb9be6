"""A seat's help, and a seat that changes hands."""

import json
from pathlib import Path

import pytest

from manors.shaky.events import Help
from manors.tables.adapter import Refused, Seat
from tests.adapters.shaky.bench import SHAKY, Bench
from tests.adapters.shaky.test_trial import run, trial

CHILD = Seat("Ada", options={"auto_call": True, "lead": True})


def win_without_a_call(bench, seat):
    bench.until("race").tick(5)
    bench.solve(seat)
    return bench.until("won")


def test_a_child_whose_done_is_called_for_them_is_offered_no_call_and_loses_nothing_by_one():
    bench = win_without_a_call(Bench([CHILD, Seat("Bo")]), 0).until("race")
    bench.tick(5)
    assert bench.view(0)["seats"][0]["actions"] == [{"type": "pause"}]
    assert bench.refusal(0, "call", tick=bench.frame().tick) == "stale"
    assert (bench.state.points(0), bench.view(0)["seats"][0]["wrong"]) == (1, None)


def test_whoever_takes_a_seat_gets_its_cards_but_not_its_help_or_its_earlier_rounds():
    bench = win_without_a_call(Bench([CHILD, Seat("Bo")], points=3), 0)
    view = bench.hand_over(0, "Cy").view()
    assert [view["seats"][0][key] for key in ("points", "help", "since")] == [1, [], 2]
    bench.win(0).hand_over(0, "Di").win(0)
    bench.load()
    assert [each["name"] for each in bench.view()["replays"]] == ["Ada", "Cy", "Di"]
    record = next(record for record in bench.records if record.seat == 0)
    assert (record.score, record.detail["since"], record.detail["rounds"]) == (1, 3, [3])


def test_help_ends_at_once_when_a_seat_is_taken_in_mid_race():
    bench = Bench([CHILD, Seat("Bo")]).until("race").hand_over(0, "Cy")
    bench.solve(0)
    bench.steer(1, x=1000)
    bench.tick(30)
    assert bench.state.phase == "race"
    assert bench.frame().boxes[1].tilt[0] > 0.9


def test_a_trial_that_has_changed_hands_sets_no_record(store):
    assert run(trial(store).hand_over(0, "Cy"), 1).records == []


def test_the_host_can_give_help_in_mid_race_but_not_in_a_trial(store):
    bench = Bench().until("race")
    bench.commit(SHAKY.options_changed(bench.state, 1, {"auto_call": True}))
    assert win_without_a_call(bench, 1).state.points(1) == 1
    with pytest.raises(Refused, match="during a match"):
        SHAKY.options_changed(trial(store).state, 0, {"ignore_strays": True})


def test_a_log_with_a_handover_still_opens():
    state = None
    for event in json.loads((Path(__file__).parents[2] / "fixtures/shaky/events-v2.json").read_text()):
        state = SHAKY.apply(state, event)
    assert (state.held_since(0), state.points(0), state.own_points(0)) == (2, 1, 0)
    assert [player.help for player in state.players] == [(), (Help.MARKED,)]
