"""The tables run a game that they have never heard of, with no socket and no server."""

import asyncio
import itertools
import json
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from manors.storage import Unavailable
from manors.tables import presence
from manors.tables.game import Refused
from manors.tables.history import read_history
from manors.tables.limits import Limits
from manors.tables.protocol import TableRequest
from manors.tables.registry import Tables
from tests.support.nim import Nim

GAMES = {"nim": Nim()}
IDS = itertools.count()

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


class Guest:
    def __init__(self, connection):
        self.connection = connection
        self.view = self.closed = None

    async def hear(self):
        message = await asyncio.wait_for(self.connection.next_message(), 30)
        if message["type"] == "view":
            self.view = message
        if message["type"] == "closed":
            self.closed = message["code"]
        return message

    async def until(self, condition):
        while not (self.view and condition(self.view)):
            await self.hear()
        return self.view

    async def until_closed(self):
        while not self.closed:
            await self.hear()
        return self.closed

    async def send_text(self, raw):
        self.connection.receive(raw)
        while (message := await self.hear())["type"] != "result":
            pass
        return message.get("code", "ok")

    async def send(self, kind, **fields):
        return await self.send_text(json.dumps({"type": kind, "id": str(next(IDS)), **fields}))

    async def take(self, sticks, left, seat=0, **fields):
        return await self.send("move", seat=seat, move={"take": sticks, "left": left}, **fields)

    @property
    def names(self):
        return [seat["name"] for seat in self.view["table"]["seats"]]


class House:
    def __init__(self, store, tables):
        self.store, self.tables = store, tables

    async def open(self, player="ann", **request):
        request.setdefault("seats", [{"name": "Ann"}])
        self.head = await self.tables.open(player, TableRequest.model_validate({"game": "nim", **request}))
        return await self.enter(player)

    async def enter(self, player, table_id=None, address=""):
        guest = Guest(await self.tables.connect(table_id or self.head.id, player, address))
        await guest.until(bool)
        return guest

    async def admit(self, player, name=None):
        self.store.log.admit(self.head.id, player)
        guest = await self.enter(player)
        if name:
            assert await guest.send("sit", name=name) == "ok"
        return guest


@asynccontextmanager
async def running(store, **limits):
    async with Tables(store, GAMES, Limits(**limits)) as tables:
        yield House(store, tables)


@pytest.fixture
async def house(store):
    async with running(store) as house:
        yield house


async def test_two_players_meet_play_and_set_a_record(house, store):
    ann = await house.open(settings={"sticks": 3})
    ben = await house.admit("ben", "Ben")
    assert await ben.send("ready", seat=1) == "ok"
    assert await ann.send("start") == "ok"
    assert [listed.summary for listed in store.log.unfinished("ben")] == ["3 left"]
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


async def test_two_moves_on_one_state_make_one_move(house):
    first = await house.open(start=True)
    second = await house.enter("ann")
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
async def test_a_malformed_message_gets_a_reason_and_changes_nothing(house, store, raw):
    ann = await house.open(start=True)
    assert await ann.send_text(raw) == "malformed"
    assert store.log.head(house.head.id, "ann").last_seq == ann.view["seq"] == 3


async def test_no_one_acts_for_another_seat_or_for_the_host(house):
    ann = await house.open()
    ben = await house.admit("ben", "Ben")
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


async def test_a_stranger_cannot_open_a_table(house, store):
    await house.open()
    with pytest.raises(Refused, match="no such table"):
        await house.enter("eve")
    with pytest.raises(Refused, match="no such table"):
        read_history(store, GAMES, house.head.id, "eve")


async def test_a_full_table_refuses_a_seat_but_not_a_spectator(house):
    ann = await house.open(seats=[{"name": "Ann"}, {"name": "Ann"}, {"bot": "idle"}])
    ben = await house.admit("ben")
    assert ann.names[:2] == ["Ann", "Ann 2"]
    assert await ben.send("sit") == "full"
    assert await ann.send("add_bot", level="idle") == "full"
    assert ben.view["table"]["spectators"] == 1


async def test_seats_close_up_when_the_host_removes_someone_in_the_lobby(house):
    ann = await house.open()
    ben, cy = await house.admit("ben", "Ben"), await house.admit("cy", "Cy")
    await ann.send("remove", seat=1)
    assert await ben.until_closed() == "removed"
    assert (await cy.until(lambda view: len(view["table"]["seats"]) == 2))["you"]["seats"] == [1]
    with pytest.raises(Refused):
        await house.enter("ben")


async def test_a_leavers_cookie_does_not_work_for_the_seats_next_player(house):
    ann = await house.open()
    ben = await house.admit("ben", "Ben")
    await ann.send("start")
    await ann.take(1, 5)
    await ben.send("stand", seat=1)
    assert ben.view["table"]["seats"][1]["vacant"]
    cy = await house.admit("cy", "Cy")
    assert await ben.take(1, 4, seat=1) == "forbidden"
    assert await cy.take(1, 4, seat=1) == "ok"


async def test_the_hosts_role_moves_on_and_comes_back(house, monkeypatch):
    monkeypatch.setattr(presence, "HOST_GRACE_SECONDS", 0.05)
    ann = await house.open()
    ben = await house.admit("ben", "Ben")
    ann.connection.close()
    view = await ben.until(lambda view: view["you"]["host"])
    assert not view["table"]["seats"][0]["here"]
    assert (await house.enter("ann")).view["you"] == {"seats": [0], "host": True}
    await ben.until(lambda view: not view["you"]["host"])


async def test_a_deadline_moves_the_game_on(house):
    ann = await house.open(settings={"sticks": 3, "seconds": 0.01}, start=True)
    assert (await ann.until(lambda view: view["table"]["status"] == "over"))["game"]["left"] == 0


async def test_playing_again_keeps_the_code_the_seats_and_the_spectators(house, store):
    ann = await house.open(settings={"sticks": 1}, seats=[{"name": "Ann"}, {"bot": "idle"}])
    await house.admit("ben")
    assert await ann.send("again") == "illegal"
    await ann.send("start")
    await ann.take(1, 1)
    await ann.send("again")
    sequel = ann.view["table"]["next"]
    await ann.send("again")
    assert ann.view["table"]["next"] == sequel == store.log.find(house.head.code)
    ben = await house.enter("ben", sequel)
    assert (ben.names, ben.view["table"]["status"]) == (ann.names, "lobby")


async def test_a_conflict_reloads_the_table(house, store):
    in_browser = await house.open(start=True)
    async with running(store) as terminal:
        await (await terminal.enter("ann", house.head.id)).take(2, 5)
    assert await in_browser.take(1, 5) == "stale"
    assert in_browser.view["game"]["left"] == 3
    assert await in_browser.take(1, 3) == "ok"


async def test_a_write_that_failed_after_it_went_through_is_not_made_twice(house, store, monkeypatch):
    ann = await house.open(start=True)
    append = store.log.append

    def lose_the_answer(*arguments):
        append(*arguments)
        raise Unavailable("the connection is lost")

    with monkeypatch.context() as patch:
        patch.setattr(store.log, "append", lose_the_answer)
        assert await ann.take(1, 5, id="once") == "unavailable"
    assert await ann.take(1, 5, id="once") == "ok"
    assert ann.view["game"]["left"] == 4


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET body = '{' WHERE seq = 3 AND table_id = :id",
        "UPDATE events SET body = '[]' WHERE seq = 3 AND table_id = :id",
        "UPDATE events SET version = 99 WHERE seq = 3 AND table_id = :id",
        "DELETE FROM events WHERE seq = 2 AND table_id = :id",
    ],
)
async def test_one_damaged_game_fails_alone(house, store, damage):
    broken = await house.tables.open("ann", TableRequest(game="nim", start=True))
    with store.database.writing() as connection:
        connection.execute(text(damage), {"id": broken.id})
    with pytest.raises(Refused) as refusal:
        await house.enter("ann", broken.id)
    assert refusal.value.code == "damaged"
    assert await (await house.open(start=True)).take(1, 5) == "ok"


async def test_an_idle_table_leaves_memory_with_its_task_and_comes_back(store):
    async with running(store, idle_seconds=0) as house:
        ann = await house.open(start=True)
        await ann.take(1, 5)
        table = house.tables.loaded[house.head.id]
        ann.connection.close()
        await asyncio.wait_for(table.task, 30)
        assert house.tables.loaded == {}
        assert (await house.enter("ann")).view["game"]["left"] == 4


async def test_a_client_that_reads_nothing_is_dropped_and_holds_nobody_up(store):
    async with running(store, messages_per_second=1000) as house:
        ann = await house.open(settings={"sticks": 300}, start=True)
        asleep = await house.enter("ann")
        for left in range(300, 0, -1):
            assert await ann.take(1, left) == "ok"
        assert await asleep.until_closed() == "reconnect"


async def test_a_remote_client_that_takes_nothing_for_fifteen_seconds_is_dropped(house):
    await house.open()
    asleep = await house.enter("ann", address="192.0.2.1")
    for _ in range(31):
        asleep.connection.beat()
    assert await asleep.until_closed() == "reconnect"


async def test_a_flood_of_nonsense_ends_the_connection(house):
    ann = await house.open()
    while not ann.connection.closed.is_set():
        assert await ann.send_text("nonsense") == "malformed"
    assert await ann.until_closed() == "malformed"


async def test_a_deleted_players_seat_falls_vacant(house, store):
    ann = await house.open()
    await house.admit("ben", "Ben")
    await ann.send("start")
    store.players.delete("ben")
    house.tables.disconnect("ben")
    assert (await ann.until(lambda view: view["table"]["seats"][-1]["vacant"]))["table"][
        "status"
    ] == "playing"


async def test_only_the_newest_frame_waits(house):
    ann = await house.open()
    ann.connection.send_frame(b"old")
    ann.connection.send_frame(b"new")
    assert await ann.connection.next() == b"new"


@pytest.mark.parametrize("limit", ["connections", "connections_per_address", "connections_per_player"])
async def test_a_connection_past_a_limit_is_told_which(store, limit):
    async with running(store, **{limit: 1}) as house:
        await house.open()
        with pytest.raises(Refused, match=f"{limit.replace('_', '-')} = 1"):
            await house.enter("ann")


async def test_tables_spectators_and_messages_are_limited(store):
    limits = {
        "tables": 1,
        "spectators": 1,
        "message_bytes": 200,
        "messages_per_second": 1,
        "events_per_table": 2,
    }
    async with running(store, **limits) as house:
        ann = await house.open()
        await house.admit("ben")
        with pytest.raises(Refused, match="spectators = 1"):
            await house.admit("cy")
        with pytest.raises(Refused, match="tables = 1"):
            await house.open()
        assert await ann.send("ready", seat=0) == "limit"
        assert await ann.send_text(" " * 201) == "limit"
        assert {await ann.send("again") for _ in range(30)} == {"illegal", "limit"}
