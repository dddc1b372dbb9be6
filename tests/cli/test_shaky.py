import json
import sys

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
        ("--bots", "nowhere:Bot", "no module nowhere in"),
        ("--bots", "json.py:Bot", "there is no file"),
        ("--bots", "my bot:", "as module:Class"),
        ("--manor", "mase", 'Did you mean "maze"?'),
        ("--manor", "nowhere.toml", "nowhere.toml: The file cannot be read"),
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


BOTS = """
from manors.shaky import Action, Bot

class Idle(Bot):
    def race(self, sight):
        if sight.tick == 0:
            print(sight.manor.name, self.rng.random())
        return Action()

class Faulty(Bot):
    def race(self, sight):
        return 1 / 0

class Mute(Bot):
    def race(self, sight):
        pass

class Fussy(Idle):
    def __init__(self, depth):
        pass

class Unfinished(Bot):
    pass

class Stranger:
    pass

class Moody(Idle):
    def __init__(self):
        print("mood", self.rng.random())
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    (tmp_path / "needy.py").write_text("import no_such_library")
    (tmp_path / "garbled.py").write_text("def race(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


@pytest.mark.parametrize("name", ["mine:Idle", "mine.py:Idle"])
def test_ones_own_bot_takes_a_seat_and_each_seat_gets_a_win_rate(run_cli, own_bots, name):
    arguments = (*QUICK, "--bots", f"{name}, Normal", "--manor", "cottage", "--matches", 2)
    code, out, err = run_cli(*arguments, "--json")
    answer = json.loads(out)
    assert (code, answer["bots"], answer["manor"]["name"]) == (0, [name, "normal"], "The Cottage")
    rates = [(seat["win_rate"], *seat["interval"]) for seat in answer["seats"]]
    assert rates == [pytest.approx((0, 0, 0.658), abs=1e-3), pytest.approx((1, 0.342, 1), abs=1e-3)]
    printed = err.splitlines()
    assert len(set(printed)) == len(printed) >= 2, "Each match has its own luck."
    assert printed[0].startswith("The Cottage")
    _, table, again = run_cli(*arguments)
    assert table.splitlines()[2].endswith("100%   34% to 100%")
    assert again == err


def test_a_bot_that_draws_on_its_luck_as_it_is_made_has_other_luck_in_each_seat(run_cli, own_bots):
    _, _, err = run_cli("shaky", "simulate", "--bots", "mine:Moody,mine:Moody", "--round-limit", 0.1)
    assert len({line for line in err.splitlines() if line.startswith("mood")}) == 2


def test_two_files_of_one_name_are_two_bots(run_cli, own_bots, tmp_path):
    (tmp_path / "old bots").mkdir()
    (tmp_path / "old bots" / "mine.py").write_text(BOTS.replace("sight.manor.name", "'Older'"))
    bots = "mine.py:Idle,old bots/mine.py:Idle"
    _, _, err = run_cli("shaky", "simulate", "--bots", bots, "--round-limit", 0.1)
    assert {line.split()[0] for line in err.splitlines()} == {"Shaky", "Older"}


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("mine:Idel", ['mine.py has no Idel. Did you mean "Idle"?']),
        ("mine.py", ["your own as module:Class"]),
        ("mine:Stranger", ["not a subclass of manors.shaky.Bot"]),
        ("mine:Unfinished", ["needs a method race"]),
        ("mine:Fussy", ["Fussy() failed", "'depth'"]),
        ("mine:Faulty", ["match 1 failed: ZeroDivisionError", "mine.py, line 12, in race"]),
        ("mine:Mute", ["Mute.race must return an Action"]),
        ("needy:Bot", ["importing needy failed", "no_such_library", "needy.py, line 1"]),
        ("garbled:Bot", ["SyntaxError", "garbled.py, line 1"]),
    ],
)
def test_what_is_wrong_with_ones_own_bot_is_named(run_cli, own_bots, name, causes):
    code, out, err = run_cli(*QUICK, "--bots", name)
    assert (code, out, "Traceback" in err) == (2, "", False)
    assert [cause for cause in causes if cause not in err] == []


LODGE = """name = "The Lodge"
rooms = [["Kitchen", "Library", "Ballroom"], ["Cellar", "Attic", ""]]
mousehole = [["Kitchen", "Library"]]
ice = ["Cellar"]
pillar = ["Cellar"]
"""


def test_check_shows_a_manors_floor_plan(run_cli, tmp_path):
    (path := tmp_path / "lodge.toml").write_text(LODGE)
    assert run_cli("shaky", "check", path)[1].splitlines() == [
        "+--------------+--------------+--------------+",
        "|              |              |              |",
        "|   Kitchen    o   Library        Ballroom   |",
        "|              |              |              |",
        "+----      ----+----      ----+--------------+",
        "|              |              |##############|",
        "|    Cellar         Attic     |##############|",
        "| ice, pillar  |              |##############|",
        "+--------------+--------------+--------------+",
        "An o is a mousehole.",
        "The Lodge is ready to play: 5 rooms.",
    ]
    answer = json.loads(run_cli("shaky", "check", path, "--json")[1])
    assert (answer["name"], answer["ice"], answer["shut"]) == ("The Lodge", ["Cellar"], [])


def test_check_lists_every_problem_and_names_a_room_that_cannot_be_reached(run_cli, tmp_path):
    (path := tmp_path / "lodge.toml").write_text(LODGE + 'shut = [["Library", "Ballroom"]]\nrug = ["Celar"]')
    code, out, err = run_cli("shaky", "check", path, "--json")
    assert (code, out) == (2, "")
    assert "has 2 problems" in err
    assert "cannot be reached through ordinary doorways: Ballroom." in err
