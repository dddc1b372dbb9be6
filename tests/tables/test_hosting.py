"""The host's controls: the lock, keeping someone out, and names."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manors.tables import presence
from manors.tables.adapter import Refused
from manors.tables.history import read_history
from manors.tables.names import READY_MADE, label_of, ready_made_for
from tests.tables.harness import GAMES, running

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("command", ["table_options", "let_in", "keep_out", "rename"])
async def test_only_the_host_has_them(node, command):
    await node.open()
    ben = await node.admit("ben", "Ben")
    fields = {"seat": 0, "name": "Ann"} if command in ("keep_out", "rename") else {}
    assert await ben.send(command, **fields) == "forbidden"


@pytest.mark.parametrize("has_started", [False, True])
async def test_a_browser_is_kept_out_with_all_its_seats_after_a_restart_and_in_the_next_game(
    store, has_started
):
    async with running(store) as node:
        ann = await node.open(settings={"sticks": 1})
        ben = await node.admit("ben", "Ben")
        await ben.send("sit")
        if has_started:
            await ann.send("start")
        assert await ann.send("keep_out", seat=1, name="Cy") == "stale"
        assert await ann.send("keep_out", seat=1, name="Ben") == "ok"
        assert await ben.until_closed() == "forbidden"
        assert [seat["vacant"] for seat in ann.view["table"]["seats"][1:]] == [True, True] * has_started
        await ann.send("start")
        await ann.take(1, 1)
        await ann.send("again")
        assert await ann.send("let_in") == "stale"

    async with running(store) as node:
        for table_id in (ann.view["table"]["id"], ann.view["table"]["next"]):
            for _ in ("as a stranger", "as one whose joining crossed with the host's command"):
                with pytest.raises(Refused, match="keeping you out"):
                    await node.enter("ben", table_id)
                with pytest.raises(Refused, match="keeping you out"):
                    read_history(store, GAMES, table_id, "ben")
                store.log.admit(table_id, "ben")
        ann = await node.enter("ann", table_id)
        assert ann.view["table"]["kept_out"] == 1
        await ann.send("let_in")
        assert await (await node.enter("ben", table_id)).send("sit") == "ok"


async def test_a_stand_in_host_cannot_keep_out_the_real_one_nor_anyone_a_bot(node, monkeypatch):
    monkeypatch.setattr(presence, "HOST_GRACE_SECONDS", 0)
    ann = await node.open(seats=[{}, {"bot": "idle"}])
    ben = await node.admit("ben", "Ben")
    ann.connection.close()
    await ben.until(lambda view: view["you"]["host"])
    assert [await ben.send("keep_out", seat=seat) for seat in range(3)] == ["illegal"] * 3


@pytest.mark.parametrize("has_started", [False, True])
async def test_a_locked_table_seats_its_own_players_again_and_no_watcher(node, has_started):
    ann = await node.open()
    ben, cy = await node.admit("ben", "Ben"), await node.admit("cy")
    if has_started:
        await ann.send("start")
    await ann.send("table_options", locked=True)
    await ben.send("stand", seat=1)
    assert (await cy.send("sit"), cy.view["may_sit"]) == ("forbidden", False)
    assert (ben.view["may_sit"], await ben.send("sit")) == (True, "ok")
    await ann.send("remove", seat=1)
    with pytest.raises(Refused, match="removed you"):  # And not that the code would let them watch.
        await node.enter("ben")
    await ann.send("table_options", locked=False)
    assert await cy.send("sit") == "ok"


async def test_the_host_renames_a_seat_unless_someone_else_has_it_by_now(node):
    ann = await node.open()
    await node.admit("ben", "Bum")
    assert await ann.send("rename", seat=1, was="Cy", name="Ben") == "stale"
    assert await ann.send("rename", seat=2, name="Ben") == "stale"
    assert await ann.send("rename", seat=1) == "malformed"
    assert await ann.send("rename", seat=1, was="Bum", name="Ben") == "ok"
    assert await ann.send("rename", seat=0, ready_made="owl") == "ok"
    assert ann.names == ["Wise Owl", "Ben"]


async def test_typed_names_are_hidden_everywhere_until_the_host_allows_them_again(node, store):
    ann = await node.open(settings={"sticks": 1})
    await node.admit("ben", "Typed Ben")
    await ann.send("start")
    await ann.send("remove", seat=1)
    await ann.send("table_options", ready_made_names=True)
    cy = await node.admit("cy", "Typed Cy")
    assert await cy.send("rename", seat=1, name="Typed again") == "illegal"
    assert "Typed" not in json.dumps(cy.view) + repr(read_history(store, GAMES, node.head.id, "cy").seats)
    assert set(cy.names) < set(READY_MADE.values())

    await ann.take(1, 1)
    await ann.send("again")
    ann = await node.enter("ann", ann.view["table"]["next"])
    assert ann.names == cy.names
    await ann.send("table_options", ready_made_names=False)
    assert ann.names == ["Ann", "Typed Cy"]


@given(st.lists(st.text(max_size=3), max_size=45))
def test_stand_in_names_differ_and_stay_as_others_join(typed):
    names = [{"ready_made": "owl"}, *typed]
    shown = [label_of(name) for name in ready_made_for(names)]
    assert len(set(shown)) == len(names)
    assert [label_of(name) for name in ready_made_for(names[:-1])] == shown[:-1]
