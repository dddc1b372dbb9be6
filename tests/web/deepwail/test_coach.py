import psutil
import pytest

from tests.deepwail.known import KNOWN
from tests.support.client import Visitor
from tests.support.coaching import BY_HAND, LOOP, leave_at_once, open_game, play, upload, when_ready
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


def aim(visitor, table, target):
    with visitor.connect(table) as line:
        assert line.move(0, {"type": "goal", "goal": {"kind": "total", "target": target}})["ok"]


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


def test_the_servers_own_process_solves_nothing(visitor, server):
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


@pytest.mark.parametrize(
    ("method", "what"), [("GET", "advice"), ("GET", "review"), ("GET", "chances"), ("POST", "coach")]
)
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


def test_a_goal_is_played_for_the_average_until_its_chances_arrive(visitor):
    table = open_game(visitor, deck=upload(visitor, LOOP.replace("ep = 2", "ep = 3", 1)), tutor=True)
    when_ready(visitor, api(table, "advice"))
    aim(visitor, table, 31)
    early = when_ready(visitor, api(table, "advice"))
    assert ("chances_progress" in early, early["in_chances"]) == (True, False)
    advice = wait_for(lambda: (found := when_ready(visitor, api(table, "advice")))["in_chances"] and found)
    assert "chances_progress" not in advice
    totals = dict(when_ready(visitor, api(table, "chances"))["totals"])
    assert advice["expected"] == pytest.approx(totals[31], abs=1e-5)
    assert min(totals.values()) < 0.001 <= sorted(totals.values())[1]


def test_a_goals_review_adds_up_in_chances(visitor):
    table = open_game(visitor, seed=1)
    aim(visitor, table, 31)
    assert play(visitor, table) < 31
    review = when_ready(visitor, api(table, "review"))
    assert (review["target"], review["expectation"], review["outcome"]) == (31, 5200, 0)
    assert review["expectation"] + review["luck"] - review["mistakes"] == 0


def test_the_lessons_own_moves_get_no_advice_and_no_blame(visitor):
    table = visitor.open("deepwail", settings={"mode": "tutorial"}, start=True)["id"]
    ask_for_advice(visitor, table)
    assert refusal(visitor.request("GET", api(table, "advice")))[0] == 409
    play(visitor, table)
    forced = [step for step in when_ready(visitor, api(table, "review"))["steps"] if step["forced"]]
    assert any(not step["advice"]["options"][step["chosen"]]["best"] for step in forced)
    assert {(step["mistake"], step["better"]) for step in forced} == {(0, None)}


def test_an_unused_ability_is_blamed_on_its_owner(visitor):
    seats = [{"name": "Ada"}, {"name": "Bo"}]
    table = visitor.open("deepwail", settings={"seed": 5}, seats=seats, start=True)["id"]
    with visitor.connect(table) as line:
        assert line.move(0, {"type": "choose", "characters": ["Mabel", "Otis"]})["ok"]
    play(visitor, table, lambda game: leave_at_once(game) if game["board"]["reveals"] > 5 else 0)
    blamed = {
        (better["target"], step["player"])
        for step in when_ready(visitor, api(table, "review"))["steps"]
        if step["mistake"]
        and (better := step["advice"]["options"][step["better"]]["action"])["kind"] == "ability"
    }
    assert blamed == {(1, "Bo")}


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


def test_nothing_is_solved_unasked_and_a_stored_review_needs_no_solving(tmp_path):
    solutions = tmp_path / "solutions"
    solutions.mkdir()
    for leftover in (f"{'0' * 32}.solution", "tmpabc.partial", "solve.progress"):
        (solutions / leftover).touch()
    with running_server(tmp_path, "--limit", "solves=1") as server:
        visitor = Visitor(server.url)
        table = open_game(visitor, seed=1)
        play(visitor, table)
        assert not any(solutions.iterdir())
        review = when_ready(visitor, api(table, "review"))
        (links,) = solutions.iterdir()
        server.stop()
        links.unlink()
        server.start()
        stranger = Visitor(server.url)  # Whose solve fills the queue.
        stranger.request(
            "POST", api(open_game(stranger, calm_between_rounds=True), "coach")
        ).raise_for_status()
        assert when_ready(visitor, api(table, "review")) == review
        assert not links.exists()


def test_solves_have_a_named_limit_and_the_coach_needs_no_folder(tmp_path):
    (tmp_path / "solutions").touch()
    with running_server(tmp_path, "--limit", "solves=1") as server:
        visitor, stranger = Visitor(server.url), Visitor(server.url)
        first, same = (open_game(visitor, tutor=True) for _ in range(2))
        other = open_game(stranger, calm_between_rounds=True)
        assert visitor.request("POST", api(first, "coach")).json()["ahead"] == 0
        assert visitor.request("POST", api(same, "coach")).json()["ahead"] == 0
        status, reason = refusal(stranger.request("POST", api(other, "coach")))
        assert (status, "(limit: solves = 1)" in reason) == (429, True)
        assert when_ready(visitor, api(first, "advice"))["expected"] == PERFECT
