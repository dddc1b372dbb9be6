"""Deepwail through a real server: records, the daily game, retries and a restart."""

import re

import pytest

from tests.support.client import Visitor
from tests.support.coaching import LOOP, upload
from tests.support.server import running_server


def begin(visitor, **settings):
    table = visitor.open("deepwail", settings=settings, start=True)["id"]
    with visitor.connect(table) as line:
        assert line.move(0, {"type": "choose", "characters": ["Mabel", "Otis"]})["ok"]
    return table


def step(line, reveals=3):
    game = line.view["game"]
    leaving = [offer for offer in game["offers"] if offer["label"].startswith("Leave")]
    offer = (leaving if leaving and game["board"]["reveals"] >= reveals else game["offers"])[0]
    assert line.move(0, offer["move"])["ok"]


def finish(visitor, table, reveals=3):
    with visitor.connect(table) as line:
        while line.view["game"]["phase"] != "over":
            step(line, reveals)
        return line.view["game"]


def record(visitor, table):
    return visitor.request("GET", f"/api/deepwail/tables/{table}/record").json()


def test_a_personal_record_is_there_to_beat_in_the_next_game(server):
    visitor = Visitor(server.url)
    first = begin(visitor)
    assert record(visitor, first) == {"score": None, "set_here": False, "unranked": None}
    total = finish(visitor, first)["result"]["total"]
    assert record(visitor, first) == {"score": total, "set_here": True, "unranked": None}
    assert record(visitor, begin(visitor)) == {"score": total, "set_here": False, "unranked": None}
    assert record(visitor, begin(visitor, calm_between_rounds=True))["score"] is None
    assert record(Visitor(server.url), first)["code"] == "missing"


def test_to_equal_a_record_is_not_to_beat_it(server):
    visitor = Visitor(server.url)
    tables = [begin(visitor), begin(visitor)]
    assert [finish(visitor, table, reveals=1)["result"]["total"] for table in tables] == [0, 0]
    assert record(visitor, tables[1]) == {"score": 0, "set_here": False, "unranked": None}


def test_only_the_days_first_try_counts(server):
    visitor = Visitor(server.url)
    first = begin(visitor, mode="daily")
    with visitor.connect(first) as line:
        step(line)
    assert record(visitor, first)["score"] is None
    total = finish(visitor, first, reveals=2)["result"]["total"]
    assert "first try" in finish(visitor, begin(visitor, mode="daily"))["unranked"]
    assert "Not ranked. Only the day’s first try counts." in visitor.request("GET", "/records").text
    assert record(visitor, first) == {"score": total, "set_here": True, "unranked": None}


def test_an_open_daily_game_is_the_only_one_so_no_other_can_show_its_cards(server):
    visitor = Visitor(server.url)
    daily = {"settings": {"mode": "daily"}, "start": True}
    first = begin(visitor, mode="daily")
    assert visitor.open("deepwail", **daily)["id"] == first
    with visitor.connect(first) as line:
        step(line)
    visitor.request("POST", f"/api/tables/{first}/dismiss")
    assert visitor.open("deepwail", **daily)["id"] == first
    with visitor.connect(visitor.open("deepwail")["id"]) as lobby:
        assert "Finish your first try" in lobby.command("configure", settings={"mode": "daily"})["reason"]
    assert Visitor(server.url).open("deepwail", **daily)["id"] != first


def test_a_table_keeps_its_deck_for_a_new_house_rule_and_the_next_game(server):
    visitor = Visitor(server.url)
    deck = upload(visitor, LOOP)
    table = visitor.open("deepwail", settings={"deck": deck})["id"]
    visitor.request("DELETE", f"/api/deepwail/decks/{deck}").raise_for_status()
    with visitor.connect(table) as line:
        assert line.command("configure", settings={"deck": "0" * 20})["code"] == "missing"
        assert line.command("configure", settings={"deck": deck, "calm_between_rounds": True})["ok"]
        assert line.command("start")["ok"]
        finish(visitor, table)
        assert line.command("again")["ok"]
    with visitor.connect(line.view["table"]["next"]) as sequel:
        assert sequel.view["table"]["settings"] == line.view["table"]["settings"]


def test_a_retry_goes_back_to_a_decision_of_a_finished_game_and_sets_no_record(server):
    visitor = Visitor(server.url)
    table = begin(visitor, seed=1)
    with visitor.connect(table) as line:
        step(line)
        then = line.view["game"]

    def retry(who, move, table=table):
        request = {"game": "deepwail", "settings": {"retry": {"table": table, "move": move}}, "start": True}
        return who.request("POST", "/api/tables", json=request).json()

    after_one_reveal = 4  # Began, chose, acted, drew.
    assert retry(visitor, after_one_reveal)["code"] == "forbidden"
    finish(visitor, table)
    assert retry(visitor, 0, visitor.open("shaky")["id"])["code"] == "missing"
    assert retry(Visitor(server.url), after_one_reveal)["code"] == "missing"
    assert retry(visitor, after_one_reveal - 1)["code"] == retry(visitor, 9999)["code"] == "illegal"
    again = retry(visitor, after_one_reveal)["id"]
    with visitor.connect(again) as line:
        now = line.view["game"]
    assert (now["board"], now["offers"], now["retrying"]) == (then["board"], then["offers"], True)
    assert again not in visitor.request("GET", "/api/tables").text
    assert not finish(visitor, again)["retrying"]
    assert record(visitor, again)["score"] is None


def test_a_game_survives_a_restart_of_the_server_mid_round(tmp_path):
    with running_server(tmp_path) as server:
        visitor = Visitor(server.url)
        table, twin = begin(visitor, seed=3), begin(visitor, seed=3)
        with visitor.connect(table) as line:
            step(line)
            step(line)
            before = line.view["game"]
        uninterrupted = finish(visitor, twin)
        server.kill()
        server.start()
        with visitor.connect(table) as line:
            assert line.view["game"] == before
        assert finish(visitor, table)["log"] == uninterrupted["log"]


@pytest.mark.parametrize(
    ("query", "checked"), [("", "normal"), ("?mode=kitchen", "kitchen"), ("?mode=<b>", "normal")]
)
def test_the_new_game_page_offers_the_decks_and_the_mode_asked_for(client, query, checked):
    page = client.get(f"/deepwail/new{query}").text
    assert f'value="{checked}" checked' in page
    assert 'value="starter" selected' in page


def test_the_new_game_page_does_not_put_another_deck_in_the_place_of_a_missing_one(client):
    page = client.get("/deepwail/new?deck=gone").text
    assert "The deck in your link is not here" in page
    assert re.findall(r'<option value="(\w*)" selected', page) == [""]
