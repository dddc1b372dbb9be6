"""Freed seats, changes in the lobby, and the way to the next game."""

import json
from pathlib import Path

import pytest

from manors.tables.adapter import Decision, Refused
from manors.tables.history import TableState, read_history, running_sequel
from manors.tables.names import READY_MADE
from tests.support.nim import Nim
from tests.tables.harness import GAMES, running

pytestmark = pytest.mark.anyio


class WatchfulNim(Nim):
    """Each change of a seat in mid-game adds ten sticks."""

    def seat_taken(self, state, seat, context):
        return Decision([{"type": "heap", "left": state.left + 10, "turn": state.turn, "since": 0}])

    def options_changed(self, state, seat, options):
        return self.seat_taken(state, seat, None)


@pytest.fixture
async def game(store):
    """Ann and Ben in mid-game. Ben has help."""
    async with running(store, {"nim": WatchfulNim()}) as node:
        ann = await node.open()
        ben = await node.admit("ben", "Ben")
        await ann.send("seat_options", seat=1, options={"help": True})
        await ann.send("start")
        yield node, ann, ben


async def test_whoever_takes_a_freed_seat_has_neither_its_help_nor_its_past(game, store):
    node, ann, _ = game
    await ann.send("remove", seat=1)
    cy = await node.admit("cy", "Cy")
    assert (cy.view["table"]["seats"][1]["options"], cy.view["game"]["left"]) == ({}, 15)
    await cy.send("stand", seat=1)
    await node.admit("di", "Di")
    seat = read_history(store, GAMES, node.head.id, "di").seats[1]
    assert [each.name for each in (*seat.predecessors, seat)] == ["Ben", "Cy", "Di"]


async def test_a_player_who_takes_their_own_seat_back_keeps_all_of_it(game, store):
    _, ann, ben = game
    await ann.send("stand", seat=0)
    await ben.send("stand", seat=1)
    assert await ben.send("sit") == "ok"
    assert (ben.view["you"]["seats"], ben.names, ben.view["game"]["left"]) == ([1], ["Ann", "Ben"], 5)
    assert ben.view["table"]["seats"][1]["options"] == {"help": True}


async def test_a_removed_player_is_told_why_then_and_later(game, store):
    node, ann, ben = game
    await ann.send("remove", seat=1)
    assert await ben.until_closed() == "removed"
    await node.admit("cy", "Cy")
    with pytest.raises(Refused, match="freed your seat"):
        await node.enter("ben")
    with pytest.raises(Refused, match="freed your seat"):
        read_history(store, GAMES, node.head.id, "ben")
    with pytest.raises(Refused, match="no such table"):
        await node.enter("eve")


async def test_options_change_in_mid_game_only_where_the_game_allows_it(game, node):
    _, ann, _ = game
    assert await ann.send("seat_options", seat=1, options={"more": 1}, merge=True) == "ok"
    assert (ann.view["table"]["seats"][1]["options"], ann.view["game"]["left"]) == (
        {"help": True, "more": 1},
        15,
    )
    plain = await node.open(start=True)
    assert await plain.send("seat_options", seat=0, options={}) == "stale"


async def test_a_merged_change_keeps_the_last_one_and_a_whole_one_replaces_it(node):
    ann = await node.open(settings={"sticks": 9}, seats=[{"name": "Ann", "options": {"a": 1}}])
    await ann.send("configure", settings={"seconds": 60.0}, merge=True)
    await ann.send("seat_options", seat=0, options={"b": 2}, merge=True)
    assert ann.view["table"]["settings"] == {"sticks": 9, "seconds": 60}
    assert ann.view["table"]["seats"][0]["options"] == {"a": 1, "b": 2}
    assert await ann.send("seat_options", seat=0, options={}, name="Ben") == "stale"
    await ann.send("configure", settings={})
    assert ann.view["table"]["settings"] == {"sticks": 5, "seconds": None}


async def test_a_watcher_sits_down_under_the_name_that_they_gave_before(node, store):
    await node.open()
    store.players.remember_name("ben", "Ben")
    ben = await node.admit("ben")
    for _ in range(2):
        await ben.send("sit")
    assert ben.names[1] == "Ben"
    assert ben.names[2] in READY_MADE.values()


async def test_a_player_keeps_one_ready_made_name_and_no_two_seats_share_one(node, store):
    first, second = [(await node.open(seats=[{}, {}, {"bot": "idle"}])).names for _ in range(2)]
    assert first[0] == second[0]
    assert len(set(first)) == 3
    assert store.players.name("ann") is None


async def test_an_old_table_leads_to_the_game_that_is_running_however_many_lie_between(node, store):
    ann = await node.open(settings={"sticks": 1}, start=True)
    for _ in range(2):
        await ann.take(1, 1)
        assert running_sequel(store, GAMES, node.head.id, "ann") is None
        await ann.send("again")
        ann = await node.enter("ann", ann.view["table"]["next"])
        assert running_sequel(store, GAMES, node.head.id, "ann") == ann.view["table"]["id"]


def test_the_second_version_of_a_tables_events_opens():
    events = json.loads((Path(__file__).parents[1] / "fixtures/tables/events-v2.json").read_text("utf-8"))
    ann, taken = TableState().after(Nim(), events).seats
    assert (ann.name, taken.name, taken.options) == ("Ann", "Wise Owl", {})
    assert [(seat.name, seat.options) for seat in taken.predecessors] == [("Bold Badger", {"help": True})]
