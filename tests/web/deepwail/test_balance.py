import pytest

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
    assert report["pairs"][2]["ranks"]["Passable Pathfinder"] == report["pairs"][2]["games"]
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
