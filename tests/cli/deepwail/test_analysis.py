import json

import pytest

from manors.deepwail import RANKS, load_deck
from manors.deepwail.solver import space
from tests.deepwail.known import FIXTURES, KNOWN

LOOP = FIXTURES / "decks" / "loop.toml"


@pytest.fixture
def deepwail(run_cli, tmp_path):
    return lambda command, *arguments: run_cli("deepwail", command, "--data-dir", tmp_path, *arguments)


@pytest.mark.parametrize("known", KNOWN[2:4], ids=str)
def test_solve_prints_one_json_object_and_keeps_the_solution(deepwail, known, tmp_path):
    house_rule = ["--calm-between-rounds"] * known.calm
    code, out, err = deepwail("solve", "--deck", LOOP, "--characters", "Cy,Di", *house_rule, "--json")
    assert (code, err) == (0, "")
    assert json.loads(out) == {"expected_score": pytest.approx(known.perfect, abs=0.001), "exact": True}
    assert len(list(tmp_path.glob("solutions/*.links"))) == 1


def test_solve_in_words(deepwail):
    assert (
        deepwail("solve", "--deck", LOOP)[1] == "Perfect play with Cy and Di scores 27.339 EP on average.\n"
    )


def test_an_estimate_says_so_wherever_it_is_printed(deepwail, monkeypatch):
    monkeypatch.setattr(space, "MOST_POSITIONS", 0)
    for command in (["solve"], ["solve", "--target", 31], ["simulate", "--games", 2]):
        assert "estimates" in deepwail(*command, "--deck", LOOP)[1]
        assert json.loads(deepwail(*command, "--deck", LOOP, "--json")[1])["exact"] is False


@pytest.mark.parametrize("bot", ["after:3", "best"])
def test_simulate_repeats_with_its_seed(deepwail, bot):
    def run(seed):
        return json.loads(
            deepwail("simulate", "--deck", LOOP, "--bot", bot, "--games", 40, "--seed", seed, "--json")[1]
        )

    result = run(1)
    assert result == run(1) != run(2)
    assert list(result["ranks"]) == list(RANKS)
    assert result["games"] == 40 == sum(result["ranks"].values()) + result["unranked"]
    assert result["mean_score"] > 0 < result["stdev"]


def test_simulate_in_words(deepwail):
    code, out, _ = deepwail("simulate", "--bot", "after:1", "--games", 1)
    assert code == 0
    assert out.startswith("after:1 with Mabel and Otis, 1 game\nMean score 0.00 EP")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--bot", "after:"], "--bot"),
        (["simulate", "--bot", "after:-1"], "--bot"),
        (["simulate", "--bot", "after:99999"], "--bot"),
        (["simulate", "--games", "0"], "--games"),
        (["solve", "--target", "-1"], "--target"),
        (["simulate", "--target", "master"], "--target"),
        (["solve", "--characters", "Mabel,Otto"], "Otto"),
        (["solve", "--deck", "missing.toml"], "missing.toml"),
    ],
)
def test_bad_input_names_its_cause(deepwail, arguments, cause):
    code, out, err = deepwail(*arguments, "--json")
    assert (code, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("command", [["solve"], ["simulate", "--bot", "after:2"]])
def test_a_deck_with_a_card_done_by_hand_has_no_solver_and_no_bots(deepwail, command, tmp_path):
    deck = tmp_path / "hand.toml"
    deck.write_text(LOOP.read_text().replace("panic or escape", "by hand: sing"))
    code, _, err = deepwail(*command, "--deck", deck)
    assert code == 2
    assert "by hand (Trapdoor)" in err


def test_solve_for_a_target(deepwail):
    result = json.loads(deepwail("solve", "--deck", LOOP, "--target", 31, "--json")[1])
    assert (result["chance"], result["exact"]) == (pytest.approx(0.520012, abs=0.0002), True)
    assert result["expected_score"] == pytest.approx(KNOWN[2].perfect, abs=0.001)


@pytest.mark.parametrize(
    ("target", "share"), [(86, "23.96%"), (0, "100.00%"), (190, "under 0.01%"), (999, "0.00%")]
)
def test_a_target_in_words(deepwail, target, share):
    out = deepwail("solve", "--target", target)[1]
    assert out == f"Perfect play with Mabel and Otis reaches {target} EP in {share} of games.\n"


def test_the_bot_best_plays_for_the_target(deepwail):
    def run(*target):
        arguments = ["--deck", FIXTURES / "decks" / "small.toml", "--games", 300, "--seed", 1, "--json"]
        return json.loads(deepwail("simulate", *arguments, *target)[1])

    daring, usual = run("--target", 46), run()
    assert daring["reached"] == daring["ranks"]["Showy Seeker"] / 300 == pytest.approx(0.0636, abs=0.04)
    assert daring["mean_score"] < usual["mean_score"]
    assert "reached" not in usual


def test_any_bot_is_measured_against_a_target_and_the_decks_own_ranks(deepwail):
    arguments = [
        "simulate",
        "--deck",
        "little",
        "--bot",
        "after:3",
        "--games",
        50,
        "--seed",
        1,
        "--target",
        8,
    ]
    result, ranks = json.loads(deepwail(*arguments, "--json")[1]), load_deck("little").ranks
    assert list(result["ranks"]) == list(ranks)
    assert result["reached"] == sum(result["ranks"][name] for name in ranks if ranks[name] >= 8) / 50
    assert f"Reached 8 EP in {result['reached']:.1%} of games" in deepwail(*arguments)[1]
