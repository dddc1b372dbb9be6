"""Matches on a real server, with players behind proxies that drop and stall."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from websockets.exceptions import ConnectionClosed

from manors.adapters.shaky.wire import unpack_frame
from manors.storage import open_store
from tests.adapters.shaky.bench import StoredBench
from tests.support.client import Visitor
from tests.support.proxy import Proxy
from tests.support.server import running_server

DROPPER, STALLER, STEADY = range(3)
FOLLOWING = {
    "lobby": "mixing",
    "mixing": "passing",
    "passing": "flip",
    "flip": "countdown",
    "countdown": "race",
    "race": "race",
    "won": "adding",
    "adding": "mixing",
    "skipped": "mixing",
    "over": "over",
}


def phase_of(view):
    return view["game"]["phase"] if view["game"] else "lobby"


def answer(line, seat, kind, **more):
    game = line.view["game"]
    return line.move(seat, {"type": kind, "round": game["round"], "phase": game["phase"], **more})


def watch(line, ticks):
    line.frame = b""
    line.until(lambda _: line.frame)
    first = unpack_frame(line.frame).tick
    line.until(lambda _: unpack_frame(line.frame).tick >= first + ticks)
    return unpack_frame(line.frame)


def seat_three(server, urls, stack, **settings):
    visitors = [Visitor(server.url) for _ in urls]
    table = visitors[STEADY].open("shaky", settings=settings, seats=[])
    lines = []
    for visitor, url in zip(visitors, urls, strict=True):
        visitor.join(table["code"])
        lines.append(stack.enter_context(visitor.connect(table["id"], url)))
        assert lines[-1].command("sit")["ok"]
    return table["id"], visitors, lines


def play_ahead(server, table_id, host, line, play):
    """Write rounds into a paused table's log, to spare the wait. A new connection has the server read it."""
    assert line.move(STEADY, {"type": "pause"})["ok"]
    with closing(open_store(server.data_dir)) as store:
        bench = StoredBench(store, table_id)
        bench.move(STEADY, "resume")
        play(bench)
        if bench.state.phase != "over":
            bench.move(STEADY, "pause")
    with host.connect(table_id) as fresh:
        fresh.move(STEADY, {"type": "resume"})


def survive(server, phase):
    """Through `phase`, one player's line is cut, and another's carries nothing."""
    is_late = phase in ("won", "adding", "skipped", "over")
    with ExitStack() as stack:
        dropping, stalling = (stack.enter_context(Proxy(server.url)) for _ in range(2))
        settings = {"game": "1" if is_late else "2", "points": 1 if phase == "over" else 5}
        table_id, visitors, lines = seat_three(
            server, [dropping.url, stalling.url, server.url], stack, **settings
        )
        steady = lines[STEADY]
        if phase != "lobby":
            assert steady.command("start")["ok"]
        if is_late:  # The dropper is to the right of seat 1, and so picks its object.
            ahead = (
                (lambda bench: bench.until(phase))
                if phase == "skipped"
                else lambda bench: bench.win(1).until(phase)
            )
            play_ahead(server, table_id, visitors[STEADY], steady, ahead)
        if phase in ("countdown", "race"):
            lines[DROPPER].until(lambda view: phase_of(view) == "flip")
            answer(lines[DROPPER], DROPPER, "flip")
        steady.until(lambda view: phase_of(view) == phase)

        dropping.drop()
        stalling.stall()
        if phase == "lobby":
            assert steady.command("start")["ok"]
        frame = watch(steady, 30)
        if phase == "race":
            assert answer(steady, STEADY, "call", tick=frame.tick)["ok"]
        steady.until(lambda view: phase_of(view) == FOLLOWING[phase] and not view["game"]["paused"])
        assert not steady.until(lambda view: not view["table"]["seats"][DROPPER]["here"])["game"]["paused"]

        stalling.resume()
        seq = steady.view["seq"]
        back = stack.enter_context(visitors[DROPPER].connect(table_id, dropping.url))
        assert (back.view["you"]["seats"], back.view["seq"] >= seq) == ([DROPPER], True)
        try:
            caught_up = lines[STALLER].until(lambda view: view["seq"] >= seq)
        except ConnectionClosed:  # The server gives a silent line up after ten seconds.
            caught_up = stack.enter_context(visitors[STALLER].connect(table_id, stalling.url)).view
        assert (caught_up["you"]["seats"], caught_up["seq"] >= seq) == ([STALLER], True)
        if phase == "flip":
            assert_nothing_hidden_was_sent(server, table_id, [*lines, back])


def assert_nothing_hidden_was_sent(server, table_id, lines):
    lines[STEADY].until(lambda view: phase_of(view) == "race")
    with closing(open_store(server.data_dir)) as store:
        head, events = store.log.read(table_id)
    flipped, *pile = next(event.body["pile"] for event in events if event.body["type"] == "dealt")
    for message in (message for line in lines for message in line.heard):
        text = json.dumps(message)
        is_racing = message["type"] == "view" and phase_of(message) == "race"
        assert (json.dumps(flipped["objects"]) in text) == is_racing
        assert not any(json.dumps(card["objects"]) in text for card in pile)
        assert text.count('"room"') <= 1 + is_racing
        assert head.secret.hex() not in text
        assert base64.b64encode(head.secret).decode() not in text


@pytest.mark.slow
def test_a_match_goes_on_through_a_dropped_and_a_stalled_connection_in_every_phase(server):
    with ThreadPoolExecutor(len(FOLLOWING)) as pool:  # Side by side, since each is mostly waiting.
        for trial in [pool.submit(survive, server, phase) for phase in FOLLOWING]:
            trial.result()


@pytest.mark.slow
def test_after_kill_9_a_match_resumes_with_its_points_pile_and_objects(tmp_path):
    with running_server(tmp_path) as server, closing(open_store(tmp_path)) as store:
        host = Visitor(server.url)
        table_id = host.open("shaky", seats=[{}, {}], start=True)["id"]
        before = StoredBench(store, table_id).win(1).until("mixing").view()
        with host.connect(table_id) as line:
            line.until(lambda view: phase_of(view) == "flip")
            assert answer(line, 1, "flip")["ok"]
            line.until(lambda view: phase_of(view) == "race")
            server.kill()
        server.start()
        with host.connect(table_id) as line:
            after = line.until(lambda view: phase_of(view) == "mixing")["game"]
        assert [after[key] for key in ("round", "pile", "replays")] == [2, before["pile"], before["replays"]]
        assert [(seat["points"], seat["objects"]) for seat in after["seats"]] == [
            (seat["points"], seat["objects"]) for seat in before["seats"]
        ]
