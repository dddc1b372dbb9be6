import json

import pytest

QUICK = ("shaky", "simulate", "--points", 1, "--round-limit", 40)


def test_simulate_prints_one_json_object_of_matches_and_rounds(run_cli):
    code, out, err = run_cli(*QUICK, "--bots", "easy,normal", "--matches", 2, "--json")
    matches = json.loads(out)["matches"]
    assert (code, err, len(matches)) == (0, "", 2)
    assert matches[0] != matches[1]
    for match in matches:
        *skipped, last = match["rounds"]
        assert skipped == [{"winner": None, "seconds": 40}] * len(skipped)
        assert (match["points"][last["winner"]], sum(match["points"])) == (1, 1)
        assert 0 < last["seconds"] <= 40


def test_a_seed_plays_the_same_matches_again(run_cli):
    first, again, other = (
        run_cli(*QUICK, "--bots", "normal", "--seed", seed, "--json") for seed in (7, 7, 8)
    )
    assert first == again != other


@pytest.mark.parametrize("game", ["1", "2", "variation"])
def test_one_bot_plays_alone_and_a_round_at_the_limit_has_no_winner(run_cli, game):
    _, out, _ = run_cli("shaky", "simulate", "--game", game, "--bots", "easy", "--round-limit", 0.1, "--json")
    (match,) = json.loads(out)["matches"]
    assert (match["points"], match["rounds"]) == ([0], [{"winner": None, "seconds": 0.1}] * 10)


def test_without_json_it_prints_a_row_for_each_seat(run_cli):
    assert run_cli(*QUICK, "--bots", "Normal ")[1].splitlines()[1].split()[:4] == ["0", "normal", "1", "1"]


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--game", "3", "no game '3'"),
        ("--bots", "easy,clever", "no bot called 'clever'"),
        ("--bots", "", "no bot called ''"),
        ("--bots", ",".join(["easy"] * 9), "1 to 8 seats"),
        ("--matches", 0, "at least 1"),
        ("--points", 48, "1 to 47"),
        ("--round-limit", 0, "positive"),
        ("--round-limit", "nan", "positive"),
        ("--round-limit", "1e308", "positive"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(run_cli, flag, value, cause):
    code, out, err = run_cli("shaky", "simulate", flag, value, "--json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
