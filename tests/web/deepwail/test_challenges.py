"""A Deepwail challenge through a real server: its board, and what the coach adds to it."""

from tests.support.client import Visitor
from tests.support.coaching import BY_HAND, open_game, play, upload, when_ready
from tests.support.server import wait_for


def make(visitor, **body):
    return visitor.request("POST", "/api/challenges", json=body)


def try_at(visitor, challenge, name):
    return visitor.open("deepwail", challenge=challenge, seats=[{"name": name}])["id"]


def board(visitor, challenge):
    return visitor.request("GET", f"/api/challenges/{challenge}").json()


def test_the_board_gains_mistakes_and_the_coachs_score_and_games_open_only_after_a_try(server):
    ada, bo, cy = (Visitor(server.url) for _ in range(3))
    run = open_game(ada)
    score = play(ada, run)
    challenge = make(ada, table=run).json()["id"]
    hers = [f"/api/deepwail/tables/{run}/{part}" for part in ("outline", "review")]
    link = ada.request("PUT", f"/api/tables/{run}/shares/review").json()["url"].removeprefix(server.url)

    table = try_at(bo, challenge, "Bo")
    assert {bo.request("GET", path).status_code for path in (*hers, link)} == {403}
    assert play(bo, table) == score  # The same cards, played in the same way.
    assert {bo.request("GET", path).status_code for path in (*hers, link)} == {200}
    assert bo.request("GET", f"/api/deepwail/tables/{table}/record").json()["score"] is None

    advised = try_at(cy, challenge, "Cy")
    with cy.connect(advised) as line:
        assert line.move(0, {"type": "advice"})["ok"]
    play(cy, advised)

    def filled():
        found = board(cy, challenge)
        return (
            found["facts"] and all(row["detail"]["mistakes"] is not None for row in found["board"]) and found
        )

    found = wait_for(filled, seconds=180)
    rows = [(row["name"], row["score"], row["place"], row["unranked"]) for row in found["board"]]
    assert rows == [("Ada", score, 1, None), ("Bo", score, 1, None), ("Cy", score, None, "advice")]
    assert {row["detail"]["mistakes"] for row in found["board"]} == {
        when_ready(ada, hers[1])["mistakes"] / 100
    }
    assert found["facts"][0].startswith("With Cy and Di, the coach scores ")


def test_a_designers_challenge_outlives_the_deck_and_needs_no_coach(server):
    designer, tester = Visitor(server.url), Visitor(server.url)
    deck = upload(designer, BY_HAND)
    request = {"game": "deepwail", "settings": {"deck": deck}, "design": deck}
    assert make(tester, **request).status_code == 404
    challenge = make(designer, **request).json()["id"]
    designer.request("DELETE", f"/api/deepwail/decks/{deck}").raise_for_status()
    tables = [try_at(tester, challenge, "Bo") for _ in range(2)]
    scores = [play(tester, table) for table in tables]
    assert [row["score"] for row in board(designer, challenge)["board"]] == sorted(scores, reverse=True)
    seen = designer.request("GET", f"/api/deepwail/tables/{tables[0]}/outline").json()
    assert (seen["total"], seen["has_review"]) == (scores[0], False)
