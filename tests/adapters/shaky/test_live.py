import gc
import struct
import weakref
from concurrent.futures import Future

import numpy as np
import pytest

from manors.adapters.shaky.wire import BoxPacker, pack_frame, unpack_frame
from manors.shaky.box import Box
from manors.shaky.objects import FULL_SET
from manors.tables.adapter import Refused, Seat
from manors.workers import Workers
from tests.adapters.shaky.bench import SHAKY, Bench


def test_a_frame_is_laid_out_as_the_protocol_says():
    box = Box(["meeple", "eye", "chest", "chest"])
    box.arrange([[10, 20, 0], [270.5, 130, np.pi / 2], [50, 50, -np.pi / 2], [70, 90, 200.5 * np.pi]])
    box.tilt, box.shake = (0.5, -0.25), 0.75
    data = pack_frame(7, 100_000, 12, [BoxPacker(3, box).pack(513, moving=True)])
    assert struct.unpack("<BBHIH", data[:10]) == (1, 1, 7, 100_000, 12)
    assert struct.unpack("<HHHhhh", data[10:22]) == (3, 0b0110_0000_1001, 513, 500, -250, 750)
    expected = (1000, 2000, 0, 27050, 13000, 16384, 5000, 5000, -16384, 7000, 9000, 16384)
    assert struct.unpack("<12h", data[22:]) == pytest.approx(expected, abs=1)
    assert unpack_frame(data).boxes[3].kinds == box.kinds


def test_each_seat_in_the_lobby_has_a_box_to_practise_in():
    bench = Bench(0, start=False)
    bench.tick()
    assert bench.frame().boxes == {}
    bench.change(seats=[Seat("Ada"), Seat("Bo")])
    bench.steer(1, x=1000)
    bench.tick(20)
    frame = bench.frame()
    assert (frame.step, frame.boxes[1].kinds) == (0, FULL_SET)
    assert (frame.boxes[0].tilt, frame.boxes[1].tilt) == ((0, 0), (1, 0))
    bench.change(seats=[Seat("Ada")])
    bench.tick(60)
    assert bench.frame().boxes.keys() == {0}


def test_the_next_frame_shows_an_input_and_its_number():
    bench = Bench().until("race")
    bench.steer(1, x=-32768, y=0, shake=32767, number=65535)
    bench.tick()
    box = bench.frame(1).boxes[1]
    assert (box.input_number, box.tilt[0] < 0, box.shake) == (65535, True, 1)


@pytest.mark.parametrize("size", [0, 7, 9])
def test_an_input_of_the_wrong_size_is_refused(size):
    with pytest.raises(Refused, match="8 bytes"):
        Bench().live.steer(0, bytes(size))


def test_a_silent_seats_box_goes_level():
    bench = Bench().until("race")
    bench.steer(0, x=1000, shake=1000)
    bench.tick(29)
    assert bench.frame().boxes[0].tilt == (1, 0)
    bench.tick(13)
    assert bench.frame().boxes[0][-2:] == ((0, 0), 0)


def shown(bench, *seats):
    frames = []
    bench.frame()
    for _ in range(30):
        bench.tick()
        frames.append(bench.live.frame(frozenset(seats)))
    return frames


def test_a_seat_gets_its_box_on_every_tick_and_its_rivals_ten_times_a_second():
    boxes = [tuple(unpack_frame(frame).boxes) for frame in shown(Bench(3).until("race"), 1)]
    assert (boxes.count((1,)), boxes.count((0, 1, 2))) == (20, 10)


def test_a_spectator_gets_every_box_on_every_tick():
    assert {tuple(unpack_frame(frame).boxes) for frame in shown(Bench(3).until("race"))} == {(0, 1, 2)}


def test_while_mixing_in_game_1_a_seat_gets_the_box_in_its_hands():
    bench = Bench(3)
    bench.steer(0, number=9)
    own = [frame.boxes for frame in map(unpack_frame, shown(bench, 0)) if len(frame.boxes) == 1]
    assert {(*boxes, boxes[2].input_number) for boxes in own} == {(2, 9)}


def test_rivals_still_show_when_the_server_catches_up_several_ticks_at_once():
    bench = Bench(3)
    for _ in range(10):
        bench.tick(4)
        assert len(bench.frame(0).boxes) == 3


def test_even_eight_full_boxes_cost_a_seat_under_10_kb_a_second():
    assert sum(len(frame) + 4 for frame in shown(Bench(8, game="2"), 0)) < 9000


def test_a_call_names_the_frame_that_the_player_saw():
    bench = Bench().until("race")
    bench.tick(30)
    too_soon = bench.frame().tick
    bench.solve(0)
    bench.solve(1)
    bench.tick(3)
    bench.move(1, "call", tick=too_soon)
    bench.move(0, "call", tick=too_soon + 1)
    assert [(bool(seat["wrong"]), seat["called"]) for seat in bench.view()["seats"]] == [
        (False, True),
        (True, False),
    ]
    result = bench.until("won").view()["result"]
    assert result == {"winner": 0, "checker": 1, "seconds": round(31 / 30, 2), "tie": False}


def test_a_call_on_the_countdowns_last_frame_costs_nothing():
    bench = Bench().until("race")
    last = bench.frame().tick
    bench.tick(3)
    assert bench.refusal(0, "call", tick=last) == "stale"


def test_a_call_is_judged_as_it_arrived_however_long_the_database_takes():
    bench = Bench().until("race")
    bench.solve(0)
    call = bench.witness(0, "call", tick=bench.frame().tick)
    for _ in range(200):
        bench.steer(0, x=1000, y=1000, shake=1000)
        bench.tick()
    bench.settle(call)
    assert bench.until("won").state.result.frame == 1


def test_any_player_can_pause_which_hides_the_boxes():
    bench = Bench().until("race")
    bench.move(1, "pause", round=99, phase="mixing")
    frames = [unpack_frame(frame) for frame in shown(bench) + shown(bench, 0) if frame]
    assert {(frame.clock, len(frame.boxes)) for frame in frames} == {(0, 0)}
    assert bench.view(0)["paused"] == {"by": 1}
    assert bench.view(0)["seats"][0]["actions"] == [{"type": "resume"}]
    bench.move(0, "resume")
    bench.tick()
    assert len(bench.frame().boxes) == 2


def test_a_table_with_no_human_left_pauses_itself_and_goes_on_when_one_returns():
    bench = Bench([Seat("Ada"), Seat("Bo"), Seat("Bot", "easy")])
    bench.away(0)
    bench.tick(40)
    assert not bench.state.paused
    bench.away(0, 1)
    bench.tick(40)
    assert bench.view()["paused"] == {"by": None}
    bench.away(1)
    bench.tick()
    assert not bench.state.paused


def test_a_host_without_a_seat_can_resume_a_deserted_table():
    bench = Bench([Seat("Ada"), Seat("Bot", "easy")])
    bench.away(0)
    bench.tick(40)
    assert bench.state.paused
    bench.move(None, "resume", host=True)
    bench.tick(40)
    assert not bench.state.paused


def test_a_players_own_pause_outlasts_their_leaving_and_coming_back():
    bench = Bench(1)
    bench.move(0, "pause")
    bench.away(0)
    bench.tick(40)
    bench.away()
    bench.tick(40)
    assert bench.state.paused


def test_a_table_of_bots_plays_for_its_spectators():
    assert not Bench([Seat("Bot", "easy")]).until("race").state.paused


def test_what_someone_who_dropped_out_would_have_to_do_happens_by_its_time_out():
    bench = Bench()
    bench.away(0)  # The first to flip, and the one to pick for seat 1.
    assert bench.win(1).until("adding").view()["picker"] == 0
    assert bench.until("mixing").view()["added"]["seat"] == 1
    assert bench.frame().boxes.keys() == {0, 1}


@pytest.mark.parametrize("phase", ["mixing", "flip", "countdown", "race"])
def test_after_a_crash_a_match_keeps_its_points_pile_and_objects_and_repeats_the_round(phase):
    bench = Bench().win(1).until("mixing")
    before = bench.state
    bench.until(phase).load()
    bench.tick()
    assert (bench.state.round, bench.state.phase) == (2, "mixing")
    assert (bench.state.pile, bench.state.players) == (before.pile, before.players)
    assert [len(box.kinds) for box in bench.frame().boxes.values()] == [5, 6]
    assert bench.win(0).view()["replays"][1]["winner"] == 0


@pytest.mark.parametrize("phase", ["won", "adding"])
def test_after_a_crash_a_finished_race_is_not_run_again(phase):
    bench = Bench().win(1).until(phase)
    bench.load()
    assert (bench.until("mixing").state.round, bench.state.points(1)) == (2, 1)


def test_an_expert_plans_in_another_process(monkeypatch):
    questions, submit = [], Workers.submit
    monkeypatch.setattr(Workers, "submit", lambda *asked: questions.append(submit(*asked)) or questions[-1])
    try:
        Bench([Seat("Bot", "expert")]).until("race").tick(45)
        assert questions[0].result(timeout=120)
    finally:
        SHAKY.close()


def test_the_clock_never_waits_for_a_planner(monkeypatch):
    monkeypatch.setattr(Workers, "submit", lambda *_: Future())
    bench = Bench([Seat("Bot", "expert")], game="2").until("race")
    before = bench.frame().boxes[0].poses
    bench.tick(90)
    assert (bench.frame().clock, np.array_equal(bench.frame().boxes[0].poses, before)) == (90, False)


def test_a_closed_table_frees_its_boxes_without_the_garbage_collector():
    live = Bench([Seat("Ada"), Seat("Bot", bot="normal")]).live
    live.tick()
    spaces = [weakref.ref(box._bodies.space) for box in live._runner.boxes]
    gc.disable()
    try:
        live.close()
        assert [space() for space in spaces] == [None, None]
    finally:
        gc.enable()
