import psutil
import pytest

from tests.deepwail.known import KNOWN
from tests.support.client import Visitor
from tests.support.coaching import BY_HAND, LOOP, open_game, play, upload, when_ready
from tests.support.server import running_server, wait_for

PERFECT = pytest.approx(KNOWN[2].perfect, abs=0.001)


@pytest.fixture
def visitor(server):
    return Visitor(server.url)


def api(table, what):
    return f"/api/deepwail/tables/{table}/{what}"


def refusal(response):
    return response.status_code, response.json()["reason"]


def ask_for_advice(visitor, table):
    with visitor.connect(table) as line:
        assert line.move(0, {"type": "advice"})["ok"]


def test_there_is_no_advice_until_the_log_says_that_it_was_asked_for(visitor):
    table = open_game(visitor)
    assert wait_for(lambda: visitor.request("POST", api(table, "coach")).json() == {"status": "ready"})
    assert visitor.request("GET", api(table, "advice")).status_code == 403
    ask_for_advice(visitor, table)
    advice = when_ready(visitor, api(table, "advice"))
    assert (advice["exact"], advice["expected"], advice["risk"]) == (True, PERFECT, 0)
    assert [(option["label"], option["worth"], option["best"]) for option in advice["options"]] == [
        ("Reveal a card", PERFECT, True)
    ]


def test_the_server_maps_solutions_and_never_imports_numba(visitor, server):
    when_ready(visitor, api(open_game(visitor, tutor=True), "advice"))
    assert not [part.path for part in psutil.Process(server.process.pid).memory_maps() if "llvm" in part.path]


def test_advice_does_not_depend_on_the_order_of_the_deck(visitor):
    tables = [open_game(visitor, tutor=True, seed=seed) for seed in (1, 2)]
    assert when_ready(visitor, api(tables[0], "advice")) == when_ready(visitor, api(tables[1], "advice"))


@pytest.mark.parametrize("players", [1, 2])
def test_following_the_advice_makes_a_review_without_mistakes(visitor, players):
    table = open_game(visitor, players, tutor=True, seed=4)

    def best(game):
        advice = when_ready(visitor, api(table, "advice"))
        assert advice["state"] == game["state"]
        assert [option["action"] for option in advice["options"]] == [
            o["move"]["action"] for o in game["offers"]
        ]
        return next(at for at, option in enumerate(advice["options"]) if option["best"])

    score = play(visitor, table, best)
    review = when_ready(visitor, api(table, "review"))
    assert (review["mistakes"], review["expectation"] + review["luck"]) == (0, 100 * score)
    assert len({step["player"] for step in review["steps"]}) == players


def test_a_review_opens_only_after_the_game_and_adds_up(visitor):
    table = open_game(visitor, seed=1)
    for path in (api(table, "review"), f"/t/{table}/review"):
        assert refusal(visitor.request("GET", path)) == (409, "The review opens once the game is over.")
    score = play(visitor, table)
    review = when_ready(visitor, api(table, "review"))
    assert review["mistakes"] > 0
    expected = review["expectation"]
    for step in review["steps"]:
        expected += step["luck"] - step["mistake"]
        assert step["expected"] == expected
    assert expected == 100 * score == review["expectation"] + review["luck"] - review["mistakes"]


def test_records_learn_of_mistakes_though_nobody_opens_the_review(visitor):
    table = open_game(visitor, seed=1)
    play(visitor, table)
    assert visitor.request("POST", "/api/deepwail/reviews").json() == {"pending": 1}
    wait_for(lambda: visitor.request("POST", "/api/deepwail/reviews").json() == {"pending": 0})
    page = visitor.request("GET", "/records").text.replace("&nbsp;", " ")
    assert f"{when_ready(visitor, api(table, 'review'))['mistakes'] / 100:.1f} lost to mistakes" in page


@pytest.mark.parametrize(("method", "what"), [("GET", "advice"), ("GET", "review"), ("POST", "coach")])
def test_what_cannot_be_coached_is_refused_with_its_reason(visitor, server, method, what):
    def reason(table, asker=visitor):
        return refusal(asker.request(method, api(table, what)))

    assert reason(open_game(visitor, tutor=True), Visitor(server.url))[0] == 404
    assert reason("%00%ff")[0] == 404
    assert reason(visitor.open("deepwail")["id"]) == (404, "No game of Deepwail has begun at this table.")
    assert reason(visitor.open("deepwail", start=True)["id"]) == (
        409,
        "The characters have not been chosen yet.",
    )
    assert "by hand (Trapdoor)" in reason(open_game(visitor, deck=upload(visitor, BY_HAND)))[1]


def test_a_damaged_solution_is_solved_again_while_the_server_runs(visitor, server):
    table = open_game(visitor, tutor=True)
    before = when_ready(visitor, api(table, "advice"))
    for path in server.data_dir.glob("solutions/*.solution"):
        if path.stat().st_size < 1_000_000:
            path.write_bytes(b"damaged!")
    assert visitor.request("GET", api(table, "advice")).json()["status"] == "solving"
    assert when_ready(visitor, api(table, "advice")) == before


def test_a_deck_that_is_too_large_gets_estimates(visitor):
    rooms = "".join(f'[[location]]\nname = "Room {n}"\nep = 2\n' for n in range(20))
    table = open_game(visitor, deck=upload(visitor, f"{LOOP}\n{rooms}"), tutor=True, calm_between_rounds=True)
    assert when_ready(visitor, api(table, "advice"))["exact"] is False
    score = play(visitor, table)
    review = when_ready(visitor, api(table, "review"))
    assert (review["exact"], review["expectation"] + review["luck"] - review["mistakes"]) == (
        False,
        100 * score,
    )


def test_solves_have_a_named_limit_and_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "solutions").touch()
    with running_server(tmp_path, "--limit", "solves=1") as server:
        visitor = Visitor(server.url)
        first, same, other = (open_game(visitor, calm_between_rounds=calm) for calm in (False, False, True))
        assert visitor.request("POST", api(first, "coach")).json()["ahead"] == 0
        assert visitor.request("POST", api(same, "coach")).json()["ahead"] == 0
        status, reason = refusal(visitor.request("POST", api(other, "coach")))
        assert (status, reason.endswith("(limit: solves = 1).")) == (429, True)
        failed = wait_for(
            lambda: (answer := visitor.request("POST", api(first, "coach"))).is_error and answer
        )
        assert refusal(failed) == (
            503,
            "The coach cannot keep its work: the server's disk is full or read-only.",
        )
