"""Decks written as other programs write them."""

import io
import zipfile

import openpyxl
from odf.element import Element
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from manors.deepwail.decks.checking import check
from manors.deepwail.decks.draft import COLUMNS, DeckError, Draft
from manors.deepwail.decks.reading import read_draft
from manors.deepwail.decks.sheets import guard
from tests.deepwail.strategies import SAMPLES

SMALL_CSV = (SAMPLES / "small.csv").read_text(encoding="utf-8")
SMALL_TOML = (SAMPLES / "small.toml").read_text(encoding="utf-8")


def read(content, filename="small.csv"):
    return check(read_draft(filename, content.encode() if isinstance(content, str) else content))


def problems(content, filename="small.csv"):
    """Each line of the report."""
    try:
        read(content, filename)
    except DeckError as error:
        return [str(problem) for problem in error.problems]
    return []


def rows_of(deck):
    """A header and a row for each card, with numbers as numbers."""

    def value(column, cell):
        return int(cell) if cell and column in ("copies", "ep") else guard(cell)

    entries = Draft.of(deck).entries
    return [list(COLUMNS), *([value(key, entry.cells.get(key, "")) for key in COLUMNS] for entry in entries)]


def xlsx(hidden=(), merged=(), **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    workbook.save(output := io.BytesIO())
    return output.getvalue()


def ods(**sheets):
    document = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        document.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(line := TableRow())
            for value in row or [""]:
                line.addElement(_ods_cell(value))
    document.write(output := io.BytesIO())
    return output.getvalue()


def _ods_cell(value):
    if isinstance(value, Element):
        return value
    if value == "":
        return TableCell()
    cell = (
        TableCell(valuetype="string") if isinstance(value, str) else TableCell(valuetype="float", value=value)
    )
    cell.addElement(P(text=str(value)))
    return cell


def edited(workbook, member, change):
    """The workbook, with one of its files passed through `change`."""
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return output.getvalue()
