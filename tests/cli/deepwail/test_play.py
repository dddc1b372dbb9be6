import io
import os
import select
import subprocess
import sys
from types import SimpleNamespace

import pytest

from manors.adapters.deepwail import Deepwail
from manors.cli.deepwail.terminal.keyboard import ENTER, Terminal
from manors.tables.history import read_history
from tests.deepwail.decks.files import SMALL_CSV
from tests.deepwail.strategies import SAMPLES, sample_deck
from tests.support.client import Visitor
from tests.support.server import running_server

SMALL = ("--deck", SAMPLES / "small.toml")
LEAVE_AT_ONCE = ["1", "l"] * 15


@pytest.fixture
def play(run_cli, store, tmp_path, monkeypatch):
    """Run the command with these answers, on the folder of the `store` fixture."""

    def run(answers, *options):
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO("".join(f"{a}\n" for a in answers).encode()))
        )
        code, out, err = run_cli("deepwail", "play", "--data-dir", tmp_path / "data", *options)
        assert (code, err) == (0, "")
        return " ".join(out.split())

    return run


def records(store):
    return store.records.recent(store.players.local(), "deepwail")


def playthrough(store):
    player = store.players.local()
    [table] = store.log.unfinished(player)
    return read_history(store, {"deepwail": Deepwail()}, table.id, player).state


def test_a_whole_game_sets_the_local_players_record(play, store):
    out = play(LEAVE_AT_ONCE, *SMALL)
    [record] = records(store)
    assert record.category == f"solo:{sample_deck('small').fingerprint}:carry"
    assert f"= {record.score:.0f} EP" in out
    assert "A new record!" in out
    assert "The game is kept" not in out


def test_two_players_choose_a_character_each_and_take_turns(play, store):
    out = play(["4", "", *LEAVE_AT_ONCE], "--name", "[/b]Ada", "--name", "Bo")
    assert "[/b]Ada reveals" in out
    assert "Bo reveals" in out
    assert records(store)[0].detail["characters"] == ["Silas", "Mabel"]


def test_the_next_run_offers_to_resume(play, store):
    assert "The game is kept" in play(["", "nonsense", "d", "", "h", "", "q"], *SMALL)
    assert playthrough(store).played
    assert "1 small: Round 1, 0 EP, with Ann and Ben" in play(["", *LEAVE_AT_ONCE])
    assert records(store)[0].detail["deck"] == "small"
    assert store.log.unfinished(store.players.local()) == []


def test_only_a_game_of_the_kind_asked_for_is_offered(play):
    play([], *SMALL)
    assert "Resume" not in play([], "--daily")
    assert "Daily game" not in play([], *SMALL)
    offered = play([], "--daily")
    assert ("Daily game" in offered, "small" in offered) == (True, False)


def test_one_game_goes_from_the_browser_to_the_terminal_and_back(play, store, tmp_path):
    with running_server(tmp_path / "data") as server:
        browser = Visitor(server.url)
        link = {"token": store.players.new_link(store.players.local(), seconds=600)}
        browser.request("POST", "/api/me/link/follow", json=link).raise_for_status()
        table = browser.open("deepwail", settings={"seed": 1}, start=True)["id"]
        with browser.connect(table) as line:
            line.move(0, {"type": "choose", "characters": ["Wren", "Silas"]})
            assert line.move(0, line.view["game"]["offers"][0]["move"])["ok"]
            revealed = line.view["game"]["log"][0]["text"]

        out = play(["", "l", "q"])
        assert "Round 1, 0 EP, with Wren and Silas" in out
        assert "Round 2 of 3" in out

        with browser.connect(table) as line:
            game = line.view["game"]
            assert (game["log"][0]["text"], game["board"]["scores"]) == (revealed, [0])
            assert line.move(0, game["offers"][0]["move"])["ok"]
        assert playthrough(store).reveals == 2


def test_a_deck_from_a_file_is_kept_once(play, store):
    play([], *SMALL)
    play(["n"], *SMALL)
    assert len(store.designs.list(store.players.local(), "deepwail")) == 1
    assert len(store.log.unfinished(store.players.local())) == 2


def test_the_coach_asks_before_it_costs_the_record_and_reviews_the_game(play, store):
    assert "EP best" not in play(["c", "n"], *SMALL)
    assert not playthrough(store).advised
    out = play(["", "c", "y", *LEAVE_AT_ONCE, "c"])
    assert "31.9 EP best" in out
    assert "No record from this game. The coach gave advice." in out
    assert "Best play expects 31.87 EP" in out
    assert records(store)[0].score is None


def test_a_card_by_hand_brings_up_the_free_moves_and_no_coach(play, tmp_path):
    deck = tmp_path / "hand.csv"
    deck.write_text(SMALL_CSV.replace("Wail,3,,panic", "Wail,250,,by hand: Sing"), encoding="utf-8")
    out = play(["c", ""], "--deck", deck, "--seed", "1")
    assert "This deck has no coach" in out
    assert "Carry this out by hand: Sing" in out
    assert "Flip Ann" in out


@pytest.mark.parametrize(
    "options", [["--daily", "--calm-between-rounds"], ["--seed", str(2**70)], ["--name", "x" * 300]]
)
def test_a_game_that_the_table_refuses_exits_2(run_cli, options):
    code, _, err = run_cli("deepwail", "play", "--new", *options)
    assert code == 2
    assert err.count("\n") == 1


@pytest.mark.parametrize(("key", "is_enter"), [("\r", True), (" ", True), ("\t", False)])
def test_only_enter_and_space_are_enter(monkeypatch, key, is_enter):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("typer.getchar", lambda: key)
    assert (Terminal().ask() == ENTER) == is_enter


def test_without_any_input_the_game_is_kept(run_cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    code, out, _ = run_cli("deepwail", "play", "--new")
    assert (code, "The game is kept" in out) == (0, True)


def test_ctrl_c_at_a_real_terminal_keeps_the_game(store, tmp_path):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "manors", "deepwail", "play", "--data-dir", tmp_path / "data", *SMALL]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as game:
        try:
            press_until(ours, b"1", b"You reveal", first=b"keep for later")
            press_until(ours, b"\x03", b"The game is kept")
            assert game.wait(60) == 0
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
    assert playthrough(store).played


def press_until(terminal, key, wanted, first=b""):
    """A key that comes before the game listens is dropped, so it is pressed again when all is quiet."""
    shown = b""
    for _ in range(200):
        if select.select([terminal], [], [], 0.5)[0]:
            shown += os.read(terminal, 65536)
        elif first in shown:
            os.write(terminal, key)
        if first in shown and wanted in shown:
            return
    pytest.fail(shown.decode(errors="replace"))


def test_a_target_becomes_the_games_goal(play, store):
    play(["", "q"], *SMALL, "--target", "31")
    assert playthrough(store).goal == ("total", 31)
