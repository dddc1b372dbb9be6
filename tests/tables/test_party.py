"""Badges, the evening's tally and a cup, for a game that `tables` does not know."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from manors.tables.adapter import Award, Outcome
from manors.tables.cup import MOST_AWARDS, places, spread
from manors.tables.history import TableState
from manors.tables.party import CHARACTERS, COLOURS, Guest, Party
from tests.support.nim import Nim
from tests.tables.harness import running

pytestmark = pytest.mark.anyio

FIXTURES = Path(__file__).parents[1] / "fixtures" / "tables"


class CupNim(Nim):
    """The first seat wins the cup's first game, and the second seat its second."""

    cup = (("One", {"sticks": 1}), ("Two", {"sticks": 2}))

    def outcome(self, state):
        winner = (state.turn - 1) % 3
        return Outcome(frozenset({winner}), [0] * 3, [{"won": seat == winner} for seat in range(3)])

    def awards(self, feats):
        losers = frozenset(n for n, games in enumerate(feats) if not any(game["won"] for game in games))
        return [Award("heart", "Good sport", "Lost them all", losers)]


@pytest.fixture
async def three(store):
    async with running(store, {"nim": CupNim()}) as node:
        ann = await node.open(settings={"sticks": 1})
        yield node, ann, await node.admit("ben", "Ben"), await node.admit("cy", "Cy")


def of_seats(client, *keys):
    return [tuple(seat[key] for key in keys) for seat in client.view["table"]["seats"]]


async def play(*clients):
    """Each takes one stick in turn."""
    await clients[0].send("start")
    for seat, left in enumerate(range(clients[0].view["game"]["left"], 0, -1)):
        assert await clients[seat].take(1, left, seat) == "ok"
    return await clients[0].until(lambda view: view["table"]["status"] == "over")


async def test_a_player_chooses_a_badge_that_no_other_person_has_and_a_bot_swaps(node):
    ann = await node.open(seats=[{"name": "Ann"}, {"bot": "idle"}])
    ben = await node.admit("ben", "Ben")
    assert of_seats(ben, "character", "colour") == list(zip(CHARACTERS, COLOURS, strict=True))[:3]
    assert await ben.send("badge", seat=2, colour="blue") == "stale"
    assert await ben.send("badge", seat=2, colour="plaid") == "malformed"
    assert await ann.send("badge", seat=2, colour="red") == "forbidden"
    assert await ben.send("badge", seat=2, character="moon", colour="red") == "ok"
    assert of_seats(ben, "character", "colour") == [
        ("pumpkin", "blue"),
        ("mushroom", "pink"),
        ("moon", "red"),
    ]


@given(st.lists(st.tuples(st.sampled_from(["sit", "leave", "choose"]), st.integers(0, 9), st.integers(0, 9))))
def test_no_two_guests_ever_share_a_character_or_a_colour(steps):
    party = Party()
    for step, a, b in steps:
        count = len(party.guests)
        if step == "sit" and count < len(COLOURS):
            party = party.with_guest(count, str(a))
        elif step == "leave" and count:
            party = party.without_guest(a % count, str(b))
        elif count:
            party = party.with_badge(a % count, {"character": CHARACTERS[b], "colour": COLOURS[a]})
        assert len({guest.character for guest in party.guests}) == len(party.guests)
        assert len({guest.colour for guest in party.guests}) == len(party.guests)


async def test_wins_and_badges_follow_their_players_through_games_and_seats(three):
    node, ann, *_ = three
    await ann.send("badge", seat=0, character="skull")
    await play(ann)
    assert (of_seats(ann, "wins"), ann.view["table"]["games_played"]) == ([(1,), (0,), (0,)], 1)

    await ann.send("stand", seat=0)
    await ann.send("again")
    ann = await node.enter("ann", ann.view["table"]["next"])
    assert of_seats(ann, "name", "wins") == [("Ben", 0), ("Cy", 0)]
    await ann.send("sit", name="Annie")
    assert of_seats(ann, "wins", "character") == [(0, "moon"), (0, "mushroom"), (1, "skull")]

    ben = await node.enter("ben", ann.view["table"]["id"])
    await ann.send("start")
    await ben.take(1, 1)
    assert (of_seats(ben, "wins"), ben.view["table"]["games_played"]) == ([(1,), (0,), (1,)], 2)


async def test_whoever_takes_a_seat_over_has_none_of_its_wins(three):
    node, ann, *_ = three
    await play(ann)
    await ann.send("again")
    ann = await node.enter("ann", ann.view["table"]["next"])
    await ann.send("start")
    await ann.send("stand", seat=0)
    node.store.log.admit(ann.view["table"]["id"], "di")
    di = await node.enter("di", ann.view["table"]["id"])
    await di.send("sit", name="Di")
    assert of_seats(di, "name", "wins")[0] == ("Di", 0)


async def test_a_cup_runs_its_games_to_a_podium_and_then_begins_again(three):
    node, *clients = three

    async def next_table():
        await clients[0].send("again")
        return [await node.enter(player, clients[0].view["table"]["next"]) for player in ("ann", "ben", "cy")]

    assert await clients[1].send("cup") == "forbidden"
    assert await clients[0].send("cup") == "ok"
    assert await clients[0].send("configure", settings={"sticks": 9}) == "illegal"
    cup = (await play(*clients))["table"]["cup"]
    assert (cup["game"], cup["titles"], cup["finished"], cup["awards"]) == (0, ["One", "Two"], False, [])

    clients = await next_table()
    assert await clients[0].send("configure", settings={"seconds": 600.0}) == "ok"
    cup = (await play(*clients))["table"]["cup"]
    assert cup["finished"]
    assert [(row["seat"], row["place"], row["wins"]) for row in cup["places"]] == [
        (0, 1, 1),
        (1, 1, 1),
        (2, 3, 0),
    ]
    assert [(award["title"], award["seats"]) for award in cup["awards"]] == [("Good sport", [2])]

    ann, *_ = await next_table()
    table = ann.view["table"]
    assert (table["cup"]["game"], table["settings"]) == (0, {"sticks": 1, "seconds": 600})
    assert {row["wins"] for row in table["cup"]["places"]} == {0}
    assert of_seats(ann, "wins") == [(1,), (1,), (0,)]
    await ann.send("cup", on=False)
    assert ann.view["table"]["cup"] is None


async def test_a_game_without_a_cup_says_so(node):
    ann = await node.open()
    assert (await ann.send("cup"), ann.view["table"]["has_cup"]) == ("illegal", False)


def test_points_part_those_with_as_many_wins_and_a_tie_shares_its_place():
    scores = [(False, 4), (True, 5), (False, 4), (True, 6), (False, 0)]
    guests = [Guest("moon", "red", cup=[{"won": won, "points": points}]) for won, points in scores]
    assert [(row["seat"], row["place"]) for row in places(guests)] == [(3, 1), (1, 2), (0, 3), (2, 3), (4, 5)]


def test_awards_go_to_those_who_lost_before_a_winner_gets_a_second():
    holders = [{0}, {0}, {0}, {0}, {1}, {1, 2, 3}, {3}]
    earned = [Award("star", str(number), "", frozenset(players)) for number, players in enumerate(holders)]
    chosen = spread(earned, [3, 2, 1, 0])
    assert len(chosen) == MOST_AWARDS
    assert chosen[0] == earned[0]
    assert set().union(*(award.players for award in chosen)) == {0, 1, 2, 3}


def stored_state(version):
    return TableState().after(Nim(), json.loads((FIXTURES / f"events-v{version}.json").read_text("utf-8")))


def test_a_table_that_was_stored_without_badges_has_them_by_seat_number():
    assert stored_state(2).party.guests == (Guest("pumpkin", "blue"), Guest("moon", "pink"))


def test_the_third_version_of_a_tables_events_opens():
    state = stored_state(3)
    party = state.party
    assert [(guest.character, guest.colour, guest.wins) for guest in party.guests] == [
        ("star", "red", 2),
        ("moon", "pink", 0),
        ("acorn", "teal", 1),
    ]
    assert (party.locked, party.games_played, party.cup_game, party.absent) == (True, 3, 0, ())
    assert party.kept_out == [party.mark(b"any later table's secret", "eve")]
    assert [seat.name for seat in state.seats] == ["Ann", "Wise Owl", "Cy"]
    assert all(seat.ready_made for seat in state.shown().seats)
