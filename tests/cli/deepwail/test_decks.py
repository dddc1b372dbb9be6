import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from manors.cli.common import BadInput
from manors.cli.deepwail.options import choose_characters
from tests.deepwail.decks.files import SMALL_CSV, read
from tests.deepwail.strategies import SAMPLES, sample_deck
from tests.support.pseudo_language import PSEUDO, pseudo


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (tmp_path / "deck.csv").write_text(text, encoding="utf-8")
        return tmp_path / "deck.csv"

    return write


def test_check_prints_the_deck_as_one_json_object(run_cli):
    code, out, err = run_cli("deepwail", "check", SAMPLES / "small.csv", "--json")
    assert (code, err) == (0, "")
    assert json.loads(out) == sample_deck("small").to_dict()


def test_check_shows_names_as_text_and_says_what_it_passed_over(run_cli, sheet):
    text = SMALL_CSV.replace("Hall", "[/b]:bat:").replace("terrified", "terrified,notes")
    code, out, _ = run_cli("deepwail", "check", sheet(text.replace("escape", "by hand: Sing")))
    assert code == 0
    assert "[/b]:bat:" in out
    assert 'Columns passed over: "notes".' in out
    assert "no coach and no bot: Ann." in out


@pytest.mark.parametrize("command", [["check", "--json"], ["simulate", "--games=2", "--deck"]])
def test_a_column_passed_over_gets_a_warning_only_where_one_is_absent(run_cli, sheet, command):
    code, _, err = run_cli("deepwail", *command, sheet(SMALL_CSV.replace("copies", "#")))
    assert (code, err) == (0, 'Warning: the deck has no column "copies". Passed over: "#".\n')
    assert run_cli("deepwail", *command, sheet(SMALL_CSV.replace("terrified", "terrified,#")))[2] == ""


@pytest.mark.parametrize("command", [["check"], ["print", "--deck"], ["play", "--deck"]])
def test_a_bad_deck_exits_2_with_one_report(run_cli, sheet, command):
    code, out, err = run_cli(
        "deepwail", *command, sheet(SMALL_CSV.replace("or panic", "or panik") + "bat,Bat")
    )
    assert (code, out) == (2, "")
    assert "deck.csv has 2 problems:\n  row 3, column effect:" in err


def test_print_writes_the_built_in_deck_on_four_sheets(run_cli, tmp_path):
    code, _, err = run_cli("deepwail", "print", "--paper", "LETTER", "-o", tmp_path / "out.pdf")
    pages = PdfReader(tmp_path / "out.pdf").pages
    assert (code, err, len(pages), pages[0].mediabox.width) == (0, "", 8, 612)


def test_print_takes_a_built_in_deck_and_a_language(run_cli, tmp_path):
    code, out, _ = run_cli(
        "deepwail", "print", "--deck", "little", "--language", PSEUDO, "-o", tmp_path / "out.pdf"
    )
    assert (code, out.startswith("Wrote 17 cards")) == (0, True)
    assert pseudo("Kitchen") in PdfReader(tmp_path / "out.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    ("name", "warning"),
    [("totals.xlsx", "row 11: This row was passed over"), ("polish-cp1250.csv", "as UTF-8")],
)
def test_a_warning_about_the_file_leaves_the_json_alone(run_cli, name, warning):
    code, out, err = run_cli("deepwail", "check", SAMPLES / name, "--json")
    assert (code, len(json.loads(out)["location"])) == (0, 3)
    assert err.startswith("Warning: ")
    assert warning in err


def test_check_lists_ranks_and_the_cards_that_it_left_out(run_cli, sheet):
    _, out, _ = run_cli("deepwail", "check", sheet(SMALL_CSV + "rank,Hero,,9\nencounter,Bat,0"))
    assert "Ranks: Hero from 9 EP." in out
    assert 'row 11: "Bat" has 0 copies' in out


def test_print_warns_of_a_missing_glyph_and_prints_anyway(run_cli, sheet, tmp_path):
    deck = sheet(SMALL_CSV.replace("Hall", "大厅"))
    code, _, err = run_cli(
        "deepwail", "print", "--deck", deck, "--layout", "fold", "-o", tmp_path / "out.pdf"
    )
    assert (code, len(PdfReader(tmp_path / "out.pdf").pages)) == (0, 4)
    assert err.startswith('Warning: "大厅"')


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "no/such/folder.pdf"], "cannot be written"),
        (["-o", "deck.csv"], "is the deck itself"),
        (["--language", "xx"], "Cards can be printed in en"),
        (["--offset-x", "nan"], "An offset is from -10 to 10 mm"),
    ],
)
def test_print_refuses_bad_options_and_harms_nothing(run_cli, sheet, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    deck = sheet(SMALL_CSV)
    code, _, err = run_cli("deepwail", "print", "--deck", deck, *options)
    assert code == 2
    assert cause in err
    assert deck.read_text(encoding="utf-8") == SMALL_CSV


@pytest.mark.parametrize(
    ("asked", "first"), [(None, "Ann, Jr."), ("ben, ANN, jr.", "Ben"), ("Ann, Jr.,Ben", "Ann, Jr.")]
)
def test_characters_may_be_named_in_any_case_and_hold_a_comma(asked, first):
    assert choose_characters(read(SMALL_CSV.replace("Ann", '"Ann, Jr."')), asked)[0].name == first


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("Ann", "two names"),
        ("Ann,Ben,Ann", "two names"),
        ("Ann,ann", "two different"),
        ("Ann,Benn", "Did you mean"),
    ],
)
def test_bad_characters_are_explained(asked, cause):
    with pytest.raises(BadInput, match=cause):
        choose_characters(sample_deck("small"), asked)


def test_check_survives_an_output_that_cannot_spell_a_name():
    command = [sys.executable, "-m", "manors", "deepwail", "check", SAMPLES / "long.toml"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True
    )
    assert b"is ready to play" in done.stdout
