from collections import Counter

import pytest

from manors.adapters.deepwail.coaching.balance import balance_report
from manors.adapters.deepwail.coaching.jobs import Waiting
from manors.deepwail import RANKS, balance, load_deck
from manors.deepwail.bots import Scores
from manors.deepwail.solver import Solver
from tests.support.client import Visitor
from tests.support.coaching import BY_HAND, LOPSIDED, upload, when_ready


@pytest.fixture
def visitor(server):
    return Visitor(server.url)


def test_the_report_has_every_pair_and_its_warnings(visitor):
    path = f"/api/deepwail/decks/{upload(visitor, LOPSIDED)}/balance"
    assert visitor.request("GET", f"{path}?calm=1").json()["doing"] == "Playing Ida and Jo: pair 1 of 3"
    report = when_ready(visitor, path)
    assert [(pair["title"], pair["expected"], pair["lost_rounds"]) for pair in report["pairs"]] == [
        ("Ida and Jo", 72, 0),
        ("Ida and Kit", 72, 0),
        ("Jo and Kit", 36, 0),
    ]
    assert report["pairs"][2]["ranks"] == [0, 0, 0, report["pairs"][2]["games"], 0, 0, 0]
    chances = {rank["name"]: [each["chance"] for each in rank["chances"]] for rank in report["ranks"]}
    assert list(chances.values()) == [[1, 1, 1]] * 3 + [[1, 1, 0]] * 2 + [[0, 0, 0]]
    assert list(chances) == list(RANKS)
    assert [(ability["face"]["name"], ability["uses"]) for ability in report["abilities"]] == [
        ("Ida", [{"partner": "Jo", "each_game": 3}, {"partner": "Kit", "each_game": 3}]),
        ("Jo", [{"partner": "Ida", "each_game": 0}, {"partner": "Kit", "each_game": 0}]),
    ]
    for cause in (
        "Far ahead of the rest: Ida and Jo",
        "Jo’s TERRIFIED ability was never",
        "Manor Master is out of reach",
    ):
        assert any(warning.startswith(cause) for warning in report["warnings"])


class SlowCoaching:
    """It has ended no game, and has the chances of only the first two pairs."""

    def study(self, rules, player):
        return balance.PairReport(rules.setup.characters, True, 60, Scores(), 0, Counter())

    def report_curve(self, rules, player):
        return Waiting(0.5, 0) if "Silas" in rules.setup.characters else Solver().stored_curve(rules)


def test_a_report_has_the_chances_so_far_and_needs_no_games():
    report = balance_report(SlowCoaching(), load_deck(), False, "player")
    assert (report["status"], report["progress"]) == ("solving", 8.5 / 12)
    assert report["doing"] == "Working out the chances of Mabel and Silas: pair 3 of 6"
    first, _ = report["ranks"][-1]["chances"]
    assert first == {"title": "Mabel and Otis", "exact": True, "chance": pytest.approx(0.239553, abs=0.0002)}
    assert (len(report["pairs"]), report["abilities"], report["warnings"]) == (6, [], [])


def test_a_deck_with_a_card_done_by_hand_says_why_it_has_no_report(visitor):
    deck = upload(visitor, BY_HAND)
    assert "by hand (Trapdoor)" in visitor.request("GET", f"/decks/{deck}/balance").text
    assert (
        "by hand (Trapdoor)" in visitor.request("GET", f"/api/deepwail/decks/{deck}/balance").json()["reason"]
    )


@pytest.mark.parametrize("path", ["/decks/{}/balance", "/api/deepwail/decks/{}/balance"])
def test_another_players_deck_and_bad_input_are_refused(visitor, server, path):
    theirs = upload(Visitor(server.url), LOPSIDED)
    assert visitor.request("GET", path.format(theirs)).status_code == 404
    assert visitor.request("GET", path.format("%00%ff")).status_code == 404
    assert visitor.request("GET", path.format("starter") + "?calm=maybe").status_code == 422
