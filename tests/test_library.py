"""The library as its users meet it: the examples, the manual's code, and what importing costs."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from manors import deepwail, envs, shaky
from tests.deepwail.strategies import SAMPLES, sample_deck

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```python\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=600)


def output(*arguments):
    done = python(*arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_importing_the_rules_loads_no_web_database_or_llvm_code():
    script = "from manors.shaky import *; from manors.deepwail import *; import sys; print(*sys.modules)"
    loaded = set(output("-c", script).split())
    heavy = {
        "fastapi",
        "starlette",
        "uvicorn",
        "websockets",
        "sqlalchemy",
        "sqlite3",
        "llvmlite",
        "gymnasium",
    }
    assert {"manors.shaky.match", "manors.deepwail.coach"} <= loaded
    assert not loaded & {*heavy, "manors.web", "manors.tables", "manors.storage"}


def test_without_the_extra_the_error_says_what_to_install():
    done = python("-c", "import sys; sys.modules['gymnasium'] = None; import manors.envs")
    assert "needs gymnasium. Install Manors with its extra: manors[rl]." in done.stderr


@pytest.mark.parametrize("package", [shaky, deepwail, envs], ids=lambda package: package.__name__)
def test_the_manual_names_all_that_is_public(package):
    assert [name for name in package.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_the_manuals_code_runs(block, capsys):
    exec(block, {})
    assert capsys.readouterr().out


def test_the_deepwail_bot_is_twenty_lines_and_knows_its_distance_from_perfect_play():
    assert len((ROOT / "examples/deepwail_bot.py").read_text().splitlines()) <= 20
    printed = output("examples/deepwail_bot.py", SAMPLES / "small.toml")
    score, perfect, distance = map(float, re.findall(r"([\d.]+) EP", printed))
    assert perfect == 31.9
    assert 0 < score < perfect
    assert distance == pytest.approx(perfect - score, abs=0.11)


def test_the_learner_improves():
    first, *_, last = map(float, re.findall(r"([\d.]+) EP", output("examples/deepwail_learner.py", "10")))
    assert last > 2 * first


def test_the_program_says_why_it_cannot_join(server):
    done = python("examples/live_seat.py", server.url, "????")
    assert done.returncode == 1
    assert "code" in done.stderr
    assert "Traceback" not in done.stderr


SMALL, STARTER = sample_deck("small"), deepwail.load_deck()


@pytest.mark.parametrize(
    ("slip", "error", "cause"),
    [
        (lambda: deepwail.Game("small.csv"), TypeError, "needs a Deck"),
        (lambda: deepwail.Game(SMALL, "Ann,Ben"), TypeError, "list of two names"),
        (lambda: deepwail.Game(SMALL, SMALL.characters), TypeError, "list of two names"),
        (lambda: deepwail.Game(SMALL).finish(deepwail.Coach.solve(SMALL).best), TypeError, "game.state"),
        (
            lambda: deepwail.Coach.solve(SMALL).advise(deepwail.Game(deepwail.load_deck()).state),
            ValueError,
            "other cards",
        ),
        (
            lambda: deepwail.Coach.solve(SMALL).best(deepwail.Game(SMALL, ["Ben", "Ann"]).state),
            ValueError,
            "it plays Ann and Ben, and the game has Ben and Ann",
        ),
        (
            lambda: deepwail.Coach.solve(STARTER).advise(deepwail.Game(STARTER, ["Wren", "Silas"]).state),
            ValueError,
            "it plays Mabel and Otis, and the game has Wren and Silas",
        ),
        (
            lambda: deepwail.Coach.solve(SMALL).value(deepwail.Game(SMALL, calm_between_rounds=True).state),
            ValueError,
            "the game has Ann and Ben with calm_between_rounds",
        ),
        (lambda: deepwail.Coach.solve(SMALL, target="Manor Master"), TypeError, "whole number of EP"),
        (lambda: deepwail.Coach.solve(SMALL, target=-1), ValueError, "from 0 to"),
        (lambda: shaky.Box(manor="maze"), TypeError, "such as load_manor gives"),
        (lambda: shaky.play_match([shaky.Bot]), TypeError, "instance of a Bot"),
        (lambda: shaky.play_match([shaky.make_bot("normal")] * 2), ValueError, "one of its own"),
    ],
)
def test_a_newcomers_slip_is_named(slip, error, cause):
    with pytest.raises(error, match=cause):
        slip()


def test_a_folder_may_be_a_string_and_a_seed_or_a_game_any_whole_number(tmp_path):
    coach = deepwail.Coach.solve(SMALL, cache=str(tmp_path))
    assert len(list(tmp_path.glob("*.links"))) == 1
    games = [deepwail.Game(SMALL, seed=seed) for seed in (3, np.int64(3))]
    for game in games:
        game.finish(lambda game: coach.best(game.state))
    assert games[0].history == games[1].history
    assert shaky.play_match(["easy"], 2, round_limit=0.1) == shaky.play_match(["easy"], "2", round_limit=0.1)


def test_a_bot_that_writes_to_what_it_sees_moves_nothing():
    class Scribbler(shaky.Bot):
        def race(self, sight):
            sight.poses[:, :2] = -1000
            for wanted in sight.wanted:
                row = next(
                    n for n, kind in enumerate(sight.kinds) if kind == wanted and sight.poses[n, 0] < 0
                )
                sight.poses[row, :2] = sight.manor.rooms[sight.room].centre
            return shaky.Action(call=sight.tick == 3)

    assert (
        shaky.play_match([Scribbler()], game="2", points=1, round_limit=0.2, manor="cottage").winner is None
    )
