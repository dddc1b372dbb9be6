import asyncio

import pytest

from manors.tables.adapter import Refused
from tests.tables.harness import running

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("limit", ["connections", "connections_per_address", "connections_per_player"])
async def test_a_connection_past_a_limit_is_told_which(store, limit):
    async with running(store, **{limit: 1}) as node:
        await node.open()
        with pytest.raises(Refused, match=f"{limit.replace('_', '-')} = 1"):
            await node.enter("ann")


async def test_tables_spectators_and_messages_are_limited(store):
    limits = {
        "tables": 1,
        "spectators": 1,
        "message_bytes": 200,
        "messages_per_second": 1,
        "events_per_table": 2,
    }
    async with running(store, **limits) as node:
        ann = await node.open()
        await node.admit("ben")
        with pytest.raises(Refused, match="spectators = 1"):
            await node.admit("cy")
        with pytest.raises(Refused, match="tables = 1"):
            await node.open()
        assert await ann.send("ready", seat=0) == "limit"
        assert await ann.send_text(" " * 201) == "limit"
        assert {await ann.send("again") for _ in range(30)} == {"illegal", "limit"}


async def test_connections_that_arrive_together_are_counted_and_one_that_goes_makes_room(store):
    async with running(store, connections=2) as node:
        ann = await node.open()
        with pytest.raises(Refused, match="no such table"):
            await node.enter("eve")
        arrivals = await asyncio.gather(*(node.enter("ann") for _ in range(5)), return_exceptions=True)
        assert sum(isinstance(each, Refused) for each in arrivals) == 4
        ann.connection.close()
        await node.enter("ann")


async def test_a_message_is_measured_in_bytes(store):
    async with running(store, message_bytes=200) as node:
        assert await (await node.open()).send_text("👻" * 51) == "limit"


async def test_playing_again_counts_as_a_new_table(store):
    async with running(store, new_tables_per_hour=1) as node:
        await node.open(settings={"sticks": 1}, start=True)
        table_id, results = node.head.id, []
        for _ in range(2):
            ann = await node.enter("ann", table_id, address="192.0.2.1")
            await ann.take(1, 1)
            results.append(await ann.send("again"))
            table_id = ann.view["table"]["next"]
        assert results == ["ok", "limit"]


async def test_settings_which_may_hold_a_whole_deck_cannot_be_stored_without_end(store):
    async with running(store, settings_changes=2) as node:
        ann = await node.open()
        assert [await ann.send("configure", settings={}) for _ in range(3)] == ["ok", "ok", "limit"]
        assert await ann.send("start") == "ok"
