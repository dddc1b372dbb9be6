"""What was written against a release keeps working: its manual's code, examples, flags and routes."""

import json
import runpy
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support import interface
from tests.support.client import Visitor

EXAMPLES = Path(__file__).parents[1] / "examples"
RELEASES = sorted((Path(__file__).parent / "fixtures" / "programs").iterdir())

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def offered(release, part):
    return json.loads((release / "interface.json").read_bytes())[part]


def accepts(today, then):
    """Whether every call that fitted `then` fits `today`."""
    positional = [each for each in then if not each.startswith("*")]
    places = [each.rstrip("=") for each in today[: len(positional)]] == [
        each.rstrip("=") for each in positional
    ]
    names = {each.lstrip("*") for each in today}
    kept = all(each.lstrip("*") in names or f"{each.lstrip('*')}=" in names for each in then)
    return places and kept and all(each.endswith("=") or each in then for each in today)


def test_its_names_take_the_same_arguments(release):
    today, then = interface.parameters(), offered(release, "parameters")
    assert len(then) > 50
    assert [name for name in then if name not in today] == []
    assert {name: today[name] for name in then if then[name] and not accepts(today[name], then[name])} == {}


def test_its_flags_and_routes_are_still_there(release, client):
    assert set(offered(release, "flags")) <= set(interface.flags())
    assert set(offered(release, "routes")) <= set(interface.routes(client.get("/openapi.json").json()))


def test_its_commands_print_the_same_keys(release):
    for command, keys in offered(release, "keys").items():
        assert set(keys) <= set(interface.printed_keys(command)), command


def test_its_manuals_code_runs(release, capsys):
    for block in (release / "manual.txt").read_text(encoding="utf-8").split("# ---\n"):
        exec(block, {})
        assert capsys.readouterr().out


@pytest.mark.parametrize(("name", "argument"), [("deepwail_bot", interface.SMALL), ("deepwail_learner", 1)])
def test_its_examples_run(release, name, argument, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", [name, str(argument)])
    runpy.run_path(release / f"{name}.py", run_name="__main__")
    assert " EP" in capsys.readouterr().out


@pytest.mark.slow
def test_its_program_races_todays_at_a_live_table(release, server):
    host = Visitor(server.url)
    table = host.open("shaky", settings={"points": 1}, seats=[])
    with ExitStack() as stack:
        line, programs = stack.enter_context(host.connect(table["id"])), []
        for folder in (release, EXAMPLES):
            command = [sys.executable, folder / "live_seat.py", server.url, table["code"]]
            programs.append(stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True)))
            stack.callback(programs[-1].kill)
            line.until(lambda view: sum(seat["ready"] for seat in view["table"]["seats"]) == len(programs))
        assert line.command("start")["ok"]
        view = line.until(lambda view: view["table"]["status"] == "over", seconds=300)
        assert view["table"]["seats"][0]["name"] == "Robot"
        for seat, program in enumerate(programs):
            said = "I won.\n" if seat == view["game"]["winner"] else "I lost.\n"
            assert program.communicate(timeout=60) == (said, None)
        assert view["game"]["winner"] is not None
