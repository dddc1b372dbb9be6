"""Failed writes, second writers and damaged games."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import text

from manors.storage import Damaged, Unavailable, open_store
from manors.tables import registry
from manors.tables.adapter import Refused
from manors.tables.protocol import TableRequest
from tests.support.nim import Nim
from tests.tables.harness import running

pytestmark = pytest.mark.anyio


async def test_a_conflict_reloads_the_table(node, store):
    in_browser = await node.open(start=True)
    async with running(store) as terminal:
        await (await terminal.enter("ann", node.head.id)).take(2, 5)
    assert await in_browser.take(1, 5) == "stale"
    assert in_browser.view["game"]["left"] == 3
    assert await in_browser.take(1, 3) == "ok"


async def test_a_write_that_failed_after_it_went_through_is_not_made_twice(node, store, monkeypatch):
    ann = await node.open(start=True)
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
async def test_one_damaged_game_fails_alone(node, store, damage):
    broken = await node.tables.open("ann", TableRequest(game="nim", start=True))
    with store.database.writing() as connection:
        connection.execute(text(damage), {"id": broken.id})
    with pytest.raises(Refused) as refusal:
        await node.enter("ann", broken.id)
    assert refusal.value.code == "damaged"
    assert await (await node.open(start=True)).take(1, 5) == "ok"


def failing(function, times, *, after_it_works=False):
    left = iter(range(times))

    def call(*arguments):
        if next(left, None) is None:
            return function(*arguments)
        if after_it_works:
            function(*arguments)
        raise Unavailable("the connection is lost")

    return call


async def test_a_deadline_outlasts_a_lost_database(node, store, monkeypatch):
    ann = await node.open(settings={"sticks": 1, "seconds": 0.01})
    await ann.send("start")
    monkeypatch.setattr(store.log, "append", failing(store.log.append, 1))
    monkeypatch.setattr(store.log, "read", failing(store.log.read, 1))
    await asyncio.wait_for(ann.until(lambda view: view["table"]["status"] == "over"), 10)


async def test_a_deadline_whose_write_was_in_doubt_passes_only_once(node, store, monkeypatch):
    ann = await node.open(settings={"sticks": 1, "seconds": 0.01})
    await ann.send("start")
    monkeypatch.setattr(store.log, "append", failing(store.log.append, 1, after_it_works=True))
    assert (await ann.until(lambda view: view["game"]["left"] < 1))["game"]["left"] == 0


async def test_a_game_that_cannot_even_be_shown_says_so_rather_than_asking_to_reconnect(node, monkeypatch):
    monkeypatch.setattr(Nim, "public_settings", lambda *_: 1 / 0)
    with pytest.raises(Refused) as refusal:
        await node.open()
    assert refusal.value.code == "damaged"


async def test_a_record_follows_a_player_who_moved_to_another_browser_on_another_node(node, store):
    ann = await node.open(store.players.identify("cookie"), settings={"sticks": 1}, start=True)
    store.players.follow_link(store.players.new_link("other", 60), "cookie")
    assert await ann.take(1, 1) == "forbidden"
    assert await (await node.enter("other")).take(1, 1) == "ok"
    assert store.records.best("other", "nim", "wins")


async def test_a_double_click_removes_one_player(node):
    ann = await node.open()
    await node.admit("ben", "Ben")
    await node.admit("cy", "Cy")
    assert [await ann.send("remove", seat=1, name="Ben") for _ in range(2)] == ["ok", "stale"]
    assert ann.names == ["Ann", "Cy"]


async def test_opening_an_old_table_makes_its_code_work_again(node, store):
    await node.open()
    with store.database.writing() as connection:
        connection.execute(text("UPDATE tables SET updated_at = 0"))
    assert store.log.find(node.head.code) is None
    await node.enter("ann")
    assert store.log.find(node.head.code) == node.head.id


async def test_a_node_that_is_cut_off_from_the_database_lets_its_players_go(tmp_path, postgres, monkeypatch):
    monkeypatch.setattr(registry, "_CUT_OFF_SECONDS", 0)
    with closing(open_store(tmp_path, postgres.new_database())) as store:
        async with running(store) as node:
            ann = await node.open()
            monkeypatch.setattr(store.leases, "renew", failing(store.leases.renew, 1))
            assert await asyncio.wait_for(ann.until_closed(), 30) == "reconnect"


async def test_a_corrupt_database_is_not_called_an_outage(node, store, monkeypatch):
    def corrupt(*_):
        raise Damaged("database disk image is malformed")

    ann = await node.open(start=True)
    monkeypatch.setattr(store.log, "append", corrupt)
    assert await ann.take(1, 5) == "damaged"
    assert "safe" not in ann.result["reason"]
    monkeypatch.setattr(store.log, "read", corrupt)
    with pytest.raises(Refused, match="This saved game is damaged"):
        await node.open()
