"""The tables run a game that they have never heard of, with no socket and no server."""

import asyncio

import pytest

from manors.tables import presence
from manors.tables.adapter import Refused
from manors.tables.history import read_history
from manors.tables.listing import summary_text
from tests.tables.harness import GAMES, running

pytestmark = pytest.mark.anyio


async def test_two_players_meet_play_and_set_a_record(node, store):
    ann = await node.open(settings={"sticks": 3})
    ben = await node.admit("ben", "Ben")
    assert await ben.send("ready", seat=1) == "ok"
    assert await ann.send("start") == "ok"
    assert [summary_text(GAMES["nim"], each.summary) for each in store.log.unfinished("ben")] == ["3 left"]
    assert await ann.take(1, 3) == "ok"
    assert await ben.take(2, 2, seat=1) == "ok"
    assert ben.view["table"]["status"] == "over"
    assert store.records.best("ben", "nim", "wins").score == 1
    assert store.records.best("ann", "nim", "wins") is None
    assert store.log.unfinished("ben") == []


async def test_a_game_comes_back_from_its_log(store):
    async with running(store) as before:
        ann = await before.open(start=True)
        await ann.take(2, 5, id="first")
    assert await ann.until_closed() == "reconnect"
    async with running(store) as after:
        ann = await after.enter("ann", before.head.id)
        assert ann.view["game"]["left"] == 3
        assert await ann.take(2, 5, id="first") == "ok"  # Sent again, as after a lost answer.
        assert ann.view["game"]["left"] == 3


async def test_two_moves_on_one_state_make_one_move(node):
    first = await node.open(start=True)
    second = await node.enter("ann")
    assert sorted(await asyncio.gather(first.take(1, 5), second.take(1, 5))) == ["ok", "stale"]
    assert second.view["game"]["left"] == 4


@pytest.mark.parametrize(
    "raw",
    [
        "",
        "[]",
        "[" * 2000,
        '{"type": "dance", "id": "a"}',
        '{"type": "move", "seat": 0, "move": {}}',
        '{"type": "move", "id": "a", "seat": true, "move": {"take": 1, "left": 5}}',
        '{"type": "move", "id": "a", "seat": 0, "move": {"take": 3, "left": 5}}',
        '{"type": "move", "id": "a", "seat": 0, "move": {"take": NaN, "left": 5}}',
        '{"type": "move", "id": "a", "seat": 0, "move": {"take": 1e999, "left": 5}}',
        '{"type": "rename", "id": "a", "seat": 0, "name": "\\ud800"}',
        '{"type": "rename", "id": "a", "seat": 0, "name": "a\\u0000b"}',
        '{"type": "rename", "id": "a", "seat": 0, "name": " \\u200b "}',
    ],
)
async def test_a_malformed_message_gets_a_reason_and_changes_nothing(node, store, raw):
    ann = await node.open(start=True)
    assert await ann.send_text(raw) == "malformed"
    assert store.log.head(node.head.id, "ann").last_seq == ann.view["seq"] == 3


async def test_no_one_acts_for_another_seat_or_for_the_host(node):
    ann = await node.open()
    ben = await node.admit("ben", "Ben")
    for kind, fields in [
        ("start", {}),
        ("configure", {"settings": {}}),
        ("add_bot", {"level": "idle"}),
        ("remove", {"seat": 0}),
        ("stand", {"seat": 0}),
        ("ready", {"seat": 0}),
        ("rename", {"seat": 0, "name": "Mud"}),
        ("seat_options", {"seat": 1, "options": {}}),
    ]:
        assert await ben.send(kind, **fields) == "forbidden", kind
    await ann.send("start")
    assert await ben.take(1, 5, seat=0) == "forbidden"
    assert await ben.send_text(b"\x00tilt") == "forbidden"


async def test_a_stranger_cannot_open_a_table(node, store):
    await node.open()
    with pytest.raises(Refused, match="no such table"):
        await node.enter("eve")
    with pytest.raises(Refused, match="no such table"):
        read_history(store, GAMES, node.head.id, "eve")


async def test_a_full_table_refuses_a_seat_but_not_a_spectator(node):
    ann = await node.open(seats=[{"name": "Ann"}, {"name": "Ann"}, {"bot": "idle"}])
    ben = await node.admit("ben")
    assert ann.names[:2] == ["Ann", "Ann 2"]
    assert await ben.send("sit") == "full"
    assert await ann.send("add_bot", level="idle") == "full"
    assert ben.view["table"]["spectators"] == 1


async def test_seats_close_up_when_the_host_removes_someone_in_the_lobby(node):
    ann = await node.open()
    ben, cy = await node.admit("ben", "Ben"), await node.admit("cy", "Cy")
    await ann.send("remove", seat=1)
    assert await ben.until_closed() == "removed"
    assert (await cy.until(lambda view: len(view["table"]["seats"]) == 2))["you"]["seats"] == [1]
    with pytest.raises(Refused):
        await node.enter("ben")


async def test_a_leavers_cookie_does_not_work_for_the_seats_next_player(node):
    ann = await node.open()
    ben = await node.admit("ben", "Ben")
    await ann.send("start")
    await ann.take(1, 5)
    await ben.send("stand", seat=1)
    assert ben.view["table"]["seats"][1]["vacant"]
    cy = await node.admit("cy", "Cy")
    assert await ben.take(1, 4, seat=1) == "forbidden"
    assert await cy.take(1, 4, seat=1) == "ok"


async def test_the_hosts_role_moves_on_and_comes_back(node, monkeypatch):
    monkeypatch.setattr(presence, "HOST_GRACE_SECONDS", 0.05)
    ann = await node.open()
    ben = await node.admit("ben", "Ben")
    ann.connection.close()
    view = await ben.until(lambda view: view["you"]["host"])
    assert not view["table"]["seats"][0]["here"]
    assert (await node.enter("ann")).view["you"] == {"seats": [0], "host": True}
    await ben.until(lambda view: not view["you"]["host"])


async def test_a_deadline_moves_the_game_on(node):
    ann = await node.open(settings={"sticks": 3, "seconds": 0.01}, start=True)
    assert (await ann.until(lambda view: view["table"]["status"] == "over"))["game"]["left"] == 0


async def test_playing_again_keeps_the_code_the_seats_and_the_spectators(node, store):
    ann = await node.open(settings={"sticks": 1}, seats=[{"name": "Ann"}, {"bot": "idle"}])
    await node.admit("ben")
    assert await ann.send("again") == "illegal"
    await ann.send("start")
    await ann.take(1, 1)
    await ann.send("again")
    sequel = ann.view["table"]["next"]
    await ann.send("again")
    assert ann.view["table"]["next"] == sequel == store.log.find(node.head.code)
    ben = await node.enter("ben", sequel)
    assert (ben.names, ben.view["table"]["status"]) == (ann.names, "lobby")


async def test_an_idle_table_leaves_memory_with_its_task_and_comes_back(store):
    async with running(store, idle_seconds=0) as node:
        ann = await node.open(start=True)
        await ann.take(1, 5)
        table = node.tables.loaded[node.head.id]
        ann.connection.close()
        await asyncio.wait_for(table.task, 30)
        assert node.tables.loaded == {}
        assert (await node.enter("ann")).view["game"]["left"] == 4


async def test_a_client_that_reads_nothing_is_dropped_and_holds_nobody_up(store):
    async with running(store, messages_per_second=1000) as node:
        ann = await node.open(settings={"sticks": 300}, start=True)
        asleep = await node.enter("ann")
        for left in range(300, 0, -1):
            assert await ann.take(1, left) == "ok"
        assert await asleep.until_closed() == "reconnect"


async def test_a_remote_client_that_takes_nothing_for_fifteen_seconds_is_dropped(node):
    await node.open()
    asleep = await node.enter("ann", address="192.0.2.1")
    for _ in range(31):
        asleep.connection.beat()
    assert await asleep.until_closed() == "reconnect"


async def test_a_flood_of_nonsense_ends_the_connection(node):
    ann = await node.open()
    while not ann.connection.closed.is_set():
        assert await ann.send_text("nonsense") == "malformed"
    assert await ann.until_closed() == "malformed"


async def test_a_deleted_players_seat_falls_vacant(node, store):
    ann = await node.open()
    await node.admit("ben", "Ben")
    await ann.send("start")
    store.players.delete("ben")
    node.tables.disconnect("ben")
    assert (await ann.until(lambda view: view["table"]["seats"][-1]["vacant"]))["table"][
        "status"
    ] == "playing"


async def test_only_the_newest_frame_waits(node):
    ann = await node.open()
    ann.connection.send_frame(b"old")
    ann.connection.send_frame(b"new")
    assert await ann.connection.next() == b"new"
