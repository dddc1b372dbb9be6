"""Challenges over HTTP, with a game that the product has never heard of."""

import csv
import io
import secrets
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from manors.storage import challenges as stored
from manors.storage import codes
from manors.tables import board as boards
from manors.tables.limits import Limits
from manors.tables.names import READY_MADE
from manors.web.app import create_app
from manors.web.options import Options
from tests.support.nim import GAMES, take
from tests.support.nim_site import NIM


class Guest:
    def __init__(self, client, store, name):
        self.client, self.store, self.name = client, store, name
        self.headers = {"cookie": f"manors={secrets.token_urlsafe(32)}"}

    def ask(self, method, path, body=None, **headers):
        return self.client.request(
            method, path, json=body, headers=self.headers | headers, follow_redirects=False
        )

    def ok(self, method, path, body=None):
        answer = self.ask(method, path, body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def play(self, challenge=None, *takes):
        request = {"game": "nim", "challenge": challenge, "seats": [{"name": self.name}], "start": True}
        return take(self.store, self.ok("POST", "/api/tables", request)["id"], *takes)

    def host(self, design=None, **settings):
        return self.ok("POST", "/api/challenges", {"game": "nim", "settings": settings, "design": design})[
            "id"
        ]

    def view(self, challenge):
        return self.ok("GET", f"/api/challenges/{challenge}")

    def board(self, challenge):
        return [(row["name"], row["score"], row["place"]) for row in self.view(challenge)["board"]]


@pytest.fixture
def serve(tmp_path, store):
    """Gives guests, by their names, at a server with these options."""
    with ExitStack() as stack:

        def serve(*names, **options):
            app = create_app(Options(tmp_path, allowed_hosts=("testserver",), **options), store, GAMES, [NIM])
            client = stack.enter_context(TestClient(app))
            return [Guest(client, store, name) for name in names]

        yield serve


def test_a_run_is_the_first_row_and_only_first_tries_follow_it(serve):
    ann, ben, stranger = serve("Ann", "Ben", None)
    run = ann.play(None, 1, 1, 1)
    assert ann.ask("POST", "/api/challenges", {"table": run}).json()["reason"] == "This game is not over yet."
    take(ann.store, run, 2)
    assert ben.ask("POST", "/api/challenges", {"table": run}).status_code == 404
    made = ann.ok("POST", "/api/challenges", {"table": run})
    challenge = made["id"]
    assert ann.ok("POST", "/api/challenges", {"table": run}) == made

    first = ben.play(challenge, 2)
    assert stranger.board(challenge) == [("Ann", 4, 1), ("Ben", None, None)]
    ben.ok("POST", f"/api/tables/{first}/dismiss")
    assert ben.play(challenge) == first
    assert ben.ask("GET", f"/c/{challenge}/beside/{run}").status_code == 403
    assert ann.ask("GET", f"/c/{challenge}/beside/{first}").status_code == 404
    take(ben.store, first, 1, 1, 1)
    later = ben.play(challenge, 2, 2, 1)
    assert stranger.board(challenge) == [("Ann", 4, 1), ("Ben", 4, 1)]
    assert ben.ok("POST", "/api/challenges", {"table": later}) == made

    assert f"{first} and {run}" in ben.ask("GET", ben.view(challenge)["board"][0]["beside_url"]).text
    assert f"{run} and {first}" in ann.ask("GET", f"/c/{challenge}/beside/{first}").text
    assert stranger.ask("GET", f"/c/{challenge}/beside/{run}").status_code == 403
    assert ann.ask("GET", f"/c/{challenge}/beside/{later}").status_code == 404
    assert ben.ask("GET", f"/t/{run}").status_code == 404
    assert [each["id"] for each in ben.ok("GET", "/api/challenges")["challenges"]] == [challenge]


def test_playing_again_is_a_later_try_at_the_same_challenge(serve):
    [ann] = serve("Ann")
    challenge = ann.host(sticks=2)
    with ann.client.websocket_connect(
        f"/api/tables/{ann.play(challenge, 1, 1)}/socket", headers=ann.headers
    ) as ws:
        ws.send_json({"type": "again", "id": "a"})
        while not (sequel := ws.receive_json().get("table", {}).get("next")):
            pass
    take(ann.store, sequel, 2)
    assert ann.board(challenge) == [("Ann", 2, 1)]
    assert ann.ok("POST", "/api/challenges", {"table": sequel})["id"] == challenge


@pytest.mark.parametrize(
    "more", [{"settings": {"sticks": 1}}, {"seats": [{}, {}]}, {"seats": [{"bot": "idle"}]}, {"seats": []}]
)
def test_a_try_cannot_bring_its_own_terms(serve, more):
    [ann] = serve("Ann")
    challenge = ann.host()
    answer = ann.ask("POST", "/api/tables", {"game": "nim", "challenge": challenge, **more})
    assert "one player" in answer.json()["reason"]
    assert ann.board(challenge) == []


def test_a_code_leads_to_its_challenge_and_guessing_is_bounded(serve, monkeypatch):
    ann, ben = serve("Ann", "Ben", limits=Limits(wrong_codes_per_hour=2))
    challenge = ann.host()
    code = ann.view(challenge)["code"]
    assert ben.ask("GET", f"/j/{code.lower()}").headers["location"] == f"/c/{challenge}"
    assert ben.ok("POST", "/api/join", {"code": code})["challenge"] == challenge
    with monkeypatch.context() as a_day_later:
        for module in (codes, stored):
            a_day_later.setattr(module, "CODE_LIFETIME", -1)
        assert [ben.ask("GET", f"/j/{code}").status_code for _ in range(2)] == [404, 404]
    assert ben.ask("GET", f"/j/{code}").status_code == 429


def test_only_the_host_closes_strikes_downloads_and_deletes(serve):
    host, ann, ben, late = serve(None, "Ann", "Ben", "Late")
    challenge = host.host()
    path = f"/api/challenges/{challenge}"
    anns, bens = ann.play(challenge, 2, 2, 1), ben.play(challenge, 1)
    assert host.ask("GET", f"/c/{challenge}/beside/{anns}").status_code == 403
    hosts_own = [
        ("GET", f"{path}/results.csv"),
        ("PUT", f"{path}/board/{anns}/struck", {"struck": True}),
        ("PUT", f"{path}/closed", {"closed": True}),
    ]
    assert {ann.ask(*each).status_code for each in [*hosts_own, ("DELETE", path)]} == {403}
    assert all(host.ask(*each).is_success for each in hosts_own)

    refused = late.ask("POST", "/api/tables", {"game": "nim", "challenge": challenge})
    assert refused.json()["reason"] == "This challenge is closed."
    assert ben.play(challenge, 2, 1, 1) == bens
    assert late.board(challenge) == [("Ben", 4, 1)]
    assert [len(each.view(challenge)["struck"]) for each in (host, ann)] == [1, 0]
    assert ben.ask("GET", f"/c/{challenge}/beside/{anns}").status_code == 404

    host.ok("PUT", f"{path}/closed", {"closed": False})
    ann.play(challenge, 2, 2, 1)  # Being struck gives no new first try.
    assert late.board(challenge) == [("Ben", 4, 1)]
    host.ok("PUT", f"{path}/board/{anns}/struck", {"struck": False})
    assert late.board(challenge) == [("Ann", 3, 1), ("Ben", 4, 2)]
    assert (
        ann.ask("PUT", f"/api/challenges/{ann.host()}/board/{bens}/struck", {"struck": True}).status_code
        == 404
    )
    host.ok("DELETE", path)
    assert late.ask("GET", path).status_code == 404


def test_the_results_keep_names_as_text(serve):
    names = ["=1+1", "+A1", "-A1", "@A1", "007", "1 May", "true", 'Zoë, "Z"; Я', "'a"]
    host, *guests = serve(None, *names)
    challenge = host.host(sticks=2)
    for guest in guests[:-1]:
        guest.play(challenge, 2)
    guests[-1].play(challenge, 1)
    path = f"/api/challenges/{challenge}/results.csv"
    sheet = host.ask("GET", path).content
    assert sheet.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(sheet.decode("utf-8-sig")))
    assert header == ["Place", "Name", "Score", "Round 1", "Round 2", "Pairs", "Remark"]
    assert [row[1] for row in rows] == [name if name.startswith("Zo") else f"'{name}" for name in names]
    assert rows[0] == ["1", "'=1+1", "1", "1", "", "1", ""]
    assert rows[-1] == ["", "''a", "", "1", "", "0", "Unfinished"]
    assert "1;'=1+1;1;1;;1;" in host.ask("GET", path, **{"accept-language": "de"}).text


def test_a_playtest_lists_every_try_for_its_designer(serve):
    designer, ann = serve(None, "Ann")
    challenge = designer.host("heap")
    best = ann.play(challenge, 2, 2, 1)
    ann.play(challenge, 1, 1, 1, 2)
    assert ann.board(challenge) == [("Ann", 3, 1), ("Ann", 4, 2)]
    assert [each["mean"] for each in designer.ok("GET", "/api/playtests/heap")["challenges"]] == [3.5]
    assert ann.ok("GET", "/api/playtests/heap")["challenges"] == []
    assert designer.ask("GET", f"/c/{challenge}/beside/{best}").is_success


def test_a_try_that_is_not_ranked_is_marked(serve):
    [ann] = serve("Ann")
    challenge = ann.host(sticks=1, seconds=1e9)
    ann.play(challenge, 1)
    [row] = ann.view(challenge)["board"]
    assert (row["score"], row["place"], row["mark"]) == (1, None, "On the clock")


def test_a_long_board_comes_in_parts_and_keeps_ones_own_row_in_view(serve, monkeypatch):
    monkeypatch.setattr(boards, "ROWS_AT_ONCE", 2)
    guests = serve("A", "B", "C", "D", "E")
    challenge = guests[0].host(sticks=4)
    for guest, takes in zip(guests, [(2, 2), (1, 1, 2), (1, 2, 1), (1,), (1, 1, 1, 1)], strict=True):
        guest.play(challenge, *takes)
    view = guests[-1].view(challenge)
    assert (view["count"], view["own"]["place"]) == (5, 4)
    rows = view["board"]
    while view["next"]:
        view = guests[-1].view(f"{challenge}?after={view['next']}")
        rows += view["board"]
    assert [(row["name"], row["place"]) for row in rows] == [
        ("A", 1),
        ("B", 2),
        ("C", 2),
        ("E", 4),
        ("D", None),
    ]


def test_names_on_a_board_differ_and_follow_the_servers_rule(serve):
    ann, twin = serve("Ann", "Ann")
    challenge = ann.host()
    for guest in (ann, twin):
        guest.play(challenge)
    assert [name for name, *_ in ann.board(challenge)] == ["Ann", "Ann 2"]
    twin.ok("PUT", f"/api/challenges/{challenge}/name", {"name": " Ben "})
    assert [name for name, *_ in ann.board(challenge)] == ["Ann", "Ben"]

    [host] = serve(None, ready_made_names=True)
    host.headers = ann.headers
    assert {name.removesuffix(" 2") for name, *_ in host.board(challenge)} <= set(READY_MADE.values())
    assert "Ben" not in host.ask("GET", f"/api/challenges/{challenge}/results.csv").text
    assert host.ask("PUT", f"/api/challenges/{challenge}/name", {"name": "Ann"}).status_code == 403


@pytest.mark.parametrize("limit", ["challenges_per_player", "new_challenges_per_hour"])
def test_only_so_many_can_be_made(serve, limit):
    [ann] = serve("Ann", limits=Limits(**{limit: 1}))
    ann.host()
    refused = ann.ask("POST", "/api/challenges", {"game": "nim"})
    assert refused.status_code == 429
    assert limit.replace("_", "-") in refused.json()["reason"]
