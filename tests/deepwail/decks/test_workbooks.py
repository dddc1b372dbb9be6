import struct
import subprocess
import sys

import pytest
from odf.table import CoveredTableCell

from manors.deepwail.decks import load_deck, workbook
from tests.deepwail.decks.files import edited, ods, problems, read, rows_of, xlsx
from tests.deepwail.strategies import SAMPLES, sample_deck

SMALL = sample_deck("small")
ROWS = rows_of(SMALL)
SHEET = "xl/worksheets/sheet1.xml"


def with_hall_copies(value):
    return [*ROWS[:2], [*ROWS[2][:2], value, *ROWS[2][3:]], *ROWS[3:]]


@pytest.mark.parametrize("write", [xlsx, ods])
def test_the_cards_may_be_on_a_later_sheet_under_a_title(write):
    offset = [["My deck"], [], *(["", *row] for row in with_hall_copies(3.0))]
    content = write(notes=[["name", "text"], ["Ideas", "More bats"]], empty=[], cards=offset)
    assert read(content, "small.csv") == SMALL


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_problem_has_the_row_that_the_spreadsheet_shows(write):
    [problem] = problems(write(cards=[[], [], *with_hall_copies(2.5)]))
    assert problem == 'row 5, column copies: Copies must be a whole number from 0 to 300, not "2.5".'


def test_a_merged_cell_is_not_taken_for_an_empty_one():
    report = ["row 3, column copies: This cell is merged with another. Unmerge them, and fill in each."]
    assert problems(xlsx(cards=ROWS, merged=["C2:C3"])) == report
    assert problems(ods(cards=with_hall_copies(CoveredTableCell()))) == report


def test_cells_may_be_merged_above_and_beside_the_cards():
    assert read(xlsx(cards=[["My deck"], *ROWS], merged=["A1:G1", "N3:O6"])) == SMALL
    beside = [[CoveredTableCell(numbercolumnsrepeated=2), *row] for row in ROWS[1:]]
    assert read(ods(cards=[["My deck", CoveredTableCell()], ["", "", *ROWS[0]], *beside])) == SMALL


def test_cards_on_two_sheets_are_ambiguous_unless_one_is_hidden():
    assert problems(xlsx(old=ROWS[:3], new=ROWS)) == [
        'There are cards on several sheets: "old", "new". Keep one.'
    ]
    assert read(xlsx(old=ROWS[:3], new=ROWS, hidden=["old"])) == SMALL


@pytest.mark.parametrize("cell", ["#REF!", "=1+2"])
def test_an_error_or_a_formula_without_a_value_is_not_taken_for_an_empty_cell(cell):
    [problem] = problems(xlsx(cards=with_hall_copies(cell)))
    assert problem.endswith(f'not "{cell}".')


@pytest.mark.parametrize("name", ["small.ods", "small.xlsx"])
def test_a_workbook_that_libreoffice_saved_with_styles_a_comment_and_a_formula(name):
    assert load_deck(SAMPLES / name) == SMALL


def test_an_error_that_libreoffice_saved_is_not_taken_for_an_empty_cell():
    [problem] = problems((SAMPLES / "error-cell.ods").read_bytes())
    assert problem.endswith('not "#DIV/0!".')


@pytest.fixture(params=["ask_interpreter", "ask_spawned_child"])
def either_child(request, monkeypatch):
    """The second is how the frozen app starts its child."""
    monkeypatch.setattr(workbook, "ask_interpreter", getattr(workbook, request.param))


def test_a_workbook_that_is_slow_is_not_called_too_large(either_child, monkeypatch):
    assert read(xlsx(cards=ROWS)) == SMALL
    monkeypatch.setattr(workbook, "MOST_SECONDS", 0.001)
    assert problems(xlsx(cards=ROWS)) == [
        "Reading this workbook took too long. Try again, or save it as CSV."
    ]


def test_a_script_needs_no_main_guard_to_load_a_workbook(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"from manors.deepwail import load_deck\nprint(load_deck({str(SAMPLES / 'small.xlsx')!r}).size)",
        encoding="utf-8",
    )
    assert subprocess.run([sys.executable, script], capture_output=True, check=True).stdout.split() == [b"15"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the child's memory")
def test_one_far_off_cell_kills_only_the_child(either_child):
    far = b'<row r="6000"><c r="XFD6000"><v>1</v></c></row></sheetData>'
    content = edited(xlsx(cards=ROWS), SHEET, lambda sheet: sheet.replace(b"</sheetData>", far))
    assert len(content) < 10_000
    assert problems(content)[0].startswith("This workbook is too large to read")


def test_a_workbook_past_the_limit_is_refused_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(workbook.subprocess, "run", lambda *_, **__: pytest.fail("it was unpacked"))
    content = edited(xlsx(cards=ROWS), SHEET, lambda sheet: sheet + b" " * 10_000_000)
    assert problems(content) == ["A workbook may unpack to 10 MB, and this is larger."]


def test_a_workbook_cannot_lie_about_its_size():
    size = 11_000_000
    content = edited(xlsx(cards=ROWS), SHEET, lambda sheet: sheet.ljust(size))
    assert problems(content.replace(struct.pack("<I", size), struct.pack("<I", 9000))) == [workbook.DAMAGED]


def test_a_cut_off_workbook_is_damaged():
    assert problems(xlsx(cards=ROWS)[:2000]) == [workbook.DAMAGED]
